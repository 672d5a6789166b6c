// A run that can go backwards.
//
// A run is deterministic, so an earlier state is an earlier checkpoint run forward again, with the input and the
// user's edits that were recorded the first time. When the checkpoints grow too many, every other one is dropped,
// so memory stays bounded however long the run is.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/engines/replay.h"
#include "runtime/engines/runner.h"

namespace djc::dism {

// Something in the machine that holds a word.
struct Place {
  enum class Kind : std::uint8_t { Register, Memory, Pc };
  Kind kind = Kind::Pc;
  Word index = 0;

  bool operator==(const Place&) const = default;

  template <typename AnyMachine>
  auto& in(AnyMachine& machine) const {
    if (kind == Kind::Register) return machine.registers[index];
    return kind == Kind::Memory ? machine.memory[index] : machine.pc;
  }
};

class Timeline final : private Console {
 public:
  // `live` is asked only for what has not happened before: nothing is read or printed twice.
  // `counts` is as Tracking::counts. Only `forward` and `hurry` add to them.
  Timeline(const Program& program, Engine engine, std::vector<Link> links, Console& live,
           std::span<std::uint64_t> counts = {});

  const Machine& machine() const { return *machine_; }
  const Code& code() const { return code_; }
  std::uint64_t now() const { return machine_->steps; }
  // The latest step that has been reached.
  std::uint64_t furthest() const { return std::max(furthestLeft_, now()); }
  // How many numbers the program has printed by now.
  std::uint64_t numbersPrinted() const { return numbersPrinted_; }
  std::span<const Word> calls() const { return stack_->calls(); }
  std::size_t checkpointCount() const { return checkpoints_.size(); }

  // Starts afresh, with nothing remembered.
  void restart();
  // One step. A halt, like a fault, changes nothing, so the state can still be examined and repaired.
  Status forward();
  // Goes forward at full speed toward step `limit`. It may stop sooner, and does stop before an address in `traps`.
  void hurry(std::uint64_t limit, const std::vector<Word>& traps);
  // The same, unless a word at one of these addresses is written on the way. Then it stays, and gives false.
  bool hurryPast(std::span<const Word> addresses, std::uint64_t limit, const std::vector<Word>& traps);
  // Goes to an earlier step, or one that was reached before.
  void seek(std::uint64_t step);
  // The step of the last checkpoint before `step`, which must not be 0. Seeking to it is quick.
  std::uint64_t checkpointBefore(std::uint64_t step) const;
  // Those taken in the last few thousand steps, oldest first. It takes the steps again to find them.
  std::vector<Jump> lastJumps();
  // Changes the present, and so forgets the future.
  void edit(Place place, Word value);
  bool wasJustEdited(Place place) const;

 private:
  struct Checkpoint {
    Machine machine;
    std::vector<Word> calls;
    std::size_t numbersUsed;
    std::uint64_t numbersPrinted;
  };
  struct Edit {
    std::uint64_t step;
    Place place;
    Word value;
  };

  std::optional<Word> read() override;
  bool print(Word number) override;

  std::unique_ptr<Checkpoint> capture() const;
  void restore(const Checkpoint& checkpoint);
  void runTo(std::uint64_t step);
  void arrive();

  const Program& program_;
  Code code_;
  Engine engine_;
  std::vector<Link> links_;
  Console& live_;
  MachinePointer machine_ = makeMachine();
  std::unique_ptr<CallStack> stack_ = std::make_unique<CallStack>();
  Tracking tracking_;

  std::vector<Word> numbers_;  // All that have been read.
  std::size_t numbersUsed_ = 0;
  std::uint64_t numbersPrinted_ = 0;
  std::uint64_t firstUnprintedStep_ = 0;
  std::uint64_t furthestLeft_ = 0;  // The latest step that a seek has left.
  std::vector<Edit> edits_;         // In order of step. The state at a step includes its edits.

  std::vector<std::unique_ptr<Checkpoint>> checkpoints_;  // Number n is at step n * interval_.
  std::uint64_t interval_ = 0;
  std::unique_ptr<Checkpoint> nearby_;  // Shortly before the last seek, as the next is likely to be close.
  std::uint64_t nextEvent_ = 0;         // The next step at which there is an edit or a checkpoint.

  std::optional<Runner> plainRunner_;
  std::optional<Runner> trappingRunner_;
  std::vector<Word> traps_;
};

}  // namespace djc::dism
