// What the follower knows: the values that the DJ program has, and where and when the DISM put each of them.
//
// Much that looks odd does no harm, so nothing is blamed when it is seen. It is only noted here, and the diagnosis
// looks it up if the run later goes wrong in a way that it explains.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "reference/explain/matcher.h"

namespace djc::reference::lockstep {

// What the code has to do between one expression's checkpoint and the next expression's first push.
struct Passage {
  enum class Kind : std::uint8_t {
    None,
    Entry,      // Dispatch, and run a prologue. At first, set up the machine for `main`.
    Statement,  // Pop the value of `expr`.
    Part,       // Go from one part of `expr` to another, popping a value and perhaps testing it.
  };
  Kind kind = Kind::None;
  ast::ExprId expr{};
  MethodId method{};  // The one that is entered.
};

// The stack pointer is not where it should be.
struct Drift {
  Passage passage;     // If there is none, `expr` left its value at the wrong address.
  ast::ExprId expr{};  // The construct to blame.
  ast::ExprId top{};   // The one whose value was on top when the drift was seen.
  Word expected = 0;   // The addresses of the top word.
  Word found = 0;
  Word value = 0;
  Steps steps;
  std::uint64_t seenAt = 0;
};

// A variable, a field or `this`. An object's value is the address that the DISM gave it.
struct Place {
  enum class State : std::uint8_t { Initial, Stored, NeverStored };
  Word value = 0;
  Word home = 0;     // Its word in the course's layout.
  Word address = 0;  // The word in which the DISM last put it.
  State state = State::Initial;
  Stretch since;               // The code that did so, or should have.
  std::optional<Drift> drift;  // Between the operands of that code.
};

struct Object {
  ClassId classId{};
  Word address = 0;
  Word header = 0;             // What that word held at first.
  std::size_t firstField = 0;  // In Ledger::fields.
  Stretch birth;
};

// A value that waits on the stack.
struct Operand {
  ast::ExprId expr{};
  Word value = 0;
  Word address = 0;
  std::uint64_t since = 0;
};

struct Frame {
  MethodId method{};
  ast::ExprId call{};
  Word base = 0;                  // The address of its first word.
  Word lowest = 0;                // The address of its last.
  Word pointer = 0;               // What FP should be.
  std::size_t firstVariable = 0;  // In Ledger::variables.
  std::size_t firstOperand = 0;   // In Ledger::operands.
  Place self;
  Word returnAddress = 0;
  Stretch opening;                  // The code that pushed that.
  bool returnsOddly = false;        // It is not the address after the call's jump.
  std::optional<Drift> earlyDrift;  // Before the receiver was pushed, and so perhaps after the return address.
  std::optional<Drift> drift;       // Between the receiver and the arguments.
  std::optional<Stretch> entry;     // From the last argument to the first checkpoint of the body.
};

// A register has held the wrong value since some stretch.
struct Damage {
  Stretch since;
  Word expected = 0;
  Word found = 0;
  std::optional<Drift> drift;    // In the method whose epilogue did the damage.
  std::optional<Stretch> saver;  // The code that gave that epilogue a wrong word to restore.
  Word savedAt = 0;
};

struct Ledger {
  std::vector<Place> variables;
  std::vector<Place> statics;
  std::vector<Place> fields;
  std::unordered_map<Word, Object> objects;  // By address.
  std::vector<Frame> frames;
  std::vector<Operand> operands;
  WordTable<Stretch> writers;  // For each word, what last wrote it.

  std::vector<ast::ExprId> open;   // The expressions that have begun and not ended, outermost first.
  std::size_t firstUnstarted = 0;  // Those from here on have met no checkpoint yet.
  std::vector<bool> kindsFinished = std::vector<bool>(2 * std::variant_size_v<decltype(ast::Expr::node)>);
  Passage passage;
  LastValue last;
  std::uint64_t trustedStep = 0;  // That of the last checkpoint that was surely no coincidence.

  std::optional<Drift> drift;    // The latest that no enclosing expression has made up for.
  std::optional<Drift> overrun;  // The first that left SP above a word that is still needed.
  std::unordered_map<std::uint32_t, std::pair<Drift, std::int64_t>> leaks;  // By construct, with the words in all.
  std::optional<Damage> zero;
  std::optional<Damage> framePointer;
  std::optional<Damage> heapPointer;
  std::optional<std::pair<Object, Object>> overlap;  // The first object with too little room, after the one below it.
  std::optional<Stretch> collision;                  // When the stack and the heap first met.
  std::optional<Frame> oddReturn;   // The last checkpoint was a return from this frame, which returns oddly.
  bool numbersDifferently = false;  // A call has worked with other class and method numbers than the course's.
  bool hasFieldsAbove = false;  // A field has been stored just above its object's address, so `overlap` means nothing.
};

// The drift that has come between the top `count` operands, or between the only one and the frame.
inline std::optional<Drift> driftUnder(const Ledger& ledger, std::size_t count) {
  if (!ledger.drift || count == 0) return std::nullopt;
  const Frame& frame = ledger.frames.back();
  const std::uint64_t since =
      count > 1 ? ledger.operands[ledger.operands.size() - count].since : frame.entry->steps.begin;
  return ledger.drift->seenAt > since ? ledger.drift : std::nullopt;
}

// Tells the kinds of expression apart, and `o.x` from `x`.
inline std::size_t kindOf(const CheckedProgram& program, ast::ExprId id) {
  return 2 * program.tree[id].node.index() + (std::holds_alternative<FieldId>(program.bindings[id]) ? 1 : 0);
}

}  // namespace djc::reference::lockstep
