// Puts values and frames into words.
//
// What does not fit the layout is flagged with `!!` and a reason. One wrong pointer can spoil thousands of words, so
// a describer gives each reason once, and after that only the flag. Make a new one for each view.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>

#include "debugger/memory/memory_view.h"
#include "runtime/reports/listing.h"

namespace djc::debugger {

class Describer {
 public:
  // There is no view of memory if there is no DJ program.
  Describer(const dism::Listing& listing, std::optional<MemoryView> memory)
      : listing_(listing), memory_(std::move(memory)) {}

  // Only with a DJ program.
  const MemoryView& memory() const { return *memory_; }

  // "7", "true", "null", "Node@12", or for the PC "12 <#Loop+3>".
  std::string describe(const Value& value);
  // The same, followed by an object's fields: "Node@12 {value = 7, next = null}".
  std::string describeInFull(const Value& value);
  // "changes from 7 to 8"
  std::string describeChange(const Value& watched, Word before, Word after);
  // "name = value"
  std::string describe(const Slot& slot);
  // "List.add(this = List@2, n = 5)"
  std::string describe(const Frame& frame);
  // `text`, flagged if there is a problem.
  std::string flagged(const std::string& text, const std::string& problem);

 private:
  const dism::Listing& listing_;
  std::optional<MemoryView> memory_;
  std::set<std::string> reasonsGiven_;
};

}  // namespace djc::debugger
