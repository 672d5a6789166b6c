// The front end as a whole: text -> tokens -> tree -> symbol tables -> checked tree.
//
// Call these inside runOnLargeStack (support/stack.h). codegen/codegen.h takes a checked tree the rest of the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "lexer/edition.h"
#include "parser/ast.h"
#include "support/diagnostics.h"
#include "support/source.h"
#include "typecheck/checked_program.h"

namespace djc {

constexpr std::size_t kSourceSizeLimit = std::size_t{64} << 20U;

// A stage's result, or else the errors that kept it from having one.
template <typename Value>
struct Outcome {
  std::optional<Value> value;
  Diagnostics diagnostics;

  // Only when there is no value: the stage that rejects the program, and the line of its first error.
  Stage stage() const { return diagnostics.all().front().stage; }
  std::uint32_t line(const Source& source) const { return source.lineOf(diagnostics.all().front().span.begin); }
};

// Reads a DJ file, or standard input for "-". Throws FileError.
Source readSource(const std::string& path);

// The parser pulls tokens as it needs them, so a syntax error before an illegal character is a Stage::Parse rejection.
Outcome<ast::Program> parseSource(const Source& source, const Edition& edition);
Outcome<CheckedProgram> checkSource(const Source& source, const Edition& edition);

// What --emit prints. Each needs only its own stage and those before it to succeed.
Outcome<std::string> dumpTokens(const Source& source, const Edition& edition);
Outcome<std::string> dumpTree(const Source& source, const Edition& edition);
Outcome<std::string> dumpTreeDot(const Source& source, const Edition& edition);
Outcome<std::string> dumpSymbols(const Source& source, const Edition& edition);

}  // namespace djc
