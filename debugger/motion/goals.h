// What each way of stepping means: the state in which its move is complete. Each is made from the present state.
#pragma once

#include "debugger/memory/layout.h"
#include "debugger/motion/execution.h"
#include "debugger/target.h"

namespace djc::debugger {

class Goals {
 public:
  // The goals refer to this object and to both of these.
  Goals(const Target& target, const dism::Timeline& timeline) : target_(target), timeline_(timeline) {}

  // One instruction, or all of the subroutine that it calls.
  Goal nextInstruction() const;
  Goal nextLine(bool entersCalls) const;
  Goal lastStatement(bool entersCalls) const;
  // A later line, or in plain DISM a later address, so that it leaves a loop. A return ends it too.
  Goal pastHere() const;
  // That address, unless the present call returns first.
  Goal address(Word address) const;
  Goal returnFrom(const Activation& call) const;

 private:
  Word pc() const { return timeline_.machine().pc; }
  // It grows with the number of calls in progress.
  std::size_t level() const;
  // For Goal::deepest, which needs the shadow stack.
  std::size_t deepestFor(std::size_t level) const { return target_.isForeign() ? SIZE_MAX : level; }
  bool looksLikeCall() const;

  const Target& target_;
  const dism::Timeline& timeline_;
};

}  // namespace djc::debugger
