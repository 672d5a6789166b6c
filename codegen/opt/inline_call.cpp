// The call's block is split in two, and a copy of the callee's blocks goes between the halves. The callee's parameters
// become the call's arguments, its returns become jumps to the second half, and the call becomes a phi of what they
// yield. Each copied instruction gets a scope that leads back to the call, so that a backtrace can still show the
// frame.
#include "codegen/opt/inline_call.h"

#include <map>

namespace djc::opt {
namespace {

// Ends the call's block just before it, and makes the call an empty phi at the start of a block with what followed.
BlockId openUp(ir::Function& function, ValueId call) {
  const BlockId block = function[call].block;
  const ir::Code& code = function[block].code;
  std::uint32_t index = code.size() - 1;
  while (code[index] != call) --index;
  function[call].opcode = Opcode::Phi;
  function[call].operands = {};
  return function.splitBlock(block, index);
}

class BodyCopier {
 public:
  BodyCopier(ir::Module& module, ir::Function& caller, ValueId call, const ir::Function& callee)
      : module_(module),
        caller_(caller),
        callee_(callee),
        result_(call),
        call_(caller[call]),
        values_(callee.values.size(), ir::kNoValue),
        blocks_(callee.blocks.size()) {}

  std::vector<ValueId> run() {
    std::vector<ValueId> calls;
    const BlockId after = openUp(caller_, result_);
    const ValueId first = caller_.values.nextId();
    for (const BlockId block : callee_.blocks.ids()) {
      if (!callee_[block].code.empty()) blocks_[block] = block == ir::kEntry ? call_.block : caller_.addBlock();
    }
    for (const BlockId block : callee_.blocks.ids()) copyBlock(block);
    // A phi may use a value that comes later, so operands are translated only now that all have been copied.
    for (const ValueId id : IdRange<ValueId>{indexOf(first), indexOf(caller_.values.nextId())}) {
      for (std::uint32_t index = 0; index < caller_[id].operands.size(); ++index) {
        const ValueId operand = counterpartOf(caller_[id].operands[index]);
        caller_[id].operands[index] = operand;
      }
      if (caller_[id].is(Opcode::Return)) returnTo(after, caller_[id]);
      if (caller_[id].isCall()) calls.push_back(id);
    }
    return calls;
  }

 private:
  void copyBlock(BlockId block) {
    for (const ValueId id : callee_[block].code) {
      if (callee_[id].is(Opcode::Parameter)) {
        values_[id] = call_.operands[callee_[id].immediate];
        continue;
      }
      values_[id] = caller_.append(blocks_[block], callee_[id]);
      ir::Instruction& copy = caller_[values_[id]];
      if (!copy.origin.span.empty()) copy.origin.scope = scopeFor(copy.origin.scope);
      if (!copy.isCall()) continue;
      copy.courseWords += call_.courseWords;
      copy.fewestWords += call_.fewestWords;
    }
    for (const BlockId from : callee_[block].predecessors) caller_[blocks_[block]].predecessors.add(blocks_[from]);
    for (const BlockId to : callee_[block].successors) caller_[blocks_[block]].successors.add(blocks_[to]);
  }

  // Only constants are not copied with a block.
  ValueId counterpartOf(ValueId id) {
    if (values_[id] == ir::kNoValue) values_[id] = caller_.constant(callee_[id].immediate, callee_[id].kind);
    return values_[id];
  }

  ScopeId scopeFor(ScopeId original) {
    if (const auto known = scopes_.find(original); known != scopes_.end()) return known->second;
    Scope scope = module_.scopes[original];
    if (!scope.caller) scope.callSpan = call_.origin.span;
    scope.caller = scope.caller ? scopeFor(*scope.caller) : call_.origin.scope;
    return scopes_[original] = module_.scopes.add(scope);
  }

  void returnTo(BlockId after, ir::Instruction& exit) {
    caller_[result_].operands.add(exit.operands[0]);
    exit.opcode = Opcode::Jump;
    exit.operands = {};
    caller_.addEdge(exit.block, after);
  }

  ir::Module& module_;
  ir::Function& caller_;
  const ir::Function& callee_;
  ValueId result_;
  ir::Instruction call_;
  IdVector<ValueId, ValueId> values_;
  IdVector<BlockId, BlockId> blocks_;
  std::map<ScopeId, ScopeId> scopes_;
};

}  // namespace

std::vector<ValueId> inlineCall(ir::Module& module, ir::Function& caller, ValueId call, const ir::Function& callee) {
  std::uint32_t depth = callee.inliningDepth + 1;
  for (ScopeId scope = caller[call].origin.scope; module.scopes[scope].caller; scope = *module.scopes[scope].caller) {
    ++depth;
  }
  caller.inliningDepth = std::max(caller.inliningDepth, depth);
  return BodyCopier(module, caller, call, callee).run();
}

std::span<const ir::Run> casesOf(const ir::Module& module, const ir::Instruction& dispatch) {
  const ClassId owner = *module.symbols.methods[dispatch.method()].owner;
  return module.hierarchy.runsOf(dispatch.method(), module.hierarchy.instancesOf(owner));
}

std::vector<ValueId> expandDispatch(const ir::Module& module, ir::Function& function, ValueId dispatch) {
  ir::Instruction call = function[dispatch];
  const std::span<const ir::Run> cases = casesOf(module, call);
  const BlockId block = call.block;
  const BlockId after = openUp(function, dispatch);
  function.append(block, {.opcode = Opcode::Switch,
                          .immediate = call.immediate,
                          .firstRun = static_cast<Word>(cases.data() - module.hierarchy.runsOf(call.method()).data()),
                          .origin = call.origin,
                          .operands = {call.operands.back()}});
  call.opcode = Opcode::Call;
  call.operands.truncate(call.operands.size() - 1);
  // Runs that share a method share its code too, and tidy() leaves an empty block for each but the first.
  std::map<MethodId, BlockId> bodies;
  std::vector<ValueId> calls;
  for (const ir::Run& run : cases) {
    const auto [body, isNew] = bodies.try_emplace(run.target, function.blocks.nextId());
    if (isNew) {
      function.addBlock();
      call.immediate = indexOf(run.target);
      calls.push_back(function.append(body->second, call));
      function[dispatch].operands.add(calls.back());
      function.appendJump(body->second, after, call.origin);
    }
    const BlockId entry = function.addBlock();
    function.addEdge(block, entry);
    function.appendJump(entry, body->second, call.origin);
  }
  return calls;
}

std::vector<ValueId> callsIn(const ir::Function& function) {
  std::vector<ValueId> calls;
  function.forEachValue([&](ValueId id) {
    if (function[id].isCall()) calls.push_back(id);
  });
  return calls;
}

std::vector<ValueId> selfCallsIn(const ir::Function& function) {
  std::vector<ValueId> calls = callsIn(function);
  std::erase_if(calls, [&](ValueId id) { return !function.callsItself(id); });
  return calls;
}

}  // namespace djc::opt
