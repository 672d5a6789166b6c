// A pass stops at the first goal that the DISM does not meet, and has it diagnosed there and then.
#include "reference/explain/pursuit.h"

#include <algorithm>

#include "reference/explain/diagnosis.h"

namespace djc::reference::lockstep {

constexpr std::size_t kNestingLimit = 1'000'000;

Pursuit::Pursuit(const Comparison& comparison, const Guess& guess, CheckpointObserver observer)
    : comparison_(comparison),
      program_(comparison.trial.program),
      symbols_(program_.symbols),
      tracker_(comparison.code, comparison.input, std::move(observer)),
      ledger_(tracker_.ledger()),
      guess_(guess),
      newest_{.address = course::heapStart(symbols_.staticCount) - 1},
      hasEntered_(symbols_.methods.size()) {}

LastValue Pursuit::leaf(Kind kind, const Open& open, Word value, const Place* place) {
  return reach({kind, open.id, value}, 0, place);
}

LastValue Pursuit::result(const Open& open, Word value, std::size_t operands, const Place* place) {
  if (stopped_) return {};
  // Code finds its operands by SP. So if the last one has drifted, the result drifts with it, through no fault of its
  // own.
  const auto address = static_cast<Word>(ledger_.operands.back().address + operands - 1);
  return reach({Kind::Result, open.id, value, address}, operands, place);
}

LastValue Pursuit::passOn(const Open& open, Word value, std::size_t operands) {
  if (stopped_) return {};
  const Operand last = ledger_.operands.back();
  const Event top = tracker_.run().top();
  const bool isGoodEnough =
      open.use == Use::Discard || (top.address == last.address &&
                                   (top.value == value || (open.use == Use::Test && (top.value != 0) == (value != 0))));
  Goal goal{.kind = Kind::Result, .expr = open.id, .value = value, .address = open.base, .mayBeOld = true};
  Word address = ledger_.operands[ledger_.operands.size() - operands].address;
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

LastValue Pursuit::passOnAfterEffect(const Open& open, Word value, std::size_t operands) {
  if (stopped_) return {};
  const Goal goal{Kind::Result, open.id, value, ledger_.operands[ledger_.operands.size() - operands].address};
  const Word top = tracker_.run().top().address;
  if (open.use == Use::Value && top == goal.address && tracker_.spoilsTop()) return result(open, value, operands);
  // Nothing needs this push. But if it were not looked for now, it could be taken for that of the next expression.
  if (open.use == Use::Discard && top > goal.address && habit(Habit::StatementsLeaveNothing) == 0 &&
      tracker_.reachValueInPlace(goal)) {
    tracker_.consume(operands);
    return {open.id, goal.address, value, true};
  }
  return passOn(open, value, operands);
}

LastValue Pursuit::print(const Open& open, Word operand) {
  const Goal goal{Kind::Print, open.id, operand, ledger_.operands.back().address};
  if (!tracker_.reachPrint(goal)) return lose(goal, 1);
  noteSideEffect();
  if (pass_.printCount++ == comparison_.rightPrints && !guess_.wrongTurn) stop(true);
  return passOnAfterEffect(open, operand);
}

LastValue Pursuit::halt(ast::ExprId id, HaltCode code) {
  if (stopped_) return {};
  const Goal goal{Kind::Halt, id, static_cast<Word>(code), tracker_.nextAddress() + 1};
  if (!tracker_.reachHalt(goal, comparison_.trial.exactHaltCodes)) return lose(goal, 0);
  noteCheckpoint();
  noteSideEffect();
  stop(true);
  return {};
}

void Pursuit::pop(Passage passage) {
  if (!stopped_) tracker_.pop(passage);
}

Word Pursuit::habit(Habit habit) {
  ++pass_.habitUses[indexOf(habit)];
  return guess_.habits[habit];
}

bool Pursuit::isWrongTurn(Turn turn, bool test) {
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

void Pursuit::noteSideEffect() {
  if (liberty_) harmfulLiberty_ = liberty_;
}

bool Pursuit::hasGoneFarEnough() {
  return tracker_.checkpoints() >= guess_.lastCheckpoint || ledger_.open.size() == kNestingLimit ||
         tracker_.run().steps() >= comparison_.trial.maxSteps;
}

void Pursuit::stop(bool keptUp) {
  if (std::exchange(stopped_, true)) return;
  pass_.keptUp = keptUp;
  pass_.checkpoints = tracker_.checkpoints();
  pass_.steps = tracker_.run().steps();
  if (keptUp && harmfulLiberty_) pass_.departure = blameLiberty(program_, *harmfulLiberty_);
  for (std::uint64_t back = 1; back <= std::min<std::uint64_t>(turnCount_, kTurnsKept); ++back) {
    pass_.lastTurns.push_back(turns_[(turnCount_ - back) % kTurnsKept]);
  }
}

LastValue Pursuit::reach(Goal goal, std::size_t operands, const Place* place) {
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

bool Pursuit::allowsJunk(const Goal& goal) {
  const bool followsStatement =
      ledger_.last.mayBeRewritten && goal.pushes() && ledger_.passage.kind != Passage::Kind::None;
  return followsStatement && habit(Habit::StatementsLeaveJunk) != 0;
}

LastValue Pursuit::lose(const Goal& goal, std::size_t operands, const Place* place) {
  const Loss loss{goal, tracker_.miss(), operands, place};
  pass_.isFamiliar = ledger_.kindsFinished[kindOf(program_, goal.expr)];
  for (const ast::ExprId id : std::span(ledger_.open).subspan(ledger_.firstUnstarted)) {
    pass_.isFamiliar &= ledger_.kindsFinished[kindOf(program_, id)];
  }
  pass_.departure = liberty_ && hasRunOut(loss, tracker_.run()) ? blameLiberty(program_, *liberty_)
                                                                : diagnose(comparison_, ledger_, tracker_.run(), loss);
  pass_.hasSureCause =
      pass_.departure->consequence && !(ledger_.drift && ledger_.drift->passage.kind == Passage::Kind::Entry);
  stop(false);
  return {};
}

void Pursuit::noteCheckpoint() {
  const Steps steps = tracker_.lastStretch().steps;
  if (pass_.wrongTurn && pass_.wrongTurn->steps.back().end == 0) pass_.wrongTurn->steps.back().end = steps.end;
  if (liberty_ && liberty_->steps.end == 0) liberty_->steps = steps;
}

}  // namespace djc::reference::lockstep
