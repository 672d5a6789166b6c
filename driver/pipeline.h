// The compiler as a whole: text -> tokens -> tree -> symbol tables -> checked tree -> SSA -> DISM.
//
// Call these inside runOnLargeStack (platform/stack.h).
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "codegen/codegen.h"
#include "lexer/edition.h"
#include "parser/ast.h"
#include "support/diagnostics.h"
#include "support/source.h"
#include "typecheck/checked_program.h"
#include "typecheck/warnings/warnings.h"

namespace djc {

// A stage's result and any warnings that were asked for, or else the errors that kept it from having one.
template <typename Value>
struct Outcome {
  std::optional<Value> value;
  Diagnostics diagnostics;

  // Only when there is no value: the stage that rejects the program, and the line of its first error.
  Stage stage() const { return diagnostics.all().front().stage; }
  std::uint32_t line(const Source& source) const { return source.lineOf(diagnostics.all().front().span.begin); }
};

// What the pipeline can print, in the order of its stages.
enum class Product : std::uint8_t { Tokens, Tree, TreeDot, Symbols, Ir, CfgDot, Passes, Dism };

// Runs only the stages that the product needs. The parser pulls tokens as it needs them, so past Product::Tokens a
// syntax error before an illegal character is a Stage::Parse rejection.
Outcome<std::string> compileTo(const Source& source, const Edition& edition, Product product,
                               const CodegenOptions& options = {}, WarningOptions warnings = {});

// The first stages alone, for those who want a value and not its text.
Outcome<ast::Program> parseSource(const Source& source, const Edition& edition);
Outcome<CheckedProgram> checkSource(const Source& source, const Edition& edition, WarningOptions warnings = {});

// All that can be learnt of a program, however wrong or unfinished it is.
struct Analysis {
  CheckedProgram program;
  Diagnostics diagnostics;  // The same as checkSource gives.
};

Analysis analyse(const Source& source, const Edition& edition, WarningOptions warnings = {});

}  // namespace djc
