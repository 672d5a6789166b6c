// The student's words for constructs, values, words of memory and events.
#pragma once

#include <string>

#include "reference/explain/follower.h"

namespace djc::reference::lockstep {

// To follow "this": "`for`", "call", "`total`".
std::string nameOf(const CheckedProgram& program, ast::ExprId id);
// The same without the program's own names: "variable" for "`total`".
std::string kindNameOf(const CheckedProgram& program, ast::ExprId id);
// The variable or field that an access or an assignment names, in backquotes.
std::string placeNameOf(const CheckedProgram& program, ast::ExprId id);

// "7", "true (1)", "null (0)" or "the `Node` at 12".
std::string describeValue(const CheckedProgram& program, const Ledger& ledger, ast::ExprId id, Word value);
// "M[65534]", with what the course's layout keeps there if anything: "M[65534], the word of `y`".
std::string describeWord(const CheckedProgram& program, const Ledger& ledger, Word address);
// "one word", "three words".
std::string countWords(std::uint64_t count);
// To follow "the code": "prints 3", "halts with code 77". The run is at the event.
std::string describeEvent(const Comparison& comparison, const Event& event, const StudentRun& run);
// The same without the numbers: "prints", "halts".
std::string_view verbOf(const Event& event);

}  // namespace djc::reference::lockstep
