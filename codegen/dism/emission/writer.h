// Collects DISM instructions and labels, and resolves the labels at the end.
#pragma once

#include <string>
#include <unordered_set>

#include "codegen/compiled_program.h"

namespace djc::machine {

enum class LabelId : std::uint32_t {};

class Writer {
 public:
  // Longer names are cut, so that the text cannot grow as a name's length times its uses.
  static constexpr std::size_t kLongestName = 48;

  // A label that is never used does not appear. Those without a name are numbered, as `L1` and `Back2`.
  LabelId newLabel(bool isReturnPoint = false);
  // The name is cut down to letters and digits, and given a number if another label has it.
  LabelId namedLabel(std::string_view name);
  void place(LabelId label);

  dism::Word here() const { return static_cast<dism::Word>(result_.program.code.size()); }
  void reserve(std::size_t instructions);
  void write(dism::Opcode opcode, std::array<dism::Word, 3> operands, const InstructionInfo& info);
  // The label is the instruction's last operand.
  void write(dism::Opcode opcode, dism::Word first, dism::Word second, LabelId label, const InstructionInfo& info);

  // Jumps into a table whose first entry is for the number `first`. DISM cannot subtract from a label, so unless
  // that is 0 the operand is written as a number.
  void writeTableJump(dism::Word reg, LabelId table, dism::Word first, const InstructionInfo& info);

  CompiledProgram finish() &&;

 private:
  struct Label {
    dism::Word address = 0;
    bool isUsed = false;
    bool isReturnPoint = false;
    std::string name;
  };

  CompiledProgram result_;
  IdVector<LabelId, Label> labels_;
  std::vector<LabelId> placed_;
  std::vector<std::pair<dism::Word, dism::Word>> tableJumps_;  // Each one's address, and its `first`.
  std::unordered_set<std::string> names_;
};

}  // namespace djc::machine
