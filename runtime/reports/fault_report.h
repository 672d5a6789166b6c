// Explains a fault in more words than the course's simulator has.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "runtime/engines/replay.h"
#include "runtime/reports/listing.h"

namespace djc::dism {

// The loader's errors, and its first few warnings.
std::string reportRemarks(const Source& source, const LoadResult& loaded, bool colour);

// What went wrong, in a phrase. `machine` is as the run left it.
std::string explain(const Outcome& outcome, const Program& program, const Machine& machine);

// The instruction to blame: for a PC outside the program, the one that led there.
std::optional<Word> culpritOf(const Listing& listing, const Outcome& outcome, std::span<const Jump> jumps);

// The DISM line with its comment, the registers, and the last of the jumps.
std::string reportFault(const Listing& listing, const Outcome& outcome, const Machine& machine,
                        std::span<const Jump> jumps, bool colour);

}  // namespace djc::dism
