// The textbook code generator, which `djc --layout=course` uses: checked tree -> DISM, in one walk.
#pragma once

#include <string>
#include <vector>

#include "codegen/compiled_program.h"
#include "codegen/listing.h"
#include "lexer/edition.h"
#include "typecheck/checked_program.h"

namespace djc::course {

struct StackCode {
  CompiledProgram compiled;
  std::vector<std::string> comments;  // One for each instruction, and often empty.
};

StackCode generate(const CheckedProgram& program, const Edition& edition);

// The origins that a method's prologue and epilogue have: its name, and its closing brace.
inline Span prologueOf(const MethodInfo& method) {
  return method.owner ? method.span : Span{method.bodySpan.begin, method.bodySpan.begin + 1};
}
inline Span epilogueOf(const MethodInfo& method) { return {method.bodySpan.end - 1, method.bodySpan.end}; }

// The lines of a .dism file. Each construct's source stands as a comment above its code.
std::vector<ListingLine> list(const StackCode& code, const Source& source);

// The lines for the construct at `span` alone. The code of each of its parts is left out, and named in a comment.
std::vector<std::string> listConstruct(const StackCode& code, const Source& source, Span span);

}  // namespace djc::course
