// A path may cross a loop's header only to leave the loop. Anything else would give the loop a second way in.
#include "codegen/opt/threading.h"

#include "codegen/opt/ssa.h"

namespace djc::opt {
namespace {

constexpr std::uint32_t kMostCopied = 8;
constexpr std::uint32_t kMostPhis = 24;
// If each join of a long run were bypassed, every value made in the run would need a phi at each later join. Leaving
// one intact every so many blocks keeps the number of phis linear.
constexpr std::uint32_t kLongestRegion = 48;

}  // namespace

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

void Threader::consider(BlockId from, BlockId to, const Facts& facts) {
  Path path{from};
  std::uint32_t size = 0;
  for (BlockId next = to;; next = function_[next].successors[0]) {
    const bool entersLoop = flow_.isHeader(next) && !flow_.isBackEdge(path.back(), next);
    if (entersLoop || path.size() > 2 || path.contains(next) || function_[next].code.size() > kMostCopied + kMostPhis) {
      return;
    }
    path.add(next);
    size += function_.size(next);
    if (!function_.terminator(next).is(Opcode::Jump)) break;
    if (flow_.isHeader(next)) return;
  }
  const BlockId last = path.back();
  const ir::Instruction& test = function_.terminator(last);
  if (function_[last].successors.size() < 2 ||
      size > kMostCopied + (test.isBranch() ? 0 : function_[last].successors.size())) {
    return;
  }
  const ValueId left = valueBefore(path, test.operands[0]);
  const ValueId right = valueBefore(path, test.operands.back());
  if (left == ir::kNoValue || right == ir::kNoValue) return;
  const ir::Range possible = facts.possibleSuccessors(last, left, right);
  const BlockId target = function_[last].successors[possible.low];
  if (!possible.isSingle() || (flow_.isHeader(last) && !flow_.leavesLoop(last, target))) return;
  const auto joins = std::span(path).subspan(1);
  if (std::ranges::any_of(
          joins, [&](BlockId join) { return flow_.positionOf(join) > regionStartFor(join) + kLongestRegion; })) {
    return;
  }
  for (const BlockId join : joins) regionStarts_[join] = regionStartFor(join);
  path.add(target);
  paths_.push_back(std::move(path));
}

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
