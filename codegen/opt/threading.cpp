// Jump threading: when the path into a small block settles its branch, that path gets a copy of the block without the
// branch. This is what removes the booleans that inlined tests return, and the test after a loop of why it ended.
//
//     b1:  jump b3                             b1:  jump b5
//     b2:  jump b3                             b2:  jump b4
//     b3:  v3 = phi b1: 1, b2: 0        =>
//          if-equal v3, 0 -> b4 b5
//
// For each edge into a join, consider() follows the jumps to the next branch, and asks whether the facts of that edge
// decide it. The copies are made afterwards, since the walk needs the graph to stay as it is.
//
// A path may cross a loop's header only to leave the loop. Anything else would give the loop a second way in.
#include "codegen/opt/threading.h"

#include "codegen/opt/duplicator.h"

namespace djc::opt {
namespace {

// A copy saves a step or two, which is worth no more instructions than this.
constexpr std::uint32_t kMostCopied = 8;
// Phis cost no code, but each path that copies them takes time for them.
constexpr std::uint32_t kMostPhis = 24;
// A join, and the one that it jumps to, are enough for the result of an inlined `if`.
constexpr std::uint32_t kMostBlocksCopied = 2;
// If each join of a long run were bypassed, every value made in the run would need a phi at each later join. Leaving
// one intact every so many blocks keeps the number of phis linear.
constexpr std::uint32_t kLongestRegion = 48;

}  // namespace

// A region is a run of blocks in which the joins are bypassed. A block with one predecessor is in the same region.
void Threader::enterBlock(BlockId block) {
  if (function_[block].predecessors.size() == 1) regionStarts_[block] = regionStarts_[flow_.dominatorOf(block)];
}

std::uint32_t Threader::regionStartFor(BlockId join) const {
  const BlockId above = flow_.dominatorOf(join);
  return std::min(flow_.positionOf(above), regionStarts_[above]);
}

// What `value`, at the end of the path's last block, was before the path began; nothing if the path computes it.
ValueId Threader::valueBefore(const Path& path, ValueId value) const {
  value = function_.resolve(value);
  for (std::uint32_t step = path.size() - 1; step > 0; --step) {
    const ir::Instruction& instruction = function_[value];
    if (instruction.block != path[step]) continue;
    if (!instruction.is(Opcode::Phi)) return ir::kNoValue;
    value = function_.resolve(instruction.operands[function_[path[step]].predecessors.find(path[step - 1])]);
  }
  return value;
}

// The path from an edge through any jumps to a branch or a switch, if it is short enough to copy.
std::optional<Threader::Path> Threader::pathToTest(BlockId from, BlockId to) const {
  Path path{from};
  std::uint32_t size = 0;
  for (BlockId next = to; path.size() <= kMostBlocksCopied; next = function_[next].successors[0]) {
    const bool entersLoop = flow_.isHeader(next) && !flow_.isBackEdge(path.back(), next);
    if (entersLoop || path.contains(next) || function_[next].code.size() > kMostCopied + kMostPhis) break;
    path.add(next);
    size += function_.size(next);
    const std::uint32_t successors = function_[next].successors.size();
    if (successors > 1) {
      // A switch's table counts in its size, but is not kept in the copy.
      const std::uint32_t table = function_.terminator(next).isBranch() ? 0 : successors;
      if (size > kMostCopied + table) break;
      return path;
    }
    if (successors == 0 || flow_.isHeader(next)) break;
  }
  return std::nullopt;
}

// Where the path's last block is sure to go on to.
std::optional<BlockId> Threader::outcomeOf(const Path& path, const Facts& facts) const {
  const BlockId last = path.back();
  const ir::Instruction& test = function_.terminator(last);
  const ValueId left = valueBefore(path, test.operands[0]);
  const ValueId right = valueBefore(path, test.operands.back());
  if (left == ir::kNoValue || right == ir::kNoValue) return std::nullopt;
  const ir::Range possible = facts.possibleSuccessors(last, left, right);
  if (!possible.isSingle()) return std::nullopt;
  return function_[last].successors[possible.low];
}

void Threader::consider(BlockId from, BlockId to, const Facts& facts) {
  std::optional<Path> path = pathToTest(from, to);
  if (!path) return;
  const std::optional<BlockId> target = outcomeOf(*path, facts);
  if (!target || (flow_.isHeader(path->back()) && !flow_.leavesLoop(path->back(), *target))) return;

  const auto joins = std::span(*path).subspan(1);
  const auto overfillsRegion = [&](BlockId join) {
    return flow_.positionOf(join) > regionStartFor(join) + kLongestRegion;
  };
  if (std::ranges::any_of(joins, overfillsRegion)) return;
  for (const BlockId join : joins) regionStarts_[join] = regionStartFor(join);
  path->add(*target);
  paths_.push_back(std::move(*path));
}

// The walk, or an earlier copy, may have taken an edge of the path away, or its branch.
bool Threader::isIntact(const Path& path) const {
  for (std::uint32_t step = 1; step < path.size(); ++step) {
    if (!function_[path[step - 1]].successors.contains(path[step])) return false;
  }
  return function_[path[path.size() - 2]].successors.size() > 1;
}

bool Threader::apply() {
  Duplicator duplicator(function_);
  for (const Path& path : paths_) {
    if (!isIntact(path)) continue;
    BlockId previous = path[0];
    for (std::uint32_t step = 1; step + 1 < path.size(); ++step) {
      const BlockId copy = duplicator.copy(path[step]);
      duplicator.redirect(previous, path[step], copy);
      previous = copy;
    }
    function_.keepOnlySuccessor(previous, path.back());
  }
  return std::move(duplicator).repairSsa();
}

}  // namespace djc::opt
