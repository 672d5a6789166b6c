// What the engines can keep up beside a run: a shadow of the call stack, for someone who knows which jumps are calls
// and returns, and a count for each instruction.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/engines/machine.h"

namespace djc::dism {

enum class Link : std::uint8_t { None, Call, Return };

// It has a fixed shape so that native code can keep it up. The depth wraps, so no marking can overrun it.
struct CallStack {
  // A call that has not returned uses a word of memory, unless it is one of the last few.
  static constexpr Word kCapacity = 2 * kMemorySize;

  Word depth = 0;
  std::array<Word, kCapacity> sites{};

  // Notes that the jump at `address` was taken.
  void follow(Link link, Word address) {
    if (link == Link::Call) sites[depth] = address;
    if (link != Link::None) depth = (link == Link::Call ? depth + 1 : depth - 1) % kCapacity;
  }

  // The addresses of the calls in progress, outermost first.
  std::span<const Word> calls() const { return {sites.data(), depth}; }
};

// Each span has an element for each instruction, or is empty if it is not wanted. A tracked run must count steps.
struct Tracking {
  std::span<const Link> links;
  CallStack* stack = nullptr;       // Follows the links.
  std::span<std::uint64_t> counts;  // How often each instruction was executed.

  Link at(Word address) const { return address < links.size() ? links[address] : Link::None; }
};

// `step`, with the tracking kept up.
inline Status stepTracked(const Code& code, Machine& machine, Console& console, const Tracking& tracking) {
  const Word address = machine.pc;
  const Status status = step(code, machine, console);
  if (status != Status::Running && status != Status::Halted) return status;
  if (!tracking.counts.empty()) ++tracking.counts[address];
  if (const Link link = tracking.at(address);
      link != Link::None && isTaken(code[address].kind, code[address], machine.registers)) {
    tracking.stack->follow(link, address);
  }
  return status;
}

}  // namespace djc::dism
