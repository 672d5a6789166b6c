// A run starts in the interpreter, and is compiled once it has spent about as long there as compiling takes. So no
// run takes much more than twice as long as it would with the better engine for it.
#include "runtime/engines/runner.h"

#include <algorithm>

namespace djc::dism {
namespace {

std::uint64_t stepsBeforeCompiling(Engine engine, const Code& code) {
  if (engine == Engine::Auto) return Jit::costInSteps(code);
  return engine == Engine::Jit ? 0 : kNoStepLimit;
}

Code withTraps(Code code, std::span<const Word> traps) {
  for (const Word address : traps) {
    if (address >= code.size()) continue;
    code[address] = {.kind = Kind::Fault, .immediate = static_cast<Word>(Status::StepLimit)};
  }
  return code;
}

}  // namespace

Runner::Runner(const Program& program, const RunOptions& options, const Tracking& tracking, std::span<const Word> traps)
    : program_(program),
      code_(withTraps(decode(program), traps)),
      countsSteps_(options.countSteps || options.maxSteps != kNoStepLimit),
      tracking_(tracking),
      interpreter_(code_, tracking),
      compileAtStep_(stepsBeforeCompiling(options.engine, code_)) {}

void Runner::runFast(Machine& machine, std::uint64_t fuel) {
  if (!jit_ && machine.steps >= compileAtStep_) {
    jit_ = std::make_unique<Jit>(program_, code_, TranslationOptions{countsSteps_, tracking_}, machine);
    compileAtStep_ = kNoStepLimit;
  }
  if (jit_ && jit_->isUsable()) {
    jit_->run(machine, fuel);
  } else if (tracking_.counts.empty()) {
    interpreter_.run(machine, std::min(fuel, compileAtStep_ - machine.steps));
  }
}

Outcome Runner::run(Machine& machine, Console& console, std::uint64_t lastStep) {
  Status status = Status::Running;
  while (status == Status::Running) {
    runFast(machine, lastStep - machine.steps);
    status = machine.steps < lastStep ? stepTracked(code_, machine, console, tracking_) : Status::StepLimit;
  }
  if (jit_) jit_->reportCounts();
  Outcome outcome = outcomeOf(status, code_, machine);
  if (!countsSteps_) outcome.steps = 0;
  return outcome;
}

Outcome run(const Program& program, Console& console, const RunOptions& options) {
  return Runner(program, options).run(*makeMachine(), console, options.maxSteps);
}

}  // namespace djc::dism
