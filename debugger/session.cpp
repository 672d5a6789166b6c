// The session joins the parts: a timeline holds the run, an execution moves along it, goals say how far, and the
// target and its layout give the machine's state a meaning.
#include "debugger/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "debugger/values/evaluator.h"
#include "support/diagnostics.h"

namespace djc::debugger {

Session::Session(Target& target, const dism::RunOptions& options, std::span<std::uint64_t> counts)
    : target_(target),
      options_(options),
      timeline_(target.listing().program(), options.engine,
                target.followsSource() ? target.subject().links() : std::vector<dism::Link>(), streams_, counts),
      execution_(timeline_, options.maxSteps, [this](const Expression& condition) { return holds(condition); }),
      goals_(target, timeline_) {
  learn();
}

// ---- Moving ----

void Session::restart(const std::optional<std::string>& input, bool asksForMore) {
  execution_.abandon();
  plan_.reset();
  streams_.restart(input.value_or(""), !input || asksForMore);
  timeline_.restart();
  wasAssigned_ = false;
  std::erase_if(execution_.breakpoints(),
                [](const std::shared_ptr<Breakpoint>& each) { return each->watched && each->watched->depth > 0; });
  learn();
}

void Session::start(Plan plan) {
  execution_.abandon();
  plan_ = std::move(plan);
  plan_->firstStep = timeline_.now();
  if (plan_->beginOnce) plan_->beginOnce();
}

void Session::begin(Move move, Word count) {
  if (move >= Move::Step && !target_.hasSource()) throw Refusal("There are no source lines to step by.");
  const bool countsSteps = move == Move::StepInstruction || move == Move::ReverseStepInstruction;
  start({.beginOnce = [this, move, count] { beginOnce(move, count); },
         .timesLeft = countsSteps ? 1 : count,
         .followsLines = move == Move::Step || move == Move::Next || move == Move::Until});
}

void Session::beginOnce(Move move, Word count) {
  const std::uint64_t now = timeline_.now();
  switch (move) {
    case Move::Continue: return execution_.beginForward({});
    case Move::StepInstruction: return execution_.beginForward({.limit = now + count});
    case Move::NextInstruction: return execution_.beginForward(goals_.nextInstruction());
    case Move::Until: return execution_.beginForward(untilDeparture(goals_.pastHere()));
    case Move::Step:
    case Move::Next: return execution_.beginForward(untilDeparture(goals_.nextLine(move == Move::Step)));
    case Move::ReverseContinue: return execution_.beginBack({});
    case Move::ReverseStepInstruction: return execution_.beginBack(count <= now ? Goal{.limit = now - count} : Goal{});
    case Move::ReverseStep:
    case Move::ReverseNext: return execution_.beginBack(goals_.lastStatement(move == Move::ReverseStep));
  }
}

bool Session::hasDeparted() const {
  return !wasAssigned_ && plan_->firstStep < target_.rightUntil() && timeline_.now() >= target_.rightUntil();
}

// Where foreign code goes wrong its lines may not be known, so a move by lines stops there rather than run away.
Goal Session::untilDeparture(Goal goal) const {
  if (!target_.isForeign() || !goal.isReached) return goal;
  goal.isReached = [this, isReached = std::move(goal.isReached)] { return isReached() || hasDeparted(); };
  return goal;
}

void Session::beginRun() { start({.stop = execution_.stopAtStart()}); }

void Session::beginUntil(std::string_view location) {
  const std::optional<Word> address = locate(location);
  if (!address) throw Refusal(fmt::format("The code of {} is not known yet.", quote(location)));
  start({.beginOnce = [this, address] { execution_.beginForward(goals_.address(*address)); }});
}

void Session::beginFinish(std::size_t frame) {
  const MemoryView view = memory();
  if (frame >= view.frames().size()) throw Refusal("No method is running.");
  const Frame& chosen = view.frames()[frame];
  if (chosen.call && chosen.call->method == target_.symbols().main()) {
    throw Refusal("`main` has no caller to return to. Use `continue`.");
  }
  if (!chosen.call || (target_.isForeign() ? !chosen.isReady : chosen.call->depth == 0)) {
    throw Refusal("This frame does not say where it returns to.");
  }
  const Goal goal = goals_.returnFrom(*chosen.call);
  const auto addResult = [this, goal, method = chosen.call->method, pc = chosen.pc.value_or(0)](Stop& stop) {
    if (!goal.isReached()) return;
    const Value result{.word = target_.layout().resultOfCall(machine(), pc),
                       .type = target_.symbols().methods[method].result};
    stop.returned = {method, result};
  };
  start({.beginOnce = [this, goal] { execution_.beginForward(goal); }, .finish = addResult});
}

void Session::beginGoingTo(std::uint64_t step) {
  start({.beginOnce = [this, step] {
    const std::uint64_t known = std::min(step, timeline_.furthest());
    if (known != timeline_.now()) timeline_.seek(known);
    execution_.beginForward({.limit = step, .passesBreakpoints = true});
  }});
}

std::optional<Stop> Session::run(std::uint64_t steps) {
  if (!plan_) return Stop{};
  if (plan_->stop) return conclude(*plan_->stop);
  while (steps > 0) {
    std::optional<Stop> stop = execution_.run(steps);
    if (!stop) continue;
    if (stop->outcome.status == dism::Status::BadInput && streams_.isWaiting()) return Stop{Stop::Reason::NeedsInput};
    if (stop->reason == Stop::Reason::Goal && plan_->followsLines && hasDeparted())
      stop->reason = Stop::Reason::Departure;
    if (stop->reason != Stop::Reason::Goal || --plan_->timesLeft == 0) return conclude(std::move(*stop));
    plan_->beginOnce();
  }
  return std::nullopt;
}

Stop Session::interrupt() {
  execution_.abandon();
  return conclude({Stop::Reason::Interrupted});
}

Stop Session::conclude(Stop stop) {
  learn();
  if (plan_ && plan_->finish) plan_->finish(stop);
  plan_.reset();
  if (stop.breakpoint && (stop.breakpoint->isTemporary || stop.reason == Stop::Reason::LeftScope)) {
    deleteBreakpoint(stop.breakpoint->number);
  }
  stop.isAtFailedCheck =
      stop.outcome.halted() && stop.outcome.value != 0 && target_.followsSource() && goBackToFailedCheck();
  return stop;
}

// The checks share their halts, so the session goes back to the one that failed, where the frames make sense.
bool Session::goBackToFailedCheck() {
  constexpr std::uint64_t kLongestHalt = 8;
  const std::uint64_t end = timeline_.now();
  for (std::uint64_t back = 1; back <= std::min(end, kLongestHalt); ++back) {
    timeline_.seek(end - back);
    // A dispatch table may itself send a null receiver to the halt.
    if (target_.hasRole(machine().pc, Role::Check) || target_.hasRole(machine().pc, Role::Call)) return true;
  }
  timeline_.seek(end);
  return false;
}

// ---- Input ----

// Learning follows the whole run again, so it waits for the next stop unless the move needs it.
void Session::addInput(std::string_view text) {
  streams_.add(text);
  if ((plan_ && plan_->followsLines) || std::ranges::any_of(breakpoints(), &Breakpoint::isPending)) learn();
}

void Session::learn() {
  target_.learn(streams_.numbers());
  for (const std::shared_ptr<Breakpoint>& breakpoint : breakpoints()) {
    if (breakpoint->isPending()) breakpoint->address = target_.locate(breakpoint->text);
  }
}

// ---- Breakpoints ----

Breakpoint& Session::add(Breakpoint breakpoint, std::string_view condition) {
  setCondition(breakpoint, condition);
  breakpoint.number = ++lastBreakpointNumber_;
  return *execution_.breakpoints().emplace_back(std::make_shared<Breakpoint>(std::move(breakpoint)));
}

Breakpoint& Session::addBreakpoint(std::string_view location, std::string_view condition) {
  learn();
  return add({.text = std::string(location), .address = locate(location)}, condition);
}

Breakpoint& Session::addWatchpoint(std::string_view expression, std::size_t frame, std::string_view condition) {
  const Expression parsed = parseExpression(expression, target_.listing());
  Value watched = evaluate(parsed, frame);
  if (!watched.place) {
    if (watched.type) {
      throw Refusal(
          fmt::format("{} is kept nowhere. Watch a variable, with `if` and a condition.", quote(parsed.text)));
    }
    watched = valueAt(watched.word, machine());
  }
  // The address is worked out once, so `M[r6]` would be misleading when r6 has moved.
  const bool isPlainWord = watched.place->kind == Place::Kind::Memory && !watched.type;
  return addWatchpoint(isPlainWord ? fmt::format("M[{}]", watched.place->index) : parsed.text, watched, condition);
}

Breakpoint& Session::addWatchpoint(std::string text, const Value& watched, std::string_view condition) {
  return add({.text = std::move(text), .watched = watched}, condition);
}

void Session::setCondition(Breakpoint& breakpoint, std::string_view condition) const {
  if (trimmed(condition).empty()) return breakpoint.condition.reset();
  Expression parsed = parseExpression(condition, target_.listing());
  const std::optional<MethodId> method = breakpoint.address ? target_.methodAt(*breakpoint.address) : std::nullopt;
  if (method || !target_.hasSource()) checkNames(parsed, target_.hasSource() ? &target_.symbols() : nullptr, method);
  breakpoint.condition = std::move(parsed);
}

void Session::deleteBreakpoint(Word number) {
  std::erase_if(execution_.breakpoints(),
                [number](const std::shared_ptr<Breakpoint>& each) { return each->number == number; });
}

Breakpoint* Session::findBreakpoint(Word number) {
  const auto found = std::ranges::find(breakpoints(), number, &Breakpoint::number);
  return found != breakpoints().end() ? found->get() : nullptr;
}

// It may be asked a million times a second, so it finds the variables without reading the whole stack or heap.
bool Session::holds(const Expression& condition) const {
  if (!target_.hasSource()) return debugger::evaluate(condition, machine(), nullptr).word != 0;
  const Names names{target_.symbols(), target_.layout(), target_.layout().innermostCall(machine(), calls())};
  return debugger::evaluate(condition, machine(), &names).word != 0;
}

// ---- Looking and changing ----

MemoryView Session::memory() const { return {target_.symbols(), target_.layout(), machine(), calls()}; }

Describer Session::describer() const {
  return {target_.listing(), target_.hasSource() ? std::optional(memory()) : std::nullopt};
}

std::optional<Word> Session::locate(std::string_view location) const {
  if (!location.starts_with('*')) return target_.locate(location);
  const Word address = evaluate(location.substr(1)).word;
  if (address >= target_.listing().size())
    throw Refusal(fmt::format("There is no instruction at address {}.", address));
  return address;
}

Value Session::evaluate(std::string_view expression, std::size_t frame) const {
  return evaluate(parseExpression(expression, target_.listing()), frame);
}

Value Session::evaluate(const Expression& expression, std::size_t frame) const {
  if (!target_.hasSource()) return debugger::evaluate(expression, machine(), nullptr);
  const MemoryView view = memory();
  const bool isReady = frame < view.frames().size() && view.frames()[frame].isReady;
  const Names names{target_.symbols(), target_.layout(), isReady ? view.frames()[frame].call : std::nullopt,
                    &view.heap()};
  return debugger::evaluate(expression, machine(), &names);
}

void Session::assign(Place place, Word word) {
  timeline_.edit(place, word);
  wasAssigned_ = true;
}

std::optional<MemoryUse> Session::measureMemory(const dism::Outcome& outcome) const {
  if (!isOutOfMemory(outcome) || !target_.followsSource() || wasAssigned_) return std::nullopt;
  return djc::measureMemory(target_.subject(), streams_.numbers(), options_);
}

}  // namespace djc::debugger
