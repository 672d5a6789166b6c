// A jump may come before the label that it leads to. So an instruction at first holds the label's id, and finish()
// replaces that with its address, which is known as backpatching.
//
// DISM allows one label on an instruction, and only letters and digits in it.
#include "codegen/dism/emission/writer.h"

#include <algorithm>

namespace djc::machine {
namespace {

// Whether it could be the name of a numbered label.
bool looksNumbered(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return stem == "L" || stem == "Back" || stem.empty();
}

}  // namespace

LabelId Writer::newLabel(bool isReturnPoint) { return labels_.add({.isReturnPoint = isReturnPoint}); }

LabelId Writer::namedLabel(std::string_view name) {
  std::string spelling(name.substr(0, kLongestName));
  std::erase(spelling, '_');
  // No two labels have one id, so the suffix settles a clash at the first try, unless the source was written to match.
  while (looksNumbered(spelling) || !names_.insert(spelling).second) spelling += "v" + std::to_string(labels_.size());
  return labels_.add({.isUsed = true, .name = std::move(spelling)});
}

void Writer::place(LabelId label) {
  labels_[label].address = here();
  placed_.push_back(label);
}

void Writer::reserve(std::size_t instructions) {
  result_.program.code.reserve(instructions);
  result_.debug.instructions.reserve(instructions);
}

void Writer::write(dism::Opcode opcode, std::array<dism::Word, 3> operands, const InstructionInfo& info) {
  dism::Instruction& instruction = result_.program.code.emplace_back();
  instruction.opcode = opcode;
  std::ranges::copy(operands, instruction.operands.begin());
  result_.debug.instructions.push_back(info);
}

void Writer::write(dism::Opcode opcode, dism::Word first, dism::Word second, LabelId label,
                   const InstructionInfo& info) {
  const unsigned last = dism::infoOf(opcode).operandCount - 1U;
  std::array<dism::Word, 3> operands{first, second, 0};
  operands[last] = indexOf(label);
  write(opcode, operands, info);
  result_.program.code.back().labelOperands = static_cast<std::uint8_t>(1U << last);
  labels_[label].isUsed = true;
}

void Writer::writeTableJump(dism::Word reg, LabelId table, dism::Word first, const InstructionInfo& info) {
  if (first != 0) tableJumps_.emplace_back(here(), first);
  write(dism::Opcode::Jmp, reg, 0, table, info);
}

CompiledProgram Writer::finish() && {
  for (dism::Instruction& instruction : result_.program.code) {
    if (instruction.labelOperands == 0) continue;
    std::int32_t& operand = instruction.operands[dism::infoOf(instruction.opcode).operandCount - 1U];
    operand = static_cast<std::int32_t>(labels_[static_cast<LabelId>(operand)].address);
  }
  for (const auto& [address, first] : tableJumps_) {
    result_.program.code[address].operands[1] -= static_cast<std::int32_t>(first);
    result_.program.code[address].labelOperands = 0;
  }
  std::vector<dism::Label>& labels = result_.program.labels;
  labels.reserve(placed_.size());
  for (const LabelId id : placed_) {
    Label& label = labels_[id];
    if (!label.isUsed || (!labels.empty() && labels.back().address == label.address)) continue;
    if (label.name.empty()) label.name = (label.isReturnPoint ? "Back" : "L") + std::to_string(labels.size());
    labels.push_back({label.address, std::move(label.name)});
  }
  return std::move(result_);
}

}  // namespace djc::machine
