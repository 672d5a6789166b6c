// Accumulator introduction: gives a method like `n + sum(n - 1)` an extra parameter for the total so far, so that its
// call is a tail call, which tail_calls.cpp can then turn into a loop.
//
//     sum(n):  if (n == 0) return 0                sum(n, total):  if (n == 0) return total + 0
//              return n + sum(n - 1)        =>                     return sum(n - 1, total + n)
//
// With it, the method returns the total combined with what it used to return. `+` and `*` wrap, so they can be
// regrouped freely. In `fib(n - 1) + fib(n - 2)` the first call takes the total and its result feeds the second, so no
// partial sum has to wait in the frame.
#include <set>

#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

struct Term {
  ValueId value;
  Origin takenInBy;  // The operator of the source that has it as an operand.
};

// A returned value, seen as a sum or a product.
struct Result {
  std::vector<Term> terms;  // In order of id.
  // A term that is a call to the method itself, if nothing but the combining of the terms comes after it.
  std::optional<ValueId> lastCall;

  bool hasTerm(ValueId id) const { return std::ranges::binary_search(terms, id, {}, &Term::value); }
};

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
      const auto gaining = std::ranges::find_if(exits, [&](BlockId block) { return gainsTailCall(block); });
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

  // Takes apart what the block returns.
  Result resultOf(BlockId block) const {
    Result result;
    std::set<ValueId> operators;
    std::vector<Term> pending{{.value = function_.terminator(block).operands[0]}};
    while (!pending.empty()) {
      const Term term = pending.back();
      pending.pop_back();
      const ir::Instruction& instruction = function_[term.value];
      if (instruction.is(opcode_) && isOnlyUsedIn(term.value, block)) {
        operators.insert(term.value);
        for (const ValueId operand : instruction.operands) pending.push_back({operand, instruction.origin});
      } else {
        result.terms.push_back(term);
      }
    }
    std::ranges::stable_sort(result.terms, {}, &Term::value);

    const ir::Code& code = function_[block].code;
    std::uint32_t end = code.size() - 1;
    while (end > 0 && operators.contains(code[end - 1])) --end;
    if (end > 0 && result.hasTerm(code[end - 1]) && isOwnCall(code[end - 1], block)) result.lastCall = code[end - 1];
    return result;
  }

  bool gainsTailCall(BlockId block) const {
    const Result result = resultOf(block);
    return result.lastCall && result.terms.size() > 1;
  }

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
    const Result result = resultOf(block);
    const ValueId exit = function_[block].code.back();
    function_[block].code.truncate(function_[block].code.find(result.lastCall.value_or(exit)));
    ValueId total = total_;
    if (result.lastCall) {
      for (const ValueId id : function_[block].code) {
        if (result.hasTerm(id) && isOwnCall(id, block)) total = passTotal(id, total);
      }
      for (const Term& term : result.terms) {
        if (!isOwnCall(term.value, block)) total = combine(block, total, term.value, term.takenInBy);
      }
      total = passTotal(*result.lastCall, total);
      function_[block].code.add(*result.lastCall);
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
