// Moves along a timeline, forward or back, until a breakpoint, a watchpoint or a goal says to stop. A move is begun,
// and then run in slices, so that it never holds up its caller for long.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "debugger/motion/breakpoint.h"
#include "debugger/motion/timeline.h"

namespace djc::debugger {

struct Goal {
  // Asked after each step, if there is one. Going back it is asked out of order, so it must depend only on the state.
  std::function<bool()> isReached;
  // It need not be asked while more calls than this are in progress. Each must return to just after its jump.
  std::size_t deepest = SIZE_MAX;
  // If there are any of these addresses, it need be asked only at them.
  std::vector<Word> onlyAt;
  // The move goes no further than this step.
  std::optional<std::uint64_t> limit;
  bool passesBreakpoints = false;
};

class Execution {
 public:
  // `holds` evaluates a condition, and may throw Refusal.
  Execution(dism::Timeline& timeline, std::uint64_t maxSteps, std::function<bool(const Expression&)> holds)
      : timeline_(timeline), maxSteps_(maxSteps), holds_(std::move(holds)) {}

  // They may be changed between slices.
  std::vector<std::shared_ptr<Breakpoint>>& breakpoints() { return breakpoints_; }
  const std::vector<std::shared_ptr<Breakpoint>>& breakpoints() const { return breakpoints_; }
  // The stop that a breakpoint at the PC calls for. A move never stops where it begins, so a new run asks this first.
  std::optional<Stop> stopAtStart();

  void beginForward(Goal goal);
  // Goes to the latest earlier stop.
  void beginBack(Goal goal);
  // Goes on with the move, and takes the work that it does out of `fuel`, which is counted in steps. Nothing if that
  // ran out first. A move that a fault has stopped can go on once the cause is mended.
  std::optional<Stop> run(std::uint64_t& fuel);
  // Gives up an unfinished move. A search backwards stays as far back as it has ruled out any stop.
  void abandon();

 private:
  struct Watch {
    std::shared_ptr<Breakpoint> breakpoint;
    Word value;
  };

  // Going back is going forward over the steps from `begin` to `end`, and noting the last stop that was due.
  struct Search {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint64_t nextLength = 0;
    std::optional<Stop> last;
    std::uint64_t stepOfLast = 0;
  };

  void prepare();
  void fastForward(std::uint64_t limit);
  std::optional<Stop> stopFor(const std::shared_ptr<Breakpoint>& breakpoint, Stop::Reason reason);
  std::optional<Stop> stopHere();
  std::optional<Stop> breakpointHere();
  std::optional<Stop> stepAndWatch();
  std::optional<Stop> runForward(std::uint64_t sliceEnd);
  void searchUpTo(std::uint64_t sliceEnd);
  std::optional<Stop> searchEarlier();

  dism::Timeline& timeline_;
  std::uint64_t maxSteps_;
  std::function<bool(const Expression&)> holds_;
  std::vector<std::shared_ptr<Breakpoint>> breakpoints_;

  Goal goal_;
  std::optional<Search> search_;  // Only when going back.
  std::vector<Word> breakpointAddresses_;
  std::vector<Watch> watches_;
  std::vector<Word> watchedAddresses_;
  std::vector<Word> traps_;  // Kept between uses, since a condition may be tried a million times.
  std::uint64_t nextFastForward_ = 0;
};

}  // namespace djc::debugger
