// Value numbering: finds an earlier instruction that is sure to have the same value.
//
// A load is an expression like any other, of its object and of the version of its field. Whatever may write the field
// starts a new version, and a store says what a load of that version yields.
#pragma once

#include <array>

#include "codegen/opt/effects.h"

namespace djc::opt {

class Numbering {
 public:
  Numbering(const Effects& effects, const ir::Function& function, const ir::Flow& flow);

  // Blocks must be entered in Flow::dominatorOrder().
  void enterBlock(BlockId block);

  // The earlier value of arithmetic, a ClassOf or a Load; or else the instruction, which is then remembered.
  ValueId number(ValueId id);
  // For a load in a block where paths join: its value on each path, or nothing if some path does not have it.
  ir::Operands valuesOnEntry(const ir::Instruction& load);
  // Returns false if the field holds that value already.
  bool noteStore(const ir::Instruction& store);
  void noteCall(const ir::Instruction& call) { renew(effects_.of(function_, call).writes); }

 private:
  using Versions = std::array<std::uint32_t, kFieldBits>;

  struct Expression {
    Opcode opcode = Opcode::Constant;
    Word field = 0;
    ValueId left{};
    std::uint32_t right = 0;  // A value, or a version.

    bool operator==(const Expression&) const = default;
  };
  struct Entry {
    Expression expression;
    ValueId value = ir::kNoValue;
    BlockId block{};
  };

  Expression loadAtEndOf(BlockId block, FieldId field, ValueId object) const;
  Entry& entryFor(const Expression& expression);
  ValueId availableIn(BlockId block, const Entry& entry) const;
  void renew(FieldSet fields);

  const Effects& effects_;
  const ir::Function& function_;
  const ir::Flow& flow_;
  IdVector<ir::LoopId, FieldSet> loopWrites_;
  std::vector<Entry> table_;  // Open addressing.
  IdVector<BlockId, std::uint32_t> versionsOf_;
  std::vector<Versions> versions_;  // At the end of each block, or so far. Blocks that write nothing share them.
  std::uint32_t latestVersion_ = 0;
  BlockId block_ = ir::kEntry;
  bool ownsVersions_ = false;
  FieldSet writtenInBlock_ = 0;
};

}  // namespace djc::opt
