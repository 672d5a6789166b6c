// Connects a program to the process's streams. A run records only its input; all else comes from a replay, and only
// if it failed.
#include "commands/djc/launch.h"

#include <span>
#include <vector>

#include "debugger/reports/backtrace.h"
#include "debugger/reports/memory_use.h"
#include "debugger/reports/source_profile.h"
#include "platform/messages.h"
#include "platform/standard_streams.h"
#include "runtime/engines/runner.h"

namespace djc {
namespace {

// A run that has ended, and what running it again can tell.
class Inquest {
 public:
  Inquest(const Subject& subject, const dism::RunOptions& options, const dism::Outcome& outcome,
          const dism::Machine& machine, std::optional<std::span<const dism::Word>> numbersRead)
      : subject_(subject), options_(options), outcome_(outcome), machine_(machine), numbersRead_(numbersRead) {
    if (exitStatusOf(outcome) == 0 || !numbersRead) return;
    active_ = activeAddresses(subject, dism::replay(subject.compiled.program, *numbersRead, options, subject.links()));
    if (isOutOfMemory(outcome)) memory_ = measureMemory(subject, *numbersRead, options);
  }

  // As `activeAddresses` gives them, if the run failed.
  std::span<const dism::Word> active() const { return active_; }

  std::string reportFailure() const {
    const std::string cause = explainFailure(outcome_, subject_.compiled.program, machine_, memory_);
    return djc::reportFailure(subject_, active_, cause, wantsColour()) + (memory_ ? reportMemoryInUse(*memory_) : "");
  }

  dism::PeakMemory peakMemory() const {
    if (memory_) return memory_->peak;
    if (const std::optional<dism::PeakMemory> peak = peakMemoryLeftIn(subject_, machine_)) return *peak;
    return numbersRead_ ? measureMemory(subject_, *numbersRead_, options_).peak : dism::peakMemoryOf(machine_);
  }

 private:
  const Subject& subject_;
  dism::RunOptions options_;
  dism::Outcome outcome_;
  const dism::Machine& machine_;
  std::optional<std::span<const dism::Word>> numbersRead_;
  std::vector<dism::Word> active_;
  std::optional<MemoryUse> memory_;  // Only if it ran out.
};

}  // namespace

int runProgram(const Subject& subject, const RunRequest& request) {
  const dism::Program& program = subject.compiled.program;
  const dism::RunOptions options{.maxSteps = request.maxSteps, .countSteps = request.stats || request.profile};
  dism::StandardStreams streams;
  dism::StreamConsole console(streams.in(), streams.out(), streams.promptsForPeople());
  const dism::MachinePointer machine = dism::makeMachine();
  dism::StepCounts counts(request.profile ? program.code.size() : 0);
  const dism::Outcome outcome =
      dism::Runner(program, options, {.counts = counts}).run(*machine, console, options.maxSteps);
  streams.flush();

  const Inquest inquest(subject, options, outcome, *machine, console.numbersRead());
  if (exitStatusOf(outcome) != 0) streams.err().write(inquest.reportFailure());
  if (request.profile) streams.err().write(reportProfile(subject, counts, inquest.active()));
  if (request.stats) {
    streams.err().write(
        reportStatistics(program, outcome, inquest.peakMemory(), "for statics and the heap", "for the stack"));
  }
  return exitStatusOf(outcome);
}

}  // namespace djc
