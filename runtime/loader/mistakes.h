// What to say of each mistake in DISM text: its likely cause, and the edit that mends it where that is clear.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/loader.h"

namespace djc::dism {

// The letters and digits of a word: `mylabel` for `#my_label`.
std::string labelNameIn(std::string_view word);
// The opcode that a word was surely meant for, such as `HLT` or `load`.
std::optional<Opcode> opcodeMeantBy(std::string_view word, BranchSet branches);

// Each span is that of the word at fault.
Remark explainComma(const Source& source, Span span);
Remark explainForeignComment(const Source& source, Span span);
Remark explainBadLabel(const Source& source, Span span);
Remark explainBadOpcode(const Source& source, Span span, BranchSet branches);
Remark explainBadOperand(const Source& source, Span span, bool wantsRegister);
Remark explainMissingLabel(const Source& source, Span span, std::span<const Label> labels);

// `instruction` runs from the opcode to the last of `operands`, which are too few or too many.
Remark explainOperandCount(const Source& source, Span instruction, Opcode opcode, std::span<const Span> operands);

}  // namespace djc::dism
