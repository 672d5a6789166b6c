// Value numbering, as a part of simplify()'s walk. numbering.cpp has the idea.
#pragma once

#include <array>
#include <unordered_map>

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
  struct HashOfExpression {
    std::size_t operator()(const Expression& expression) const noexcept;
  };
  struct Entry {
    ValueId value;
    BlockId block;
  };

  Expression loadAtEndOf(BlockId block, FieldId field, ValueId object) const;
  // ir::kNoValue if it has not been computed on every path to the block.
  ValueId availableIn(BlockId block, const Expression& expression) const;
  FieldSet differingFields(BlockId one, BlockId other) const;
  // Starts a new version of each.
  void renew(FieldSet fields);

  const Effects& effects_;
  const ir::Function& function_;
  const ir::Flow& flow_;
  IdVector<ir::LoopId, FieldSet> loopWrites_;
  std::unordered_map<Expression, Entry, HashOfExpression> table_;
  IdVector<BlockId, std::uint32_t> versionsOf_;  // Indexes versions_.
  std::vector<Versions> versions_;  // At the end of each block, or so far. Blocks that write nothing share them.
  std::uint32_t latestVersion_ = 0;
  BlockId block_ = ir::kEntry;
  bool ownsVersions_ = false;  // The present block no longer shares its versions.
  FieldSet writtenInBlock_ = 0;
  FieldSet everWritten_ = 0;  // The others have only one version.
};

}  // namespace djc::opt
