// The replay runs at full speed, keeping a recent copy of its state. Once it knows at which step the run ends, it
// goes back to the copy, runs to just before that step, and watches the rest one step at a time.
#include "runtime/engines/replay.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "runtime/engines/runner.h"

namespace djc::dism {
namespace {

constexpr std::uint64_t kStepsBetweenCopies = std::uint64_t{1} << 26;
constexpr std::uint64_t kWatchedSteps = 4096;

struct State {
  explicit State(std::span<const Word> numbers) : console(numbers) {}

  Machine machine{};
  CallStack stack;
  RecordedConsole console;
};

}  // namespace

Replay replay(const Program& program, std::span<const Word> numbersRead, RunOptions options,
              std::span<const Link> links) {
  const auto state = std::make_unique<State>(numbersRead);
  options.countSteps = true;
  Runner runner(program, options, {links, &state->stack});
  const auto runTo = [&](std::uint64_t lastStep) { return runner.run(state->machine, state->console, lastStep); };

  // The end may come just after a copy is made, so it is the one before that is used.
  std::unique_ptr<State> older;
  std::unique_ptr<State> newer;
  Replay result;
  while (true) {
    result.outcome = runTo(std::min(options.maxSteps, state->machine.steps + kStepsBetweenCopies));
    if (result.outcome.status != Status::StepLimit || result.outcome.steps == options.maxSteps) break;
    older = std::exchange(newer, std::make_unique<State>(*state));
  }
  result.calls.assign(state->stack.calls().begin(), state->stack.calls().end());

  *state = older ? *older : *std::make_unique<State>(numbersRead);
  runTo(result.outcome.steps - std::min(result.outcome.steps, kWatchedSteps));
  runObserved(runner.code(), state->machine, state->console, result.outcome.steps, [&](Word address) {
    const Operation& operation = runner.code()[address];
    if (isTaken(operation.kind, operation, state->machine.registers)) {
      result.lastJumps.push_back({address, state->machine.pc});
    }
  });
  return result;
}

}  // namespace djc::dism
