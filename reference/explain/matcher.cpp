// Small numbers come up by chance, so a search that went on for long would find any value sooner or later. Each one
// here gives up as soon as the DISM has plainly moved on: it has left another value where this one belongs, or has
// printed, read or halted.
#include "reference/explain/matcher.h"

#include <utility>

namespace djc::reference::lockstep {
namespace {

using enum Event::Kind;

// The words that an expression's code may push for its own use, as a subroutine for `instanceof` would.
constexpr Word kMostTemporaries = 6;

// The last expression's code is putting its value on the stack once more.
bool isEcho(const Event& top, const Goal& goal, const LastValue& last) {
  if (top.value != last.value) return false;
  if (top.address == last.address) return last.mayBeRewritten || top.address != goal.address;
  return last.mayBeRewritten && (!top.isPush || top.address > last.address);
}

}  // namespace

std::nullopt_t Matcher::fail(const Event& event) {
  miss_ = event;
  return std::nullopt;
}

bool Matcher::fits(const Goal& goal, Word value) const {
  if (goal.kind == Goal::Kind::New) {
    const bool hasAllocated = run_.registerValue(course::kHeapRegister) != run_.markedRegister(course::kHeapRegister);
    return value != 0 && value <= run_.stackPointer() && (hasAllocated || run_.isFresh(value));
  }
  return value == goal.value || goal.takesAnyValue;
}

// Looks for the value at the goal's own address. On the way it notes in `drifted` where else the value was left.
std::optional<Event> Matcher::scanForValue(const Goal& goal, const LastValue& last, std::optional<Event>& drifted) {
  std::optional<Event> answer;  // What the code seems to offer as the value.
  std::optional<Event> echo;    // It is the answer after all, if it is in the right place and nothing replaces it.
  bool mustRead = goal.kind == Goal::Kind::Read;
  for (Word passed = 0, echoes = 0;;) {
    const Event event = run_.advance(goal.mayBeOld ? Pop : Top);
    if (event.kind == Pop) {
      wasDoubtful_ = false;
      if (event.address == goal.address && event.value == goal.value) return run_.top();
      continue;
    }
    if (event.kind == Read && std::exchange(mustRead, false)) continue;
    if (event.kind != Top) return fail(answer.value_or(echo.value_or(event)));
    const bool isRight = !mustRead && fits(goal, event.value);
    if (answer && !event.isInPlace) {
      // After a drift, it may have been a word of the gap that landed where the value belongs.
      if (isRight && goal.gap > 0 && passed == goal.gap) drifted = event;
      return fail(*answer);
    }
    if (isRight && event.address == goal.address) {
      wasDoubtful_ = answer || passed > goal.gap || run_.hasPushedNothing();
      return event;
    }
    if (passed == 0 && isEcho(event, goal, last) && ++echoes <= kMostTemporaries) {
      if (isRight && event.isPush && goal.gap == 0 && goal.pushes()) drifted = event;
      if (event.address == goal.address) echo = event;
      continue;
    }
    if (isRight && passed == goal.gap) {
      drifted = event;
      if (goal.pushes() && goal.gap == 0) return fail(event);
    }
    // The dispatch code may use the stack too, before the prologue sets FP.
    const bool isDispatching =
        goal.entersMethod && event.address != goal.address &&
        run_.registerValue(course::kFrameRegister) == run_.markedRegister(course::kFrameRegister);
    const bool isPastGap = passed >= goal.gap && (goal.gap == 0 || event.address <= goal.address) && !isDispatching;
    if (echo && event.address < goal.address && goal.pushes()) answer = answer.value_or(*echo);
    if (event.address == goal.address || (goal.pushes() && isPastGap)) answer = answer.value_or(event);
    if (passed == 0) miss_ = event;
    if (++passed > goal.gap + kMostTemporaries) return fail(answer.value_or(miss_));
  }
}

std::optional<Event> Matcher::findValueInPlace(const Goal& goal, const LastValue& last) {
  std::optional<Event> drifted;
  return scanForValue(goal, last, drifted);
}

std::optional<Event> Matcher::findValue(const Goal& goal, const LastValue& last) {
  std::optional<Event> drifted;
  if (const std::optional<Event> found = scanForValue(goal, last, drifted)) return found;
  wasDoubtful_ = true;
  if (drifted) run_.goTo(drifted->step);
  return drifted;
}

std::optional<Event> Matcher::findValueAfterJunk(const Goal& goal, const LastValue& last) {
  const Event junk = miss_;
  if (junk.kind != Top || junk.address != last.address) return std::nullopt;
  run_.goTo(junk.step);
  const std::optional<Event> found = findValueInPlace(goal, {});
  wasDoubtful_ = true;
  return found ? found : fail(junk);
}

std::optional<Event> Matcher::findStore(const Goal& goal, Word home) {
  wasDoubtful_ = false;
  Event event;
  for (Word pushes = 0; pushes <= kMostTemporaries;) {
    event = run_.advance(Store);
    if (event.kind == Top) continue;
    if (event.kind != Store) break;
    const bool isOperand = event.address <= goal.address && event.address + 1 >= run_.stackPointer();
    if (event.address == home || !isOperand) {
      if (event.value == goal.value || pushes == 0) return event;
      break;
    }
    // A push at the goal's address, of something else, belongs to the next statement.
    if (event.address == goal.address && event.address == run_.stackPointer() && event.value != goal.value) break;
    if (event.value != goal.value) ++pushes;
  }
  return fail(event);
}

std::optional<Event> Matcher::findPrint(const Goal& goal, const LastValue& last) {
  wasDoubtful_ = false;
  for (Word echoes = 0;; ++echoes) {
    const Event event = run_.advance();
    if (event.kind == Print && event.value == goal.value) return event;
    if (event.kind != Top || !isEcho(event, {}, last) || echoes == kMostTemporaries) return fail(event);
  }
}

std::optional<Event> Matcher::findReturn(const Goal& goal, Word returnAddress) {
  wasDoubtful_ = false;
  Event event;
  for (Word tops = 0; tops <= kMostTemporaries && (event.kind != Jump || event.address != returnAddress);) {
    event = run_.advance(Jump);
    if (event.kind != Top && event.kind != Jump) break;
    if (event.kind == Top) ++tops;
  }
  if (event.kind != Jump) {
    // Not every compiler goes back to just the address that it pushed.
    run_.goTo(run_.markedStep());
    const std::optional<Event> found = findValueInPlace(goal, {});
    wasDoubtful_ = true;
    return found;
  }
  const Event top = run_.top();
  if (top.address == goal.address && fits(goal, top.value)) return top;
  if (top.address != goal.address) {
    // It may be the caller that removes the frame.
    if (const std::optional<Event> found = findValueInPlace(goal, {})) return found;
    run_.goTo(top.step);
    wasDoubtful_ = true;
    if (fits(goal, top.value)) return top;
  }
  return fail(top);
}

std::optional<Event> Matcher::findHalt() {
  wasDoubtful_ = false;
  const Event first = run_.advance();
  Event event = first;
  for (Word tops = 0; event.kind == Top && tops < 2 * kMostTemporaries; ++tops) event = run_.advance();
  miss_ = event.kind == Top ? first : event;
  return event.kind == Halt ? std::optional(event) : std::nullopt;
}

}  // namespace djc::reference::lockstep
