// The results of a list of jobs, kept in memory that the workers share with the process that writes the report.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "grader/judge/judge.h"
#include "grader/reports/report.h"
#include "platform/process/workers.h"

namespace djc::grader {

class Ledger {
 public:
  enum class State : std::uint8_t {
    Waiting,
    Started,
    PutOff,    // It needs more than its slice of time.
    Troubled,  // The machine failed, so it has no result.
    Passed,
    Failed,
  };

  explicit Ledger(std::size_t count) : entries_(count), explanations_(count) {}

  State state(std::size_t job) const { return entries_[job].state; }
  bool isOpen(std::size_t job) const { return state(job) == State::Waiting || state(job) == State::PutOff; }

  // In a worker. `judge` gives nothing to put the job off. An exception is our failure and not the student's.
  void settle(std::size_t job, const std::function<std::optional<Verdict>()>& judge) const;
  void write(std::size_t job, State state, const Verdict& verdict) const;

  // Gives whether it was.
  bool reopenIfTroubled(std::size_t job) const;

  // `whyNotRun` is for a job that was never settled.
  Result read(std::size_t job, std::string_view whyNotRun) const;

 private:
  struct Entry {
    std::atomic<State> state;
    std::size_t explanationSize;
    std::uint64_t steps;
    double seconds;
    std::size_t symptomSize;
    std::array<char, 256> symptom;
  };

  SharedArray<Entry> entries_;
  SharedArray<std::array<char, 4096>> explanations_;
};

}  // namespace djc::grader
