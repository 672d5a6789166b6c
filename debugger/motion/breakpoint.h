// Where a run is to stop, and why it did.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "debugger/values/expression.h"

namespace djc::debugger {

struct Breakpoint {
  Word number = 0;
  std::string text;  // The location or the watched value, as it was given.
  // A breakpoint has an address, unless it is pending: its code in another compiler's DISM is not known yet.
  std::optional<Word> address;
  // A watchpoint has a value with a place instead, and stops when that changes.
  std::optional<Value> watched;

  std::optional<Expression> condition;  // It stops only if this is not 0.
  Word ignoreCount = 0;                 // It lets this many stops go by first, counted only when going forward.
  bool isTemporary = false;             // It is deleted by its first stop.
  bool isEnabled = true;

  bool isPending() const { return !address && !watched; }
};

struct Stop {
  enum class Reason : std::uint8_t {
    Goal,         // The move is complete.
    Breakpoint,   // Before its instruction.
    Watchpoint,   // After the change, or before it when going backwards.
    LeftScope,    // The call that held a watched variable has returned, and the watchpoint is deleted.
    NeedsInput,   // Before an `rdn` that has nothing to read. The move goes on once it has.
    Departure,    // Another compiler's code has stopped doing what the DJ program says.
    Ended,        // A halt or a fault, which has changed nothing.
    Beginning,    // A move backwards has reached step 0.
    Interrupted,  // The client asked for it.
  };

  struct Change {
    std::optional<Word> writer;  // The instruction that made it; none if it was the user.
    Word before = 0;
    Word after = 0;
  };

  struct Return {
    MethodId method{};
    Value result;
  };

  Reason reason = Reason::Goal;
  std::shared_ptr<const Breakpoint> breakpoint;  // For Breakpoint, Watchpoint and LeftScope.
  std::string conditionError;                    // Why the breakpoint's condition has no value, if it has none.
  Change change;                                 // For Watchpoint.
  dism::Outcome outcome;                         // For Ended.
  bool isAtFailedCheck = false;                  // For Ended: the session has gone back to the check that led there.
  std::optional<Return> returned;                // If the move was Finish, and the call did.
};

}  // namespace djc::debugger
