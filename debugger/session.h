// A debugging session: one run of a target, which can be moved forward and back, looked at and changed.
//
// It is driven by calls and answers with data. It never prints and never waits, so the command line, an editor and a
// web page can all be its clients. A client begins a move, and runs it in slices until it stops:
//
//     session.begin(Move::Next);
//     std::optional<Stop> stop;
//     while (!(stop = session.run())) { /* show session.takePrinted(), and see whether the user wants to interrupt */ }
//
// Needing input is one reason to stop. After `addInput`, `run` goes on with the same move.
// A request that cannot be carried out throws Refusal, and changes nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/motion/execution.h"
#include "debugger/motion/goals.h"
#include "debugger/motion/program_streams.h"
#include "debugger/reports/memory_use.h"
#include "debugger/target.h"
#include "debugger/values/describer.h"

namespace djc::debugger {

// They have gdb's meanings. Those from Step on need a DJ source.
enum class Move : std::uint8_t {
  Continue,
  StepInstruction,
  NextInstruction,
  Until,
  ReverseContinue,
  ReverseStepInstruction,
  Step,
  Next,
  ReverseStep,
  ReverseNext,
};

class Session {
 public:
  // A few hundredths of a second, at the slowest.
  static constexpr std::uint64_t kSlice = std::uint64_t{1} << 20;

  // It refers to the target, and starts before the first instruction. For a profile, `counts` has an element
  // for each instruction.
  explicit Session(Target& target, const dism::RunOptions& options = {}, std::span<std::uint64_t> counts = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  // ---- Moving ----

  // Goes back to a fresh machine. With `input`, no stop asks for more, unless that is wanted.
  void restart(const std::optional<std::string>& input, bool asksForMore = false);
  // The move is made `count` times, or until it stops for another reason than its goal.
  void begin(Move move, Word count = 1);
  // Continue, except that a breakpoint on the very first instruction stops it. It is for just after `restart`.
  void beginRun();
  // To a location, as `addBreakpoint` takes it.
  void beginUntil(std::string_view location);
  // Until the call of this frame returns.
  void beginFinish(std::size_t frame);
  // To the state after this many instructions, earlier or later, past any breakpoint.
  void beginGoingTo(std::uint64_t step);
  // Goes on with the move for about this many steps. Nothing if it has not stopped yet; until it does, the machine may
  // be anywhere, and is not worth looking at.
  std::optional<Stop> run(std::uint64_t steps = kSlice);
  // Ends the move where it has got to.
  Stop interrupt();

  // ---- Input and output ----

  // The numbers that the program does not read at once wait for it.
  void addInput(std::string_view text);
  // Answers Stop::Reason::NeedsInput with "there is none", so the `rdn` is a fault.
  void refuseInput() { streams_.refuse(); }
  // The numbers printed since this was last called. Going over the same steps again prints nothing twice.
  std::vector<Word> takePrinted() { return streams_.takePrinted(); }

  // ---- Breakpoints ----

  // The location is a line, FILE:LINE, a label, a method, or `*` and an address. A condition may be empty.
  Breakpoint& addBreakpoint(std::string_view location, std::string_view condition = {});
  // A value that is kept nowhere, such as a number, is taken for an address.
  Breakpoint& addWatchpoint(std::string_view expression, std::size_t frame, std::string_view condition = {});
  // For a value that is already known to have a place. `text` is its name.
  Breakpoint& addWatchpoint(std::string text, const Value& watched, std::string_view condition = {});
  void setCondition(Breakpoint& breakpoint, std::string_view condition) const;
  void deleteBreakpoint(Word number);
  // Null if there is none.
  Breakpoint* findBreakpoint(Word number);
  const std::vector<std::shared_ptr<Breakpoint>>& breakpoints() const { return execution_.breakpoints(); }

  // ---- Looking and changing ----

  const Target& target() const { return target_; }
  const dism::Machine& machine() const { return timeline_.machine(); }
  // The latest step that the run has reached, and how many numbers it has printed by the present one.
  std::uint64_t furthestStep() const { return timeline_.furthest(); }
  std::uint64_t numbersPrinted() const { return timeline_.numbersPrinted(); }
  // The jumps that made the calls in progress, outermost first. They are known only in djc's own code.
  std::span<const Word> calls() const { return timeline_.calls(); }
  // The frames and the objects. It needs a DJ source.
  MemoryView memory() const;
  Describer describer() const;
  // Nothing for foreign code that is not known yet.
  std::optional<Word> locate(std::string_view location) const;
  // Names mean the variables of that frame; 0 is the innermost.
  Value evaluate(std::string_view expression, std::size_t frame = 0) const;
  // Changes the present, and so forgets the future.
  void assign(Place place, Word word);
  // The jumps that led here, oldest first.
  std::vector<dism::Jump> lastJumps() { return timeline_.lastJumps(); }
  // What filled memory, if djc's own code has run out of it with no `assign` on the way.
  std::optional<MemoryUse> measureMemory(const dism::Outcome& outcome) const;

 private:
  // The move that is under way.
  struct Plan {
    std::function<void()> beginOnce;
    Word timesLeft = 1;
    std::optional<Stop> stop;           // If it is known before anything runs.
    std::function<void(Stop&)> finish;  // Adds what only this move knows.
    bool followsLines = false;
    std::uint64_t firstStep = 0;
  };

  void start(Plan plan);
  void beginOnce(Move move, Word count);
  bool hasDeparted() const;
  Goal untilDeparture(Goal goal) const;
  Stop conclude(Stop stop);
  bool goBackToFailedCheck();
  void learn();
  bool holds(const Expression& condition) const;
  Value evaluate(const Expression& expression, std::size_t frame) const;
  Breakpoint& add(Breakpoint breakpoint, std::string_view condition);

  Target& target_;
  dism::RunOptions options_;
  ProgramStreams streams_;
  dism::Timeline timeline_;
  Execution execution_;
  Goals goals_;
  std::optional<Plan> plan_;
  bool wasAssigned_ = false;
  Word lastBreakpointNumber_ = 0;
};

}  // namespace djc::debugger
