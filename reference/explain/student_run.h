// The student's DISM, run from one event to the next. It can go back to a mark, so that a match can be tried and given
// up.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "codegen/course/layout.h"
#include "reference/explain/word_table.h"
#include "runtime/engines/machine.h"

namespace djc::reference::lockstep {

using dism::Word;

struct Event {
  enum class Kind : std::uint8_t {
    Top,    // The top of the stack is a word that was written since the mark.
    Store,  // Only when asked for.
    Jump,   // Only when asked for: a `jmp` to `address`.
    Pop,    // Only when asked for: SP has gone up, to a word from before the mark.
    Read,
    Print,
    Halt,
    Fault,
    Stall,  // So many steps passed with none of these that the code must be in a loop.
  };
  Kind kind = Kind::Stall;
  bool isPush = false;     // For Top: SP has gone down since the last such event.
  bool isInPlace = false;  // For Top: SP has not moved since the last such event.
  Word address = 0;
  Word value = 0;
  std::uint64_t step = 0;  // The steps made, with this event's own.
};

// One instruction as it ran.
struct Executed {
  Word pc = 0;
  dism::Operation operation;
  Word address = 0;       // For a load or a store.
  Word value = 0;         // What was loaded or stored.
  Word stackPointer = 0;  // Before it ran.
};

class StudentRun {
 public:
  struct Change {
    Word address;
    Word oldValue;
    std::uint64_t oldStep;
  };

  // It refers to both.
  StudentRun(const dism::Code& code, const std::vector<Word>& input);

  // Runs to the next event. Stores, jumps or pops are events too if `also` names them.
  Event advance(Event::Kind also = Event::Kind::Top);

  void mark();
  // Goes back to the mark, and from there forward until `step` steps have been made.
  void goTo(std::uint64_t step);
  // The same, noting what runs on the way.
  std::vector<Executed> traceTo(std::uint64_t step);
  // The same, giving whether the word at `address` is read on the way.
  bool loadsBefore(std::uint64_t step, Word address);

  const dism::Machine& machine() const { return *machine_; }
  std::uint64_t steps() const { return machine_->steps; }
  Word registerValue(Word number) const { return machine_->registers[number]; }
  Word stackPointer() const { return registerValue(course::kStackRegister); }
  // 0 outside memory.
  Word word(Word address) const { return address < dism::kMemorySize ? machine_->memory[address] : 0; }
  bool isFresh(Word address) const { return writtenAt_.at(address) > mark_.steps; }
  bool hasJumpedFrom(Word pc) const { return pc < jumpedAt_.size() && jumpedAt_[pc] > mark_.steps; }
  // Since the mark, SP went down to a word that was not written, and then moved again.
  bool hasPushedNothing() const { return hasPushedNothing_; }
  Event top() const { return {Event::Kind::Top, false, false, stackPointer() + 1, word(stackPointer() + 1), steps()}; }

  std::uint64_t markedStep() const { return mark_.steps; }
  Word markedRegister(Word number) const { return mark_.registers[number]; }
  const std::vector<Change>& changesSinceMark() const { return changes_; }
  // After a Fault event.
  dism::Outcome fault() const { return dism::outcomeOf(status_, code_, *machine_); }

 private:
  struct Numbers final : dism::Console {
    explicit Numbers(const std::vector<Word>& numbers) : all(numbers) {}
    std::optional<Word> read() override { return next < all.size() ? std::optional(all[next++]) : std::nullopt; }
    bool print(Word /*number*/) override { return true; }

    const std::vector<Word>& all;
    std::size_t next = 0;
  };

  struct Mark {
    dism::Registers registers{};
    Word pc = 0;
    std::uint64_t steps = 0;
    std::size_t numbersRead = 0;
  };

  bool step();
  void runQuietly();
  void rewind();

  const dism::Code& code_;
  Numbers input_;
  dism::MachinePointer machine_ = dism::makeMachine();
  dism::Status status_ = dism::Status::Running;
  WordTable<std::uint64_t> writtenAt_;   // For each word, the step that last wrote it.
  std::vector<std::uint64_t> jumpedAt_;  // For each `jmp`, the step that last ran it.
  Mark mark_;
  std::vector<Change> changes_;
  bool hasMoved_ = false;  // SP, since the last Top event.
  bool hasMovedDown_ = false;
  bool hasPushedNothing_ = false;
};

// As many numbers as `rdn` could read from the text.
std::vector<Word> numbersIn(std::string_view input);

}  // namespace djc::reference::lockstep
