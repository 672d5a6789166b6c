// One rule for each kind of expression, as in the evaluator. Each rule also says what the DISM has to be seen to do.
//
// A rule leaves one operand in the ledger, as the DISM leaves one word on the stack. Once the pass has stopped, each
// rule returns at once.
#include "reference/explain/follower.h"

#include <stdexcept>
#include <utility>

#include "reference/explain/pursuit.h"
#include "reference/semantics.h"

namespace djc::reference::lockstep {
namespace {

class Follower : Pursuit {
 public:
  using Pursuit::Pursuit;

  Pass run() {
    for (std::uint32_t slot = 0; slot < symbols_.staticCount; ++slot) {
      ledger_.statics.push_back(placeAt(course::addressOfStatic(slot)));
    }
    const MethodInfo& main = symbols_.methods[symbols_.main()];
    enter({.method = symbols_.main(), .base = course::kStackStart, .pointer = course::kStackStart}, 0);
    follow(main.body, Use::Discard);
    halt(program_.tree[main.body].back(), HaltCode::Done);
    return std::move(pass_);
  }

 private:
  // ---- The walk ----

  Word follow(ast::ExprId id, Use use = Use::Value) {
    if (hasGoneFarEnough()) stop(true);
    if (stopped_) return 0;
    const Open open{id, use, tracker_.nextAddress()};
    const std::uint64_t began = tracker_.run().steps();
    const std::optional<Drift> driftBefore = ledger_.drift;
    ledger_.open.push_back(id);
    const LastValue result = ledger_.open.size() % kNestingPerStack == 0 ? applyOnFreshStack(open) : apply(open);
    if (stopped_) return 0;
    ledger_.open.pop_back();
    ledger_.firstUnstarted = ledger_.open.size();
    ledger_.kindsFinished[kindOf(program_, id)] = true;
    tracker_.finish(result, open.base, began, driftBefore);
    return result.value;
  }

  LastValue apply(const Open& open) {
    return std::visit([this, &open](const auto& node) { return this->rule(node, open); }, program_.tree[open.id].node);
  }

  LastValue applyOnFreshStack(const Open& open) {
    LastValue result;
    comparison_.trial.onFreshStack([&] {
      result = apply(open);
      return 0;
    });
    return result;
  }

  void follow(ast::ExprList block, Use use) {
    const std::span<const ast::ExprId> items = program_.tree[block];
    for (const ast::ExprId item : items.first(items.size() - 1)) {
      follow(item, Use::Discard);
      pop({Passage::Kind::Statement, item});
    }
    follow(items.back(), use);
  }

  // Follows the test of an `if`, a loop, `&&` or `||`.
  bool isTrue(ast::ExprId test, const Open& open) {
    const bool value = follow(test, Use::Test) != 0;
    return isWrongTurn({.expr = open.id}, value) ? !value : value;
  }

  // ---- Leaves ----

  LastValue rule(const ast::NatLiteral& literal, const Open& open) { return leaf(Kind::Push, open, literal.value); }
  LastValue rule(const ast::BoolLiteral& literal, const Open& open) { return leaf(Kind::Push, open, literal.value); }
  LastValue rule(const ast::NullLiteral&, const Open& open) { return leaf(Kind::Push, open, 0); }
  static LastValue rule(const ast::Error&, const Open&) { throw std::logic_error("following a syntax error"); }
  LastValue rule(const ast::This&, const Open& open) { return leaf(Kind::Push, open, self().value, &self()); }

  LastValue rule(const ast::Read&, const Open& open) {
    noteSideEffect();
    if (numbersRead_ < comparison_.input.size()) return leaf(Kind::Read, open, comparison_.input[numbersRead_++]);
    stop(true);
    return {};
  }

  LastValue rule(const ast::New&, const Open& open) {
    const LastValue pushed = leaf(Kind::New, open, 0);
    if (stopped_) return {};
    allocate(open, pushed.value);
    return pushed;
  }

  // ---- Variables and fields ----

  const Place& self() const { return ledger_.frames.back().self; }

  LastValue rule(const ast::Access& access, const Open& open) {
    const Word object = access.receiver ? follow(*access.receiver) : self().value;
    if (stopped_) return {};
    const Place* place = placeOf(open, object);
    if (place == nullptr) return halt(open.id, HaltCode::NullDereference);
    if (access.receiver) return result(open, place->value, 1, place);
    // The code for a field may push `this` first, and then put the field in its place.
    if (std::holds_alternative<FieldId>(program_.bindings[open.id]) && habit(Habit::ThisBeforeField) != 0) {
      pushThis(open);
      return result(open, place->value, 1, place);
    }
    return leaf(Kind::Push, open, place->value, place);
  }

  Word pushThis(const Open& open) {
    const LastValue pushed = leaf(Kind::Push, open, self().value, &self());
    if (!stopped_) tracker_.finish(pushed, pushed.address, UINT64_MAX, {});
    return pushed.value;
  }

  LastValue rule(const ast::Assign& assign, const Open& open) {
    Word object = self().value;
    Word value = 0;
    if (!assign.receiver) {
      const bool isField = std::holds_alternative<FieldId>(program_.bindings[open.id]);
      tracker_.expectGap(habit(isField ? Habit::WordsBeforeFieldValue : Habit::WordsBeforeVariableValue));
      const Word gap = open.base - tracker_.nextAddress();
      value = follow(assign.value);
      // A discarded value is not looked for again, so it is taken to end up where it should.
      if (!stopped_ && open.use == Use::Discard) ledger_.operands.back().address += gap;
    } else if (habit(Habit::ValueBeforeReceiver) != 0) {
      value = follow(assign.value);
      object = follow(*assign.receiver);
    } else {
      object = follow(*assign.receiver);
      value = follow(assign.value);
    }
    if (stopped_) return {};
    Place* place = placeOf(open, object);
    if (place == nullptr) return halt(open.id, HaltCode::NullDereference);
    store(open, *place, value, assign.receiver ? 2 : 1);
    return passOnAfterEffect(open, value, assign.receiver ? 2 : 1);
  }

  // ---- Calls ----

  LastValue rule(const ast::Call& call, const Open& open) {
    const std::size_t firstOperand = ledger_.operands.size();
    tracker_.expectGap(habit(Habit::WordsBeforeReceiver));
    const Word receiver = call.receiver ? follow(*call.receiver) : pushThis(open);
    if (stopped_) return {};
    const Stretch receiverStretch = tracker_.lastStretch();
    const MethodId named = std::get<MethodId>(program_.bindings[open.id]);
    const bool isNull = !isInstance(receiver, *symbols_.methods[named].owner);
    if (isNull && habit(Habit::NullCheckBeforeArguments) != 0) return halt(open.id, HaltCode::NullDereference);
    tracker_.expectGap(habit(Habit::WordsAfterReceiver));
    for (const ast::ExprId argument : program_.tree[call.arguments]) follow(argument);
    if (stopped_) return {};
    if (isNull) return halt(open.id, HaltCode::NullDereference);
    if (ledger_.frames.size() == dism::kMemorySize) return halt(open.id, HaltCode::StackFull);

    const MethodId method = dispatch(symbols_, ledger_.objects.at(receiver).classId, named);
    enter(frameOfCall(open, method, receiverStretch, call.arguments.count), call.arguments.count);
    follow(symbols_.methods[ledger_.frames.back().method].body, open.use);
    if (stopped_) return {};
    const LastValue returned = leave(open);
    if (!stopped_) ledger_.operands.resize(firstOperand);
    return returned;
  }

  // ---- Operators ----

  LastValue rule(const ast::Unary& unary, const Open& open) {
    const Word operand = follow(unary.operand, unary.op == ast::UnaryOperator::Not ? Use::Test : Use::Value);
    if (stopped_) return {};
    if (unary.op == ast::UnaryOperator::Not) return result(open, operand == 0, 1);
    if (unary.op == ast::UnaryOperator::Assert) {
      return operand != 0 ? passOn(open, operand) : halt(open.id, HaltCode::AssertFailed);
    }
    return print(open, operand);
  }

  LastValue rule(const ast::Binary& binary, const Open& open) {
    if (binary.op == ast::BinaryOperator::And || binary.op == ast::BinaryOperator::Or) return logic(binary, open);
    Word left = 0;
    Word right = 0;
    if (habit(rightOperandFirst(binary.op)) != 0) {
      takeLiberty(open, [&] {
        right = follow(binary.right);
        left = follow(binary.left);
      });
    } else {
      left = follow(binary.left);
      right = follow(binary.right);
    }
    return result(open, compute(binary.op, left, right), 2);
  }

  LastValue logic(const ast::Binary& binary, const Open& open) {
    const bool decisive = binary.op == ast::BinaryOperator::Or;
    if (habit(Habit::BothSidesOfLogic) != 0) {
      bool value = follow(binary.left, Use::Test) != 0;
      if (value == decisive) {
        takeLiberty(open, [&] { follow(binary.right, Use::Test); });
      } else {
        value = follow(binary.right, Use::Test) != 0;
      }
      return result(open, value, 2);
    }
    if (isTrue(binary.left, open) == decisive) return passOn(open, decisive);
    pop({Passage::Kind::Part, open.id});
    return passOn(open, follow(binary.right, open.use == Use::Discard ? Use::Discard : Use::Test) != 0);
  }

  LastValue rule(const ast::InstanceOf& test, const Open& open) {
    const Word object = follow(test.operand);
    if (stopped_) return {};
    const ClassId wanted = std::get<ClassId>(program_.bindings[open.id]);
    return result(open, isInstance(object, wanted), 1);
  }

  // ---- Control ----

  LastValue rule(const ast::If& choice, const Open& open) {
    const bool test = isTrue(choice.test, open);
    pop({Passage::Kind::Part, open.id});
    follow(test ? choice.thenBlock : choice.elseBlock, open.use);
    return stopped_ ? LastValue{} : passOn(open, ledger_.operands.back().value);
  }

  LastValue rule(const ast::For& loop, const Open& open) {
    follow(loop.start, Use::Discard);
    pop({Passage::Kind::Part, open.id});
    return repeat(loop.test, loop.body, loop.step, open);
  }

  LastValue rule(const ast::While& loop, const Open& open) { return repeat(loop.test, loop.body, std::nullopt, open); }

  LastValue repeat(ast::ExprId test, ast::ExprList body, std::optional<ast::ExprId> step, const Open& open) {
    const Passage part{Passage::Kind::Part, open.id};
    while (isTrue(test, open) && !stopped_) {
      pop(part);
      follow(body, Use::Discard);
      pop(part);
      if (!step) continue;
      follow(*step, Use::Discard);
      pop(part);
    }
    return passOn(open, 0);
  }

  // The frames of these rules are larger than those of the evaluator, for which a stack is sized.
  static constexpr std::size_t kNestingPerStack = kTreeDepthLimit / 4;

  std::size_t numbersRead_ = 0;
};

}  // namespace

Pass follow(const Comparison& comparison, const Guess& guess, CheckpointObserver observer) {
  return Follower(comparison, guess, std::move(observer)).run();
}

}  // namespace djc::reference::lockstep
