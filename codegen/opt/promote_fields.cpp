// A field at a fixed address becomes a variable wherever nothing else can see it, so that it can live in a register.
//
// In a loop, it is loaded before and stored on each way out. A failed check needs no store: memory dies with the run.
#include <map>

#include "codegen/ir/frequency.h"
#include "codegen/opt/passes.h"
#include "codegen/opt/ssa.h"

namespace djc::opt {
namespace {

// There are few registers, and a function that has too many variables cannot be optimised in linear time.
constexpr std::size_t kMostOwned = 32;
constexpr std::size_t kMostPerLoop = 8;
constexpr std::uint32_t kDeepestLoop = 6;  // Each level scans the loops inside it again.

class Promoter {
 public:
  Promoter(const ir::Module& module, const Effects& effects, ir::Function& function)
      : module_(module), effects_(effects), function_(function) {}

  bool run(const IdVector<FieldId, std::optional<MethodId>>& owners) {
    std::map<std::pair<FieldId, ValueId>, Word> variables;
    function_.forEachValue([&](ValueId id) {
      const ir::Instruction& access = function_[id];
      if (!access.accessesField() || owners[access.field()] != function_.method) return;
      const std::pair word(access.field(), access.operands[0]);
      if (!variables.contains(word) && variables.size() < kMostOwned) variables[word] = function_.variableCount++;
      if (variables.contains(word)) useVariable(id, variables[word]);
    });
    promoteInLoops();
    if (function_.variableCount == 0) return false;
    buildSsa(function_);
    return true;
  }

 private:
  // All the accesses to one field in one loop.
  struct Usage {
    std::vector<ValueId> accesses;
    float frequency = 0;
    bool isStored = false;
    bool isOneWord = true;
  };
  struct WriteBack {
    BlockId from;
    std::uint32_t successor;
    Word variable;
    ir::Instruction access;
  };

  void useVariable(ValueId id, Word variable) {
    ir::Instruction& access = function_[id];
    access.immediate = variable;
    access.operands = access.is(Opcode::Load) ? ir::Operands{} : ir::Operands{access.operands[1]};
    access.opcode = access.is(Opcode::Load) ? Opcode::GetVariable : Opcode::SetVariable;
  }

  void promoteInLoops() {
    const ir::Flow flow(function_);
    if (flow.loops.size() == 1) return;
    const ir::Frequencies frequencies(function_, flow);
    for (const ir::Loop& loop : flow.loops) {
      if (loop.depth > 0 && loop.depth <= kDeepestLoop) promoteInLoop(flow, frequencies, loop);
    }
    for (const auto& [from, successor, variable, access] : writeBacks_) {
      const BlockId edge = function_.splitEdge(from, function_[from].successors[successor]);
      const ValueId value = function_.insertBeforeTerminator(
          edge, {.opcode = Opcode::GetVariable, .kind = access.kind, .immediate = variable});
      function_.insertBeforeTerminator(edge, {.opcode = Opcode::Store,
                                              .immediate = access.immediate,
                                              .origin = access.origin,
                                              .operands = {access.operands[0], value}});
    }
  }

  void promoteInLoop(const ir::Flow& flow, const ir::Frequencies& frequencies, const ir::Loop& loop) {
    std::map<FieldId, Usage> usages;
    Effect calls;
    std::vector<std::pair<BlockId, std::uint32_t>> exits;
    for (const BlockId block : flow.blocksOf(loop)) {
      for (const ValueId id : function_[block].code) {
        if (function_[id].isCall()) calls |= effects_.of(function_, function_[id]);
        if (function_[id].accessesField()) note(usages[function_[id].field()], id, frequencies[block]);
      }
      for (std::uint32_t index = 0; index < function_[block].successors.size(); ++index) {
        if (!flow.contains(loop, function_[block].successors[index])) exits.emplace_back(block, index);
      }
    }
    const Word mostVariables = function_.variableCount + kMostPerLoop;
    for (const auto& [field, usage] : usages) {
      if (function_.variableCount == mostVariables) return;
      if (!usage.isStored || !usage.isOneWord || ((calls.reads | calls.writes) & setOf(field)) != 0) continue;
      if (usage.frequency < 3 * frequencies[loop.preheader] || exits.size() > 4 * usage.accesses.size()) continue;
      const ir::Instruction& first = function_[usage.accesses[0]];
      const ir::Instruction load{.opcode = Opcode::Load,
                                 .kind = ir::kindOf(module_.symbols.fields[field].type),
                                 .immediate = indexOf(field),
                                 .origin = first.origin,
                                 .operands = {first.operands[0]}};
      const Word variable = function_.variableCount++;
      const ValueId before = function_.insertBeforeTerminator(loop.preheader, load);
      function_.insertBeforeTerminator(loop.preheader,
                                       {.opcode = Opcode::SetVariable, .immediate = variable, .operands = {before}});
      for (const ValueId access : usage.accesses) useVariable(access, variable);
      for (const auto& [from, index] : exits) writeBacks_.push_back({from, index, variable, load});
    }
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

bool promoteFields(Context& context, ir::Function& function) {
  return Promoter(context.module, context.effects, function).run(context.fieldOwners);
}

}  // namespace djc::opt
