// Finds the checkpoints of a run: the moments at which the DISM has done what one expression should.
//
// A checkpoint is often met before the expression's code is over. After a `push`, say, the check for a full stack is
// still to come. So the code between two checkpoints is the tail of one expression and most of the next.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "reference/explain/explain.h"
#include "reference/explain/student_run.h"

namespace djc::reference::lockstep {

// What the DISM should do next.
struct Goal {
  enum class Kind : std::uint8_t {
    Push,    // Push the value.
    Read,    // Read a number, and push it.
    New,     // Push the address of a new object.
    Result,  // Replace the operands by the value.
    Store,   // Store the value in a variable or a field.
    Print,
    Return,  // Jump back to the caller, with the value in place of the frame.
    Halt,    // The value is the code.
  };
  Kind kind = Kind::Push;
  ast::ExprId expr{};
  Word value = 0;
  Word address = 0;            // Where on the stack the value should be.
  Word gap = 0;                // The words that are pushed first and are no DJ value: a return address, say.
  bool takesAnyValue = false;  // Nothing uses the value.
  bool mayBeOld = false;       // The value may be there already, under words that are to be popped.
  bool entersMethod = false;   // The dispatch code and a prologue come first.

  bool pushes() const { return kind == Kind::Push || kind == Kind::Read || kind == Kind::New; }
};

// The code that ran from one checkpoint to the next, and what it was for.
struct Stretch {
  Steps steps;
  ast::ExprId expr{};
  Goal::Kind kind = Goal::Kind::Push;
  MethodId method{};     // The method that it ends in, or that it returns from.
  bool isEntry = false;  // It holds that method's prologue.
};

// The value that the last expression should have left on the stack.
struct LastValue {
  ast::ExprId expr{};
  Word address = 0;
  Word value = 0;
  bool mayBeRewritten = false;  // Its code may have more to do: to pop the test of a loop and push 0, say.
};

// Each `find` runs on from the last checkpoint. It gives the event that meets the goal, or else nothing, and then
// `miss` is what happened in its place.
class Matcher {
 public:
  explicit Matcher(StudentRun& run) : run_(run) {}

  // The value may be at another address than the goal's, if the stack has drifted.
  std::optional<Event> findValue(const Goal& goal, const LastValue& last);
  // After a miss: the same, if what was missed can be passed over as the value of the last statement.
  std::optional<Event> findValueAfterJunk(const Goal& goal, const LastValue& last);
  std::optional<Event> findValueInPlace(const Goal& goal, const LastValue& last);
  // A store of any value to a word outside the operands, or to the word at `home`.
  std::optional<Event> findStore(const Goal& goal, Word home);
  std::optional<Event> findPrint(const Goal& goal, const LastValue& last);
  std::optional<Event> findReturn(const Goal& goal, Word returnAddress);
  std::optional<Event> findHalt();

  const Event& miss() const { return miss_; }
  // Whether the last match passed over values that it did not expect, and so may be a coincidence.
  bool wasDoubtful() const { return wasDoubtful_; }

 private:
  std::optional<Event> scanForValue(const Goal& goal, const LastValue& last, std::optional<Event>& drifted);
  bool fits(const Goal& goal, Word value) const;
  std::nullopt_t fail(const Event& event);

  StudentRun& run_;
  Event miss_;
  bool wasDoubtful_ = false;
};

}  // namespace djc::reference::lockstep
