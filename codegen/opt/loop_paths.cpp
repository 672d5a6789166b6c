// A depth-first search from the header. The loop is innermost, so no path meets a block twice.
#include "codegen/opt/loop_paths.h"

namespace djc::opt {
namespace {

using ir::BlockId;
using ir::Opcode;

// Loops that only count are far smaller than these. The first limit also bounds the number of paths, which can double
// with each `if`. The second keeps every search along a path short, and the rounds that peel.cpp copies small.
constexpr std::uint32_t kMostBlocks = 12;
constexpr std::uint32_t kMostInstructions = 48;

bool isQuiet(const ir::Function& function, const ir::Instruction& instruction) {
  switch (instruction.opcode) {
    // With these two, no reference can change from one round to the next.
    case Opcode::Phi: return instruction.kind == ir::Kind::Number;
    case Opcode::Store: return function[instruction.operands[1]].kind == ir::Kind::Number;
    case Opcode::CheckNull:
    case Opcode::CountDepth:
    case Opcode::Jump: return true;
    case Opcode::FreeWords: return false;
    default: return instruction.isBranch() || !infoOf(instruction.opcode).hasEffect;
  }
}

struct PathSearch {
  void visit(BlockId block) {
    const ir::Code& code = function[block].code;
    if (!std::ranges::all_of(code, [&](ir::ValueId id) { return isQuiet(function, function[id]); })) return;
    path.add(block);
    for (const BlockId next : function[block].successors) {
      if (next == loop.header) {
        found.push_back(path);
      } else if (flow.contains(loop, next)) {
        visit(next);
      }
    }
    path.takeLast();
  }

  const ir::Function& function;
  const ir::Flow& flow;
  const ir::Loop& loop;
  LoopPath path;
  std::vector<LoopPath> found;
};

}  // namespace

std::vector<LoopPath> findQuietPaths(const ir::Function& function, const ir::Flow& flow, const ir::Loop& loop) {
  if (loop.depth == 0 || !loop.isInnermost || loop.size > kMostBlocks) return {};
  std::uint32_t instructions = 0;
  for (const BlockId block : flow.blocksOf(loop)) instructions += function[block].code.size();
  if (instructions > kMostInstructions) return {};
  PathSearch search{function, flow, loop};
  search.visit(loop.header);
  return std::move(search.found);
}

}  // namespace djc::opt
