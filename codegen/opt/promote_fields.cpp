// Scalar promotion, also called register promotion (Cooper and Lu): a field at a fixed address becomes a variable
// wherever nothing else can see it, so that it can live in a register.
//
//     loop:  v1 = load Sum.total @2                   v0 = load Sum.total @2
//            v2 = add v1, v5                   loop:  v1 = phi v0, v2
//            store Sum.total @2, v2      =>           v2 = add v1, v5
//            if-less v2, v6 -> loop done              if-less v2, v6 -> loop done
//     done:                                    done:  store Sum.total @2, v2
//
// A field that has an owner (context.h) is a variable throughout that method, and is never loaded or stored. Any other
// may be one within a loop that makes no call that touches it. It is then loaded before, and stored on each way out.
// A failed check needs no store, as the run ends there.
#include <map>

#include "codegen/ir/frequency.h"
#include "codegen/opt/passes.h"
#include "codegen/opt/ssa.h"

namespace djc::opt {
namespace {

// There are few registers, and a function that has too many variables cannot be optimised in linear time.
constexpr std::size_t kMostOwned = 32;
constexpr std::size_t kMostPerLoop = 8;
// Each level of a nest scans the loops inside it again, so a limit keeps the time linear.
constexpr std::uint32_t kDeepestLoop = 6;
// The load before the loop and the store after it are two steps, so the accesses in it must come to more.
constexpr float kFewestAccessesPerEntry = 3;
// Each way out gets a store, which must not make the code grow out of proportion.
constexpr std::size_t kMostExitsPerAccess = 4;

// Turns a load into a get, or a store into a set.
void useVariable(ir::Instruction& access, Word variable) {
  access.immediate = variable;
  access.operands = access.is(Opcode::Load) ? ir::Operands{} : ir::Operands{access.operands[1]};
  access.opcode = access.is(Opcode::Load) ? Opcode::GetVariable : Opcode::SetVariable;
}

ir::Kind kindOf(const ir::Module& module, FieldId field) { return ir::kindOf(module.symbols.fields[field].type); }

class LoopPromoter {
 public:
  LoopPromoter(const Context& context, ir::Function& function, const ir::Flow& flow)
      : module_(context.module),
        effects_(context.effects),
        function_(function),
        flow_(flow),
        frequencies_(function, flow) {}

  void run() {
    for (const ir::Loop& loop : flow_.loops) {
      if (loop.depth > 0 && loop.depth <= kDeepestLoop) promoteInLoop(loop);
    }
    for (const WriteBack& each : writeBacks_) storeOnExit(each);
  }

 private:
  // All the accesses to one field in one loop.
  struct Usage {
    std::vector<ValueId> accesses;
    float frequency = 0;
    bool isStored = false;
    bool isOneWord = true;  // They are all to the same fixed address.
  };
  struct Exit {
    BlockId from;
    std::uint32_t successor;
  };
  struct WriteBack {
    Exit exit;
    Word variable;
    ir::Instruction load;
  };

  void promoteInLoop(const ir::Loop& loop) {
    std::map<FieldId, Usage> usages;
    Effect calls;
    std::vector<Exit> exits;
    for (const BlockId block : flow_.blocksOf(loop)) {
      for (const ValueId id : function_[block].code) {
        if (function_[id].isCall()) calls |= effects_.of(function_, function_[id]);
        if (function_[id].accessesField()) note(usages[function_[id].field()], id, frequencies_[block]);
      }
      for (std::uint32_t index = 0; index < function_[block].successors.size(); ++index) {
        if (!flow_.contains(loop, function_[block].successors[index])) exits.push_back({block, index});
      }
    }
    std::size_t promoted = 0;
    for (const auto& [field, usage] : usages) {
      // A field that the loop only reads is left to hoist.cpp.
      const bool isPossible = usage.isStored && usage.isOneWord && ((calls.reads | calls.writes) & setOf(field)) == 0;
      const bool pays = usage.frequency >= kFewestAccessesPerEntry * frequencies_[loop.preheader] &&
                        exits.size() <= kMostExitsPerAccess * usage.accesses.size();
      if (!isPossible || !pays) continue;
      promote(field, usage, loop.preheader, exits);
      if (++promoted == kMostPerLoop) return;
    }
  }

  void promote(FieldId field, const Usage& usage, BlockId preheader, const std::vector<Exit>& exits) {
    const ir::Instruction& first = function_[usage.accesses[0]];
    const ir::Instruction load{.opcode = Opcode::Load,
                               .kind = kindOf(module_, field),
                               .immediate = indexOf(field),
                               .origin = first.origin,
                               .operands = {first.operands[0]}};
    const Word variable = function_.variableCount++;
    const ValueId before = function_.insertBeforeTerminator(preheader, load);
    function_.insertBeforeTerminator(preheader,
                                     {.opcode = Opcode::SetVariable, .immediate = variable, .operands = {before}});
    for (const ValueId access : usage.accesses) useVariable(function_[access], variable);
    for (const Exit& exit : exits) writeBacks_.push_back({exit, variable, load});
  }

  void storeOnExit(const WriteBack& writeBack) {
    const auto& [exit, variable, load] = writeBack;
    const BlockId edge = function_.splitEdge(exit.from, function_[exit.from].successors[exit.successor]);
    const ValueId value = function_.insertBeforeTerminator(
        edge, {.opcode = Opcode::GetVariable, .kind = load.kind, .immediate = variable});
    function_.insertBeforeTerminator(edge, {.opcode = Opcode::Store,
                                            .immediate = load.immediate,
                                            .origin = load.origin,
                                            .operands = {load.operands[0], value}});
  }

  void note(Usage& usage, ValueId id, float frequency) const {
    const ir::Instruction& access = function_[id];
    usage.accesses.push_back(id);
    usage.frequency += frequency;
    usage.isStored |= access.is(Opcode::Store);
    usage.isOneWord &=
        module_.hasFixedAddress(function_, access) && access.operands[0] == function_[usage.accesses[0]].operands[0];
  }

  const ir::Module& module_;
  const Effects& effects_;
  ir::Function& function_;
  const ir::Flow& flow_;
  ir::Frequencies frequencies_;
  std::vector<WriteBack> writeBacks_;  // Added last, because they change the graph.
};

}  // namespace

Methods findFieldOwners(Context& context) {
  const ir::Module& module = context.module;
  auto& owners = context.fieldOwners;
  owners.assign(module.symbols.fields.size(), std::nullopt);
  IdVector<FieldId, bool> isSeen(owners.size());
  for (const ir::Function& function : module.functions) {
    function.forEachValue([&](ValueId id) {
      if (!function[id].accessesField()) return;
      const FieldId field = function[id].field();
      if (!isSeen[field]) owners[field] = function.method;
      isSeen[field] = true;
      if (owners[field] != function.method || !context.runsOnce[function.method] ||
          !module.hasFixedAddress(function, function[id])) {
        owners[field].reset();
      }
    });
  }
  return {};
}

bool promoteOwnedFields(Context& context, ir::Function& function) {
  std::map<std::pair<FieldId, ValueId>, Word> variables;  // For each field of each object.
  function.forEachValue([&](ValueId id) {
    ir::Instruction& access = function[id];
    if (!access.accessesField() || context.fieldOwners[access.field()] != function.method) return;
    const std::pair word(access.field(), access.operands[0]);
    if (!variables.contains(word) && variables.size() < kMostOwned) variables[word] = function.variableCount++;
    if (variables.contains(word)) useVariable(access, variables[word]);
  });
  if (variables.empty()) return false;
  // The owner runs once, so it finds the field as the program started.
  for (const auto& [word, variable] : variables) {
    const ValueId zero = function.constant(0, kindOf(context.module, word.first));
    function.prepend(ir::kEntry, {.opcode = Opcode::SetVariable, .immediate = variable, .operands = {zero}});
  }
  buildSsa(function);
  return true;
}

bool promoteFieldsInLoops(Context& context, ir::Function& function, const ir::Flow& flow) {
  LoopPromoter(context, function, flow).run();
  if (function.variableCount == 0) return false;
  buildSsa(function);
  return true;
}

}  // namespace djc::opt
