// Accumulator introduction: gives a method like `n + sum(n - 1)` an extra parameter for the total so far, so that its
// call is a tail call, which tail_calls.cpp can then turn into a loop.
//
//     sum(n):  if (n == 0) return 0                sum(n, total):  if (n == 0) return total + 0
//              return n + sum(n - 1)        =>                     return sum(n - 1, total + n)
//
// With it, the method returns the total combined with what it used to return. `+` and `*` wrap, so they can be
// regrouped freely. In `fib(n - 1) + fib(n - 2)` the first call takes the total and its result feeds the second, so no
// partial sum has to wait in the frame.
#include <map>

#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

class Accumulator {
 public:
  explicit Accumulator(ir::Function& function) : function_(function), uses_(function.values.size()) {
    function.forEachValue([&](ValueId id) {
      for (const ValueId operand : function[id].operands) ++uses_[operand];
    });
  }

  // Returns the total that other callers must start from, or nothing if the method is left as it is.
  std::optional<Word> run() {
    std::vector<BlockId> exits;
    for (const BlockId block : function_.blocks.ids()) {
      if (!function_[block].code.empty() && function_.terminator(block).is(Opcode::Return)) exits.push_back(block);
    }
    for (const Opcode opcode : {Opcode::Add, Opcode::Multiply}) {
      opcode_ = opcode;
      const auto gainsTailCall = [&](BlockId block) { return split(block) && terms_.size() > 1; };
      const auto gaining = std::ranges::find_if(exits, gainsTailCall);
      if (gaining == exits.end()) continue;
      deferred_ = function_[function_.terminator(*gaining).operands[0]].origin;
      total_ = function_.prepend(
          ir::kEntry, {.opcode = Opcode::Parameter, .kind = ir::Kind::Number, .immediate = function_.parameterCount++});
      for (const BlockId block : exits) rewrite(block);
      return opcode == Opcode::Add ? 0 : 1;
    }
    return std::nullopt;
  }

 private:
  bool isOnlyUsedIn(ValueId id, BlockId block) const { return function_[id].block == block && uses_[id] == 1; }
  bool isOwnCall(ValueId id, BlockId block) const { return isOnlyUsedIn(id, block) && function_.callsItself(id); }

  // Sets terms_ to the terms of what the block returns, in order of id. Returns whether one of them is a call to the
  // method itself that only their combining follows, and if so sets last_ to its place.
  bool split(BlockId block) {
    terms_.clear();
    operatorOf_.clear();
    std::vector<ValueId> combinations;
    for (std::vector<ValueId> pending{function_.terminator(block).operands[0]}; !pending.empty();) {
      const ValueId id = pending.back();
      pending.pop_back();
      const bool combines = function_[id].is(opcode_) && isOnlyUsedIn(id, block);
      if (combines) {
        combinations.push_back(id);
        for (const ValueId operand : function_[id].operands) {
          pending.push_back(operand);
          operatorOf_[operand] = function_[id].origin;
        }
      } else {
        terms_.push_back(id);
      }
    }
    std::ranges::sort(terms_);
    std::ranges::sort(combinations);
    const ir::Code& code = function_[block].code;
    for (last_ = code.size() - 1; last_-- > 0;) {
      if (!std::ranges::binary_search(combinations, code[last_])) {
        return isTerm(code[last_]) && isOwnCall(code[last_], block);
      }
    }
    return false;
  }

  bool isTerm(ValueId id) const { return std::ranges::binary_search(terms_, id); }

  ValueId combine(BlockId block, ValueId total, ValueId term, Origin origin) {
    return function_.append(block,
                            {.opcode = opcode_, .kind = ir::Kind::Number, .origin = origin, .operands = {total, term}});
  }

  // Returns the new total, which is the call's result.
  ValueId passTotal(ValueId call, ValueId total) {
    function_[call].operands.add(total);
    return call;
  }

  // Makes the block return its old result combined with the total. The total goes through any earlier calls to the
  // method itself, takes in the other terms, and is passed to the last call.
  void rewrite(BlockId block) {
    const bool endsInCall = split(block);
    const ValueId exit = function_[block].code.back();
    const ValueId call = endsInCall ? function_[block].code[last_] : ir::kNoValue;
    function_[block].code.truncate(endsInCall ? last_ : function_[block].code.size() - 1);
    ValueId total = total_;
    if (endsInCall) {
      for (const ValueId id : function_[block].code) {
        if (isTerm(id) && isOwnCall(id, block)) total = passTotal(id, total);
      }
      for (const ValueId term : terms_) {
        if (!isOwnCall(term, block)) total = combine(block, total, term, operatorOf_.at(term));
      }
      total = passTotal(call, total);
      function_[block].code.add(call);
    } else {
      total = combine(block, total, function_[exit].operands[0], deferred_);
    }
    function_[exit].operands[0] = total;
    function_[block].code.add(exit);
  }

  ir::Function& function_;
  IdVector<ValueId, std::uint32_t> uses_;
  Opcode opcode_ = Opcode::Add;
  ValueId total_ = ir::kNoValue;
  // The operator that used to wait for a recursive call. A base case now does its work, by taking in the total.
  Origin deferred_;
  std::vector<ValueId> terms_;
  std::map<ValueId, Origin> operatorOf_;  // For each term, the operator of the source that takes it in.
  std::uint32_t last_ = 0;                // The place in its block of the call that split() found.
};

}  // namespace

Methods addAccumulators(Context& context) {
  ir::Module& module = context.module;
  Methods changed;
  IdVector<MethodId, std::optional<Word>> firstTotals(module.functions.size());
  for (const ir::Component& component : context.graph.components) {
    if (!component.isRecursive || component.methods.size() != 1) continue;
    ir::Function& function = module.functions[component.methods[0]];
    if (function.unoptimised || context.graph.isDispatched(function.method)) continue;
    firstTotals[function.method] = Accumulator(function).run();
    if (firstTotals[function.method]) changed.push_back(function.method);
  }
  // A call that is now one argument short starts a total of its own.
  for (ir::Function& function : module.functions) {
    function.forEachValue([&](ValueId id) {
      if (!function[id].is(Opcode::Call) ||
          function[id].operands.size() == module.functions[function[id].method()].parameterCount) {
        return;
      }
      const ValueId total = function.constant(*firstTotals[function[id].method()]);
      function[id].operands.add(total);
    });
  }
  return changed;
}

}  // namespace djc::opt
