// How a class number is turned into the address of a method, where an object's header does not hold that already
// (frames/memory_map.cpp).
//
// A method and its overrides divide the class numbers into runs (ir/hierarchy.h). Usually they share a jump table with
// an entry for each number, and a dispatch costs two steps. But a program with many classes and many methods would
// then have tables of classes times methods. So where a table would be long and have few runs, a binary search over the
// runs takes its place. Either way, the code grows only with the overrides that exist.
#pragma once

#include <span>

#include "codegen/dism/machine.h"

namespace djc::machine {

// A table starts at class 0 when that costs few entries. Null, whose class number reads as 0, then has an entry of its
// own and needs no check.
inline Word firstEntryOf(std::span<const ir::Run> runs) {
  constexpr Word kMostUnusedEntries = 16;  // Most programs have fewer classes than this.
  return runs.front().classes.low <= kMostUnusedEntries ? 0 : runs.front().classes.low;
}

inline bool isSearched(std::span<const ir::Run> runs) {
  // A search takes at least six steps where a table takes two, so tables are allowed to be generous: no hierarchy of
  // under 48 classes is searched. What matters for growth is only that each run pays for a bounded number of entries.
  constexpr std::size_t kFreeEntries = 32;
  constexpr std::size_t kEntriesPerRun = 8;
  return runs.back().classes.high - runs.front().classes.low >= kFreeEntries + kEntriesPerRun * runs.size();
}

// The runs that a Switch chooses between.
inline std::span<const ir::Run> runsOfSwitch(const ir::Module& module, const ir::Instruction& terminator,
                                             std::size_t successorCount) {
  return module.hierarchy.runsOf(terminator.method()).subspan(terminator.firstRun, successorCount);
}

}  // namespace djc::machine
