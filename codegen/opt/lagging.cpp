// Elimination of redundant induction variables, for two that take the same step and are one step apart.
//
// Such a variable lags behind the other: its next value is the other's present one, and need not be computed. It comes
// up where a loop keeps a power beside the next power, or an index beside the next index:
//
//     loop:  v1 = phi 1, v3                    loop:  v1 = phi 1, v2
//            v2 = phi 2, v4                           v2 = phi 2, v4
//            v3 = add v1, v1           =>             v4 = add v2, v2
//            v4 = add v2, v2
//
// The proof is by induction. If step(v1) = v2 on entry, then in the next round step(v3) = step(v2) = v4.
// What is left is a copy from v2 to v1, which unroll.cpp removes.
#include <optional>

#include "codegen/opt/builder.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// The phis of a loop are compared in pairs. A loop with more than this is not a tight one.
constexpr std::size_t kMostPhis = 8;

// A phi that starts as a constant, and in each round is combined with a constant or with itself.
struct Induction {
  ValueId phi;
  ValueId next;
  Word first;
  Opcode opcode;
  std::optional<Word> operand;  // Nothing if it is the phi itself.

  Word second() const { return compute(opcode, first, operand.value_or(first)); }
  bool lagsBehind(const Induction& other) const {
    return phi != other.phi && opcode == other.opcode && operand == other.operand && second() == other.first;
  }
};

std::optional<Induction> inductionOf(const ir::Function& function, const ir::Loop& loop, ValueId phi) {
  const std::uint32_t entry = function[loop.header].predecessors.find(loop.preheader);
  const ValueId first = function[phi].operands[entry];
  const ValueId next = function[phi].operands[1 - entry];
  const ir::Instruction& step = function[next];
  if (!function.isConstant(first) || !step.isArithmetic() || step.operands[0] != phi) return std::nullopt;
  Induction induction{.phi = phi, .next = next, .first = function[first].immediate, .opcode = step.opcode};
  if (step.operands[1] == phi) return induction;
  if (!function.isConstant(step.operands[1])) return std::nullopt;
  induction.operand = function[step.operands[1]].immediate;
  return induction;
}

}  // namespace

bool removeLaggingSteps(Context& /*context*/, ir::Function& function, const ir::Flow& flow) {
  bool changed = false;
  for (const ir::Loop& loop : flow.loops) {
    if (loop.depth == 0 || !loop.isInnermost || function[loop.header].predecessors.size() != 2) continue;
    if (function.phis(loop.header).size() > kMostPhis) continue;
    std::vector<Induction> inductions;
    for (const ValueId phi : function.phis(loop.header)) {
      if (const std::optional<Induction> induction = inductionOf(function, loop, phi)) inductions.push_back(*induction);
    }
    for (const Induction& behind : inductions) {
      const auto ahead =
          std::ranges::find_if(inductions, [&](const Induction& each) { return behind.lagsBehind(each); });
      if (ahead == inductions.end()) continue;
      function.replace(behind.next, ahead->phi);
      changed = true;
    }
  }
  return changed;
}

}  // namespace djc::opt
