// Loop inversion: turns `while (test) body` into `if (test) do body while (test)`.
//
// The register allocator prepares for a loop just before it, by loading what the loop needs and storing what it does
// not. With a copy of the test in front, a loop that runs no times skips that work, and the work of undoing it:
//
//                                                     if-less v0, 2 -> end body
//     loop:  v1 = phi v0, v2                   body:  v1 = phi v0, v2
//            if-less v1, 2 -> end body    =>          v2 = subtract v1, 2
//     body:  v2 = subtract v1, 2                      if-less v2, 2 -> end body
//            jump loop
//
// It runs last, since the other loop passes expect a loop to begin with its test.
#include <utility>

#include "codegen/opt/duplicator.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// The test is copied, so it may be no more than a comparison and two instructions that feed it. The gain is a few
// steps for each entry, so a large program, whose budgets are smaller, does without.
constexpr std::uint32_t kLargestTest = 3;

// The successor of the header that stays in the loop, if the loop begins with a test that is worth copying.
BlockId bodyOf(const ir::Function& function, const ir::Flow& flow, const ir::Loop& loop, std::uint32_t largest) {
  if (loop.depth == 0 || loop.size == 1) return ir::kNoBlock;
  if (!function.terminator(loop.header).isBranch() || function.size(loop.header) > largest) return ir::kNoBlock;
  BlockId body = function[loop.header].successors[0];
  BlockId exit = function[loop.header].successors[1];
  if (!flow.contains(loop, body)) std::swap(body, exit);
  // Every loop must keep a single edge into it: this one, whose header the body will be, and any that follows.
  const bool isSimple = !flow.contains(loop, exit) && !flow.isHeader(exit) && function[body].predecessors.size() == 1;
  return isSimple ? body : ir::kNoBlock;
}

}  // namespace

bool invertLoops(Context& context, ir::Function& function, const ir::Flow& flow) {
  const std::uint32_t largest = context.scaled(kLargestTest);
  IdVector<ir::LoopId, BlockId> bodies;
  for (const ir::Loop& loop : flow.loops) bodies.add(bodyOf(function, flow, loop, largest));
  Duplicator duplicator(function);
  for (const ir::LoopId id : flow.loops.ids()) {
    if (bodies[id] == ir::kNoBlock) continue;
    const ir::Loop& loop = flow.loops[id];
    const BlockId guard = duplicator.copy(loop.header);
    duplicator.redirect(loop.preheader, loop.header, guard);
    function.splitEdge(guard, bodies[id]);  // The new preheader.
  }
  return std::move(duplicator).repairSsa();
}

}  // namespace djc::opt
