// The results of a list of jobs, kept in memory that the workers share with the process that writes the report.
#pragma once

#include <array>
#include <atomic>
#include <functional>

#include "grader/judge/judge.h"
#include "grader/reports/report.h"
#include "platform/process/workers.h"

namespace djc::grader {

class Ledger {
 public:
  explicit Ledger(std::size_t count) : entries_(count), explanations_(count) {}

  bool isWaiting(std::size_t index) const { return entries_[index].state == State::Waiting; }
  bool hasPassed(std::size_t index) const {
    return entries_[index].state == State::Done && entries_[index].status == Status::Passed;
  }

  // In a worker. An exception is our failure and not the student's, as when the disk is full.
  void settle(std::size_t index, const std::function<Verdict()>& judge) const;
  // Call this when the workers have ended without being asked to stop.
  void failIfUnfinished(std::size_t index) const;
  Result read(std::size_t index, const Stop& stop) const;

 private:
  enum class State : std::uint8_t { Waiting, Started, Done };
  struct Entry {
    std::atomic<State> state;
    Status status;
    std::size_t explanationSize;
    std::uint64_t steps;
    double seconds;
    std::size_t symptomSize;
    std::array<char, 256> symptom;
  };

  void write(std::size_t index, const Result& result) const;

  SharedArray<Entry> entries_;
  SharedArray<std::array<char, 4096>> explanations_;
};

}  // namespace djc::grader
