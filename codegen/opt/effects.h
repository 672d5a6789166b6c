// Side-effect analysis, also called mod/ref analysis: which fields each call may read and write.
//
// Two accesses can touch the same word only if they name the same field. A set of fields is one machine word: fields
// 64 apart share a bit, which in a large program costs a little precision and keeps every set operation constant-time.
#pragma once

#include <cstdint>

#include "codegen/ir/call_graph.h"
#include "codegen/ir/flow.h"

namespace djc::opt {

using ir::BlockId;
using ir::Opcode;
using ir::ValueId;
using ir::Word;

using FieldSet = std::uint64_t;

constexpr unsigned kFieldBits = 64;
constexpr FieldSet kAllFields = ~FieldSet{0};
constexpr unsigned bitOf(FieldId field) { return indexOf(field) % kFieldBits; }
constexpr FieldSet setOf(FieldId field) { return FieldSet{1} << bitOf(field); }

struct Effect {
  FieldSet reads = 0;
  FieldSet writes = 0;
  bool claimsMemory = false;  // It may make objects, or recurse.
  bool isPure = true;         // It stores nothing, makes no object, and neither reads input nor prints.

  void operator|=(const Effect& other) {
    reads |= other.reads;
    writes |= other.writes;
    claimsMemory |= other.claimsMemory;
    isPure &= other.isPure;
  }
};

// Worked out before the passes run. They only remove accesses and move them into callers, so it stays true.
class Effects {
 public:
  Effects(const ir::Module& module, const ir::CallGraph& graph);

  // A recursive call is taken to touch everything: loading a field again is cheaper than keeping it in the frame.
  Effect of(const ir::Function& function, const ir::Instruction& instruction) const;
  bool isPure(MethodId method) const { return components_[graph_.componentOf(method)].isPure; }
  // Each loop's, its inner loops included.
  IdVector<ir::LoopId, FieldSet> writesOfLoops(const ir::Function& function, const ir::Flow& flow) const;

 private:
  ir::CallGraph graph_;  // As lowered.
  IdVector<ir::ComponentId, Effect> components_;
};

// Which methods run at most once in a whole run of the program.
IdVector<MethodId, bool> findMethodsThatRunOnce(const ir::Module& module, const ir::CallGraph& graph);

}  // namespace djc::opt
