// Moves along a timeline, forward or back, until a breakpoint, a watchpoint or a goal says to stop.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "debugger/timeline.h"

namespace djc::dism {

// How to show a word, where it is more than a number.
using Format = std::function<std::string(Word)>;

struct Breakpoint {
  Word number = 0;
  std::string description;
  Word address = 0;
  // Only for a watchpoint, which stops when the value changes:
  std::optional<Place> watched;
  Format format;
  std::size_t depth = 0;  // The place means something only while at least this many calls are in progress.
};

struct Stop {
  enum class Reason : std::uint8_t { Goal, Breakpoint, Watchpoint, LeftScope, Ended, Beginning, Interrupted };
  Reason reason = Reason::Goal;
  const Breakpoint* breakpoint = nullptr;
  Status status = Status::Running;  // For Ended.
  // For Watchpoint: the instruction that made the change, and the values in the order of the program's time.
  std::optional<Word> writer;  // None if it was the user.
  Word oldValue = 0;
  Word newValue = 0;
};

struct Goal {
  std::function<bool()> isReached;  // Asked after each step, if there is one.
  // It need not be asked while more calls than this are in progress. Each must return to just after its jump.
  std::size_t deepest = SIZE_MAX;
};

class Execution {
 public:
  Execution(Timeline& timeline, std::uint64_t maxSteps, std::function<bool()> wasInterrupted)
      : timeline_(timeline), maxSteps_(maxSteps), wasInterrupted_(std::move(wasInterrupted)) {}

  std::vector<Breakpoint>& breakpoints() { return breakpoints_; }
  const Breakpoint* breakpointHere() const;

  // Takes at least one step. A watchpoint stops after the instruction that changes it.
  Stop goForward(const Goal& goal = {});
  // Goes to the latest earlier stop, not before step `earliest`. A watchpoint stops before the instruction that
  // changed it. The goal is asked out of order, so it must depend only on the state.
  Stop goBack(const Goal& goal = {}, std::uint64_t earliest = 0);

 private:
  struct Watch {
    const Breakpoint* breakpoint;
    Word value;
  };

  void prepare();
  void hurryIfPossible(const Goal& goal, std::uint64_t limit);
  std::optional<Stop> stepAndWatch();
  std::optional<Stop> stopHere(const Goal& goal) const;
  bool isInterrupted();
  std::optional<std::pair<std::uint64_t, Stop>> findLastStop(const Goal& goal, std::uint64_t end);

  Timeline& timeline_;
  std::uint64_t maxSteps_;
  std::function<bool()> wasInterrupted_;
  std::vector<Breakpoint> breakpoints_;
  std::vector<Word> traps_;
  std::vector<Watch> watches_;
  std::uint64_t nextPoll_ = 0;
  std::uint64_t nextHurry_ = 0;
};

}  // namespace djc::dism
