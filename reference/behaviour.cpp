// Runs DISM text in process, and puts a run into words.
#include "reference/behaviour.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/debug_info.h"
#include "runtime/engines/run.h"
#include "runtime/loader.h"

namespace djc::reference {
namespace {

Ending endingOf(dism::Status status) {
  switch (status) {
    case dism::Status::Halted: return Ending::Halted;
    case dism::Status::BadInput: return Ending::OutOfInput;
    case dism::Status::StepLimit: return Ending::TooLong;
    case dism::Status::OutputFailed: return Ending::Flooded;
    default: return Ending::Faulted;
  }
}

std::string describeNumbers(const std::vector<Word>& numbers, std::size_t focus) {
  constexpr std::size_t kShown = 10;
  if (numbers.empty()) return "nothing";
  const std::size_t first = focus < kShown ? 0 : std::min(focus, numbers.size()) - std::min(numbers.size(), kShown / 2);
  const std::size_t last = std::min(numbers.size(), first + kShown);
  std::string text = first == 0 ? "" : fmt::format("({} numbers) ", first);
  for (std::size_t index = first; index < last; ++index) {
    text += fmt::format("{}{}", index == first ? "" : " ", numbers[index]);
  }
  if (last < numbers.size()) text += fmt::format(" ({} more)", numbers.size() - last);
  return text;
}

}  // namespace

dism::BranchSet branchesOf(const Edition& edition) {
  return edition.branchesOnGreater ? dism::BranchSet::OnlyBgt : dism::BranchSet::OnlyBlt;
}

Simulation simulate(const Source& dism, const Edition& edition, std::string_view input, std::uint64_t maxSteps) {
  const dism::LoadResult loaded = dism::load(dism, branchesOf(edition));
  if (loaded.error) {
    const dism::Remark& remark = loaded.error->remarks.front();
    return {{.ending = Ending::Faulted,
             .fault = fmt::format("{}:{}: {}", dism.name(), dism.lineOf(remark.span.begin), remark.message)}};
  }
  return simulate(loaded.program, input, maxSteps);
}

Simulation simulate(const dism::Program& program, std::string_view input, std::uint64_t maxSteps) {
  dism::MemoryConsole console(input, kPrintLimit);
  const dism::Outcome outcome = dism::run(program, console, {.maxSteps = maxSteps});
  Behaviour behaviour{console.printed(), endingOf(outcome.status)};
  if (outcome.halted()) behaviour.haltCode = outcome.value;
  if (behaviour.ending == Ending::Faulted) behaviour.fault = dism::describe(outcome, program);
  return {std::move(behaviour), outcome.steps};
}

std::string describeEnding(const Behaviour& behaviour) {
  switch (behaviour.ending) {
    case Ending::Halted: return fmt::format("halts with code {}", behaviour.haltCode);
    case Ending::OutOfInput: return "asks for a number that the input does not have";
    case Ending::TooLong: return "reaches the step limit";
    case Ending::Flooded: return "reaches the output limit";
    case Ending::Faulted: break;
  }
  return fmt::format("faults: {}", behaviour.fault);
}

std::string describe(const Behaviour& behaviour, std::size_t focus) {
  return fmt::format("prints {}, then {}", describeNumbers(behaviour.printed, focus), describeEnding(behaviour));
}

bool isOutOfMemory(const Behaviour& behaviour) {
  return behaviour.ending == Ending::Halted && (behaviour.haltCode == static_cast<Word>(HaltCode::HeapFull) ||
                                                behaviour.haltCode == static_cast<Word>(HaltCode::StackFull));
}

std::size_t firstDifference(const Behaviour& one, const Behaviour& other) {
  return static_cast<std::size_t>(std::ranges::mismatch(one.printed, other.printed).in1 - one.printed.begin());
}

}  // namespace djc::reference
