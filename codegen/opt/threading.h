// Jump threading, as a part of simplify()'s walk. threading.cpp has the idea.
#pragma once

#include "codegen/opt/facts.h"

namespace djc::opt {

class Threader {
 public:
  Threader(ir::Function& function, const ir::Flow& flow)
      : function_(function), flow_(flow), regionStarts_(function.blocks.size(), kIntact) {}

  // Blocks must be entered in Flow::dominatorOrder().
  void enterBlock(BlockId block);
  // `facts` are those that hold along the edge.
  void consider(BlockId from, BlockId to, const Facts& facts);
  // Makes the copies, once the walk that needs the graph unchanged is over. Returns whether there were any.
  bool apply();

 private:
  // The blocks to copy are all but the first and last.
  using Path = ir::SmallVector<BlockId, 5>;

  static constexpr std::uint32_t kIntact = ~0U;

  std::uint32_t regionStartFor(BlockId join) const;
  std::optional<Path> pathToTest(BlockId from, BlockId to) const;
  std::optional<BlockId> outcomeOf(const Path& path, const Facts& facts) const;
  ValueId valueBefore(const Path& path, ValueId value) const;
  bool isIntact(const Path& path) const;

  ir::Function& function_;
  const ir::Flow& flow_;
  std::vector<Path> paths_;
  // For a join that some path will bypass, and the branches below it: the position of the last join that none does.
  IdVector<BlockId, std::uint32_t> regionStarts_;
};

}  // namespace djc::opt
