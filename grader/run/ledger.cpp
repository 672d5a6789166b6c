// An entry's state is written last, so a worker that is killed at any moment never leaves half a result.
#include "grader/run/ledger.h"

#include <fmt/format.h>

#include "support/words.h"

namespace djc::grader {

void Ledger::settle(std::size_t job, const std::function<std::optional<Verdict>()>& judge) const {
  entries_[job].state = State::Started;
  try {
    const std::optional<Verdict> verdict = judge();
    if (!verdict) return write(job, State::PutOff, {});
    if (verdict->fault == Fault::Stopped) return;
    write(job, verdict->fault == Fault::None ? State::Passed : State::Failed, *verdict);
  } catch (const std::exception& error) {
    write(job, State::Troubled, {.explanation = error.what()});
  }
}

void Ledger::write(std::size_t job, State state, const Verdict& verdict) const {
  Entry& entry = entries_[job];
  entry.steps = verdict.steps;
  entry.explanationSize = verdict.explanation.copy(explanations_[job].data(), explanations_[job].size());
  entry.seconds = verdict.seconds;
  entry.symptomSize = verdict.symptom.copy(entry.symptom.data(), entry.symptom.size());
  entry.state = state;
}

bool Ledger::reopenIfTroubled(std::size_t job) const {
  State troubled = State::Troubled;
  return entries_[job].state.compare_exchange_strong(troubled, State::Waiting);
}

Result Ledger::read(std::size_t job, std::string_view whyNotRun) const {
  const Entry& entry = entries_[job];
  const std::string_view explanation(explanations_[job].data(), entry.explanationSize);
  switch (entry.state.load()) {
    case State::Waiting:
    case State::Started: return {Status::NotRun, 0, std::string(whyNotRun)};
    case State::PutOff:
      return {Status::NotRun, 0, fmt::format("{}; it was slow, and had been left until last", whyNotRun)};
    case State::Troubled: return {Status::NotRun, 0, printable(explanation)};
    case State::Passed:
    case State::Failed: break;
  }
  return {entry.state == State::Passed ? Status::Passed : Status::Failed, entry.steps, printableLines(explanation),
          entry.seconds, printable({entry.symptom.data(), entry.symptomSize})};
}

}  // namespace djc::grader
