// What the follower's rules are written with: ways to expect something of the DISM, and to end the pass if it fails.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "codegen/debug_info.h"
#include "reference/explain/follower.h"

namespace djc::reference::lockstep {

// What becomes of a value. One that is only tested may be any true value, and one that is discarded may be anything.
enum class Use : std::uint8_t { Value, Test, Discard };

// An expression that has begun.
struct Open {
  ast::ExprId id{};
  Use use = Use::Value;
  Word base = 0;  // Where its value belongs.
};

class Pursuit {
 public:
  Pursuit(const Comparison& comparison, const Guess& guess, CheckpointObserver observer);

 protected:
  using Kind = Goal::Kind;

  // ---- Checkpoints (pursuit.cpp). Each gives what the expression has left on the stack. ----

  LastValue leaf(Kind kind, const Open& open, Word value, const Place* place = nullptr);
  // The top `operands` words are replaced by the value.
  LastValue result(const Open& open, Word value, std::size_t operands, const Place* place = nullptr);
  // For an expression whose value may be on the stack already, as that of its last operand.
  LastValue passOn(const Open& open, Word value, std::size_t operands = 1);
  // The same after a store or a print. The code for those may take the value off the stack, and has yet to put it back.
  LastValue passOnAfterEffect(const Open& open, Word value, std::size_t operands = 1);
  LastValue print(const Open& open, Word operand);
  LastValue halt(ast::ExprId id, HaltCode code);
  void pop(Passage passage);

  // ---- Guesses (pursuit.cpp) ----

  Word habit(Habit habit);
  bool isWrongTurn(Turn turn, bool test);
  void noteSideEffect();
  bool hasGoneFarEnough();
  void stop(bool keptUp);

  // Follows operands that a right compiler would not run, or not in this order.
  void takeLiberty(const Open& open, const auto& followOperands) {
    const std::optional<Stretch> outer = std::exchange(liberty_, Stretch{.expr = open.id});
    followOperands();
    liberty_ = outer;
  }

  // ---- Objects and frames (bookkeeping.cpp) ----

  static Place placeAt(Word address, Word value = 0, const Stretch& since = {});
  // A walk that has entered the wrong method may have any number where it expects an object. That counts as null.
  bool isInstance(Word address, ClassId wanted) const;
  // Nothing for a field of null.
  Place* placeOf(const Open& open, Word object);
  void allocate(const Open& open, Word address);
  // A store that is missing or misplaced does no harm until the place is read.
  void store(const Open& open, Place& place, Word value, std::size_t operands);
  Frame frameOfCall(const Open& open, MethodId method, const Stretch& receiverStretch, std::size_t argumentCount);
  // The arguments are the top operands.
  void enter(Frame frame, std::size_t argumentCount);
  LastValue leave(const Open& open);

  const Comparison& comparison_;
  const CheckedProgram& program_;
  const SymbolTables& symbols_;
  Tracker tracker_;
  Ledger& ledger_;
  bool stopped_ = false;
  Pass pass_;

 private:
  static constexpr std::size_t kTurnsKept = 4;

  LastValue reach(Goal goal, std::size_t operands, const Place* place);
  bool allowsJunk(const Goal& goal);
  LastValue lose(const Goal& goal, std::size_t operands, const Place* place = nullptr);
  // The code that takes a turn, or a liberty, ends at the next checkpoint.
  void noteCheckpoint();

  const Guess& guess_;
  Object newest_;                // At first it has only an address, that of the word below the heap.
  Word framePointerOffset_ = 0;  // From the start of a frame.
  IdVector<MethodId, bool> hasEntered_;
  std::array<Turn, kTurnsKept> turns_;
  std::uint64_t turnCount_ = 0;
  std::optional<Stretch> liberty_;         // The innermost that is being taken.
  std::optional<Stretch> harmfulLiberty_;  // The last in which there was a side effect.
};

}  // namespace djc::reference::lockstep
