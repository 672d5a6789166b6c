// An entry is marked as done last, so a worker that is killed at any moment never leaves half a result.
#include "grader/run/ledger.h"

#include "support/words.h"

namespace djc::grader {

void Ledger::settle(std::size_t index, const std::function<Verdict()>& judge) const {
  entries_[index].state = State::Started;
  try {
    const Verdict verdict = judge();
    if (verdict.fault == Fault::Stopped) return;
    write(index, {verdict.fault == Fault::None ? Status::Passed : Status::Failed, verdict.steps, verdict.explanation,
                  verdict.seconds, verdict.symptom});
  } catch (const std::exception& error) {
    write(index, {Status::NotRun, 0, error.what()});
  }
}

void Ledger::failIfUnfinished(std::size_t index) const {
  if (entries_[index].state == State::Started) write(index, {Status::Failed, 0, "the process that ran it was killed"});
}

Result Ledger::read(std::size_t index, const Stop& stop) const {
  const Entry& entry = entries_[index];
  if (entry.state != State::Done) return {Status::NotRun, 0, std::string(stop.reason())};
  return {entry.status, entry.steps, printableLines({explanations_[index].data(), entry.explanationSize}),
          entry.seconds, printable({entry.symptom.data(), entry.symptomSize})};
}

void Ledger::write(std::size_t index, const Result& result) const {
  Entry& entry = entries_[index];
  entry.status = result.status;
  entry.steps = result.steps;
  entry.explanationSize = result.explanation.copy(explanations_[index].data(), explanations_[index].size());
  entry.seconds = result.seconds;
  entry.symptomSize = result.symptom.copy(entry.symptom.data(), entry.symptom.size());
  entry.state = State::Done;
}

}  // namespace djc::grader
