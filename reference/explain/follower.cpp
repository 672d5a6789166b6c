// One rule for each kind of expression, as in the evaluator. Each rule also says what the DISM has to be seen to do.
//
// A rule leaves one operand in the ledger, as the DISM leaves one word on the stack. Once the pass has stopped, each
// rule returns at once.
#include "reference/explain/follower.h"

#include <algorithm>
#include <utility>

#include "codegen/debug_info.h"
#include "reference/explain/diagnosis.h"
#include "reference/semantics.h"

namespace djc::reference::lockstep {
namespace {

using Kind = Goal::Kind;

constexpr std::size_t kNestingLimit = 1'000'000;
constexpr std::size_t kTurnsKept = 4;

// What becomes of a value. One that is only tested may be any true value, and one that is discarded may be anything.
enum class Use : std::uint8_t { Value, Test, Discard };

// An expression that has begun.
struct Open {
  ast::ExprId id{};
  Use use = Use::Value;
  Word base = 0;  // Where its value belongs.
};

class Follower {
 public:
  Follower(const Comparison& comparison, const Guess& guess, CheckpointObserver observer)
      : comparison_(comparison),
        program_(comparison.trial.program),
        symbols_(program_.symbols),
        guess_(guess),
        tracker_(comparison.code, comparison.input, std::move(observer)),
        ledger_(tracker_.ledger()),
        hasEntered_(symbols_.methods.size()) {}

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
    if (tracker_.checkpoints() >= guess_.lastCheckpoint || ledger_.open.size() == kNestingLimit ||
        tracker_.run().steps() >= comparison_.trial.maxSteps) {
      stop(true);
    }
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

  void pop(Passage passage) {
    if (!stopped_) tracker_.pop(passage);
  }

  // Follows the test of an `if`, a loop, `&&` or `||`.
  bool isTrue(ast::ExprId test, const Open& open) {
    const bool value = follow(test, Use::Test) != 0;
    return isWrongTurn({.expr = open.id}, value) ? !value : value;
  }

  // ---- Checkpoints ----

  LastValue leaf(Kind kind, const Open& open, Word value, const Place* place = nullptr) {
    return reach({kind, open.id, value}, 0, place);
  }

  // The top `operands` words are replaced by the value.
  LastValue result(const Open& open, Word value, std::size_t operands, const Place* place = nullptr) {
    if (stopped_) return {};
    // If the first operand has drifted, the result drifts with it.
    const Word first = operands == 0 ? open.base : ledger_.operands[ledger_.operands.size() - operands].address;
    return reach({Kind::Result, open.id, value, first}, operands, place);
  }

  LastValue reach(Goal goal, std::size_t operands, const Place* place) {
    if (stopped_) return {};
    const std::optional<Event> top = tracker_.reachValue(goal, allowsJunk(goal));
    if (!top) return lose(goal, operands, place);
    tracker_.consume(operands);
    noteCheckpoint();
    // What was matched may have been the last value, pushed once more. Then this one's own push is still to come.
    const LastValue& last = ledger_.last;
    return {goal.expr, top->address, top->value,
            last.mayBeRewritten && last.address == top->address && last.value == top->value};
  }

  bool allowsJunk(const Goal& goal) {
    const bool followsStatement =
        ledger_.last.mayBeRewritten && goal.pushes() && ledger_.passage.kind != Passage::Kind::None;
    return followsStatement && habit(Habit::StatementsLeaveJunk) != 0;
  }

  // For an expression whose value may be on the stack already, as that of its last operand.
  LastValue passOn(const Open& open, Word value, std::size_t operands = 1) {
    if (stopped_) return {};
    const Operand last = ledger_.operands.back();
    const Event top = tracker_.run().top();
    const bool isGoodEnough = open.use == Use::Discard ||
                              (top.address == last.address &&
                               (top.value == value || (open.use == Use::Test && (top.value != 0) == (value != 0))));
    Goal goal{.kind = Kind::Result, .expr = open.id, .value = value, .address = open.base, .mayBeOld = true};
    Word address = operands == 1 ? last.address : ledger_.operands[ledger_.operands.size() - operands].address;
    if (!isGoodEnough) {
      const std::optional<Event> found = tracker_.reachValue(goal);
      if (!found) return lose(goal, operands);
      address = found->address;
    } else if (open.use != Use::Discard && last.address < open.base) {
      address = tracker_.reachValueInPlace(goal) ? open.base : last.address;
    }
    tracker_.consume(operands);
    return {open.id, address, value, isGoodEnough};
  }

  LastValue halt(ast::ExprId id, HaltCode code) {
    if (stopped_) return {};
    const Goal goal{Kind::Halt, id, static_cast<Word>(code), tracker_.nextAddress() + 1};
    if (!tracker_.reachHalt(goal, comparison_.trial.exactHaltCodes)) return lose(goal, 0);
    noteCheckpoint();
    noteSideEffect();
    stop(true);
    return {};
  }

  LastValue lose(const Goal& goal, std::size_t operands, const Place* place = nullptr) {
    const Loss loss{goal, tracker_.miss(), operands, place};
    pass_.isFamiliar = ledger_.kindsFinished[kindOf(program_, goal.expr)];
    for (const ast::ExprId id : std::span(ledger_.open).subspan(ledger_.firstUnstarted)) {
      pass_.isFamiliar &= ledger_.kindsFinished[kindOf(program_, id)];
    }
    pass_.departure = liberty_ && hasRunOut(loss, tracker_.run())
                          ? blameLiberty(program_, *liberty_)
                          : diagnose(comparison_, ledger_, tracker_.run(), loss);
    pass_.hasSureCause =
        pass_.departure->consequence && !(ledger_.drift && ledger_.drift->passage.kind == Passage::Kind::Entry);
    stop(false);
    return {};
  }

  void stop(bool keptUp) {
    if (std::exchange(stopped_, true)) return;
    pass_.keptUp = keptUp;
    pass_.checkpoints = tracker_.checkpoints();
    pass_.steps = tracker_.run().steps();
    if (keptUp && harmfulLiberty_) pass_.departure = blameLiberty(program_, *harmfulLiberty_);
    for (std::uint64_t back = 1; back <= std::min<std::uint64_t>(turnCount_, kTurnsKept); ++back) {
      pass_.lastTurns.push_back(turns_[(turnCount_ - back) % kTurnsKept]);
    }
  }

  // ---- Guesses ----

  Word habit(Habit habit) {
    ++pass_.habitUses[indexOf(habit)];
    return guess_.habits[habit];
  }

  bool isWrongTurn(Turn turn, bool test) {
    turn.number = turnCount_++;
    turn.checkpoints = tracker_.checkpoints();
    turns_[turn.number % kTurnsKept] = turn;
    if (stopped_ || !guess_.wrongTurn || guess_.wrongTurn->number != turn.number) return false;
    const std::optional<MethodId> entered = guess_.wrongTurn->method;
    pass_.wrongTurn =
        entered ? blameDispatch(program_, turn, *entered, hasEntered_[*entered]) : blameTest(program_, turn.expr, test);
    pass_.wrongTurn->steps.push_back({ledger_.trustedStep, 0});
    return true;
  }

  // The code that takes a turn, or a liberty, ends at the next checkpoint.
  void noteCheckpoint() {
    const Steps steps = tracker_.lastStretch().steps;
    if (pass_.wrongTurn && pass_.wrongTurn->steps.back().end == 0) pass_.wrongTurn->steps.back().end = steps.end;
    if (liberty_ && liberty_->steps.end == 0) liberty_->steps = steps;
  }

  void noteSideEffect() {
    if (liberty_) harmfulLiberty_ = liberty_;
  }

  // Follows operands that a right compiler would not run, or not in this order.
  void takeLiberty(const Open& open, const auto& followOperands) {
    const std::optional<Stretch> outer = std::exchange(liberty_, Stretch{.expr = open.id});
    followOperands();
    liberty_ = outer;
  }

  // ---- Leaves ----

  LastValue rule(const ast::NatLiteral& literal, const Open& open) { return leaf(Kind::Push, open, literal.value); }
  LastValue rule(const ast::BoolLiteral& literal, const Open& open) { return leaf(Kind::Push, open, literal.value); }
  LastValue rule(const ast::NullLiteral&, const Open& open) { return leaf(Kind::Push, open, 0); }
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
    const Word address = pushed.value;
    const Object object{std::get<ClassId>(program_.bindings[open.id]), address, tracker_.run().word(address),
                        ledger_.fields.size(), tracker_.lastStretch()};
    const std::uint32_t fieldCount = symbols_.classes[object.classId].objectFieldCount;
    if (const auto [older, isNew] = ledger_.objects.try_emplace(address, object); !isNew) {
      pass_.departure = blameOverlap(program_, older->second, object);
      stop(false);
    } else if (!ledger_.overlap && address > newest_.address && address - newest_.address <= fieldCount &&
               newest_.address != 0) {
      ledger_.overlap = {newest_, object};
    }
    for (std::uint32_t slot = 0; slot < fieldCount; ++slot) {
      ledger_.fields.push_back(placeAt(course::addressOfField(address, slot), 0, object.birth));
    }
    newest_ = object;
    if (ledger_.fields.size() > 2 * dism::kMemorySize) halt(open.id, HaltCode::HeapFull);
    return pushed;
  }

  // ---- Variables and fields ----

  static Place placeAt(Word address, Word value = 0, const Stretch& since = {}) {
    return {.value = value, .home = address, .address = address, .since = since};
  }

  const Place& self() const { return ledger_.frames.back().self; }

  // A walk that has entered the wrong method may have any number where it expects an object. That counts as null.
  bool isInstance(Word address, ClassId wanted) const {
    const auto object = ledger_.objects.find(address);
    return object != ledger_.objects.end() && symbols_.isSubclass(object->second.classId, wanted);
  }

  // Nothing for a field of null.
  Place* placeOf(const Open& open, Word object) {
    const Binding& binding = program_.bindings[open.id];
    if (const auto* variable = std::get_if<VariableId>(&binding)) {
      return &ledger_.variables[ledger_.frames.back().firstVariable + indexOf(*variable)];
    }
    const FieldInfo& field = symbols_.fields[std::get<FieldId>(binding)];
    if (field.isStatic) return &ledger_.statics[field.slot];
    return isInstance(object, field.owner) ? &ledger_.fields[ledger_.objects.at(object).firstField + field.slot]
                                           : nullptr;
  }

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
    return passOn(open, value, assign.receiver ? 2 : 1);
  }

  // A store that is missing or misplaced does no harm until the place is read.
  void store(const Open& open, Place& place, Word value, std::size_t operands) {
    const std::uint64_t begin = ledger_.trustedStep;
    const std::optional<Drift> drift = operands == 2 ? driftUnder(ledger_, operands) : std::nullopt;
    const Goal goal{Kind::Store, open.id, value, open.base};
    const std::optional<Event> stored = tracker_.reachStore(goal, place.home);
    if (const Event& miss = tracker_.miss();
        !stored && (miss.kind == Event::Kind::Fault || (miss.kind == Event::Kind::Halt && miss.value != 0))) {
      lose(goal, operands);
    }
    place.value = value;
    place.drift = drift;
    place.state = stored ? Place::State::Stored : Place::State::NeverStored;
    place.since = stored ? tracker_.lastStretch() : Stretch{{begin, tracker_.miss().step}, open.id, Kind::Store};
    if (stored) place.address = stored->address;
    noteSideEffect();
  }

  // ---- Calls ----

  LastValue rule(const ast::Call& call, const Open& open) {
    const std::size_t firstOperand = ledger_.operands.size();
    const Word before = habit(Habit::WordsBeforeReceiver);
    tracker_.expectGap(before);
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

    const Word receiverAddress = ledger_.operands[firstOperand].address;
    const Word base = receiverAddress + before;
    Frame frame{.method = dispatch(symbols_, ledger_.objects.at(receiver).classId, named),
                .call = open.id,
                .base = base,
                .pointer = base + framePointerOffset_,
                .self = placeAt(receiverAddress, receiver, receiverStretch),
                .returnAddress = tracker_.run().word(base),
                .opening = ledger_.writers[base % dism::kMemorySize],
                .drift = call.arguments.count > 0 ? driftUnder(ledger_, 1 + call.arguments.count) : std::nullopt};
    if (isWrongTurn({.expr = open.id, .method = frame.method}, true)) {
      addOddDispatchWords(*pass_.wrongTurn, program_, ledger_, tracker_.run(), frame);
      frame.method = *guess_.wrongTurn->method;
    }
    const LastValue returned = invoke(frame, call.arguments.count, open);
    if (!stopped_) ledger_.operands.resize(firstOperand);
    return returned;
  }

  // The arguments are the top operands.
  void enter(Frame frame, std::size_t argumentCount) {
    const MethodInfo& method = symbols_.methods[frame.method];
    frame.firstVariable = ledger_.variables.size();
    frame.firstOperand = ledger_.operands.size();
    for (const Operand& argument : std::span(ledger_.operands).last(argumentCount)) {
      const Stretch since{{argument.since, argument.since}, argument.expr};
      ledger_.variables.push_back(placeAt(argument.address, argument.value, since));
    }
    const auto localCount = static_cast<Word>(method.variables.size() - method.parameterCount);
    const Word others = method.owner ? habit(Habit::WordsAfterArguments) : 0;
    const Word firstLocal = tracker_.nextAddress() - (others > 0 ? others - 1 : 0);
    for (Word local = 0; local < localCount; ++local) ledger_.variables.push_back(placeAt(firstLocal - local));
    ledger_.variables.resize(frame.firstVariable + method.variables.size());
    tracker_.expectGap(localCount + others);
    frame.lowest = tracker_.nextAddress() + 1;
    ledger_.frames.push_back(frame);
    ledger_.passage = {Passage::Kind::Entry, frame.call, frame.method};
    hasEntered_[frame.method] = true;
  }

  LastValue invoke(const Frame& callee, std::size_t argumentCount, const Open& open) {
    enter(callee, argumentCount);
    follow(symbols_.methods[callee.method].body, open.use);
    if (stopped_) return {};
    const Word value = ledger_.operands.back().value;
    const Word pointer = tracker_.run().registerValue(course::kFrameRegister);
    const bool isNumberedAsUsual = hasCourseNumbers(program_, tracker_.run(), callee);
    const Word savedAt = ledger_.frames.back().lowest;
    const Word saved = tracker_.run().word(savedAt);
    const Stretch saver = ledger_.writers[savedAt % dism::kMemorySize];
    ledger_.frames.back().pointer = ledger_.frames[ledger_.frames.size() - 2].pointer;
    const Goal goal{.kind = Kind::Return,
                    .expr = open.id,
                    .value = value,
                    .address = callee.base,
                    .takesAnyValue = open.use == Use::Discard};
    const std::optional<Drift> drift = driftUnder(ledger_, 1);
    const std::optional<Event> top = tracker_.reachReturn(goal, callee.returnAddress);
    if (!top) return lose(goal, 1);
    if (auto& damage = ledger_.framePointer; damage && damage->since.steps.end == top->step) {
      damage->drift = drift;
      damage->savedAt = savedAt;
      if (saved == damage->found) damage->saver = saver;
    }
    // What has worked once is this compiler's way.
    if (top->address == callee.base && !ledger_.framePointer) {
      framePointerOffset_ = pointer - callee.base;
      ledger_.numbersDifferently |= !isNumberedAsUsual;
    }
    if (ledger_.frames.back().returnsOddly) ledger_.oddReturn = ledger_.frames.back();
    ledger_.variables.resize(ledger_.frames.back().firstVariable);
    ledger_.frames.pop_back();
    return {open.id, top->address, value};
  }

  // ---- Operators ----

  LastValue rule(const ast::Unary& unary, const Open& open) {
    const Word operand = follow(unary.operand, unary.op == ast::UnaryOperator::Not ? Use::Test : Use::Value);
    if (stopped_) return {};
    if (unary.op == ast::UnaryOperator::Not) return result(open, operand == 0, 1);
    if (unary.op == ast::UnaryOperator::Assert) {
      return operand != 0 ? passOn(open, operand) : halt(open.id, HaltCode::AssertFailed);
    }
    const Goal goal{Kind::Print, open.id, operand, ledger_.operands.back().address};
    if (!tracker_.reachPrint(goal)) return lose(goal, 1);
    noteSideEffect();
    if (pass_.printCount++ == comparison_.rightPrints && !guess_.wrongTurn) stop(true);
    return passOn(open, operand);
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

  const Comparison& comparison_;
  const CheckedProgram& program_;
  const SymbolTables& symbols_;
  const Guess& guess_;
  Tracker tracker_;
  Ledger& ledger_;

  std::size_t numbersRead_ = 0;
  Object newest_;
  Word framePointerOffset_ = 0;  // From the start of a frame.
  IdVector<MethodId, bool> hasEntered_;
  std::array<Turn, kTurnsKept> turns_;
  std::uint64_t turnCount_ = 0;
  std::optional<Stretch> liberty_;         // The innermost that is being taken.
  std::optional<Stretch> harmfulLiberty_;  // The last in which there was a side effect.

  bool stopped_ = false;
  Pass pass_;
};

}  // namespace

Pass follow(const Comparison& comparison, const Guess& guess, CheckpointObserver observer) {
  return Follower(comparison, guess, std::move(observer)).run();
}

}  // namespace djc::reference::lockstep
