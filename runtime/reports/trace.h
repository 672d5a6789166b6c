// The course's trace mode: the program's tree, then each instruction with the registers and memory after it.
#pragma once

#include <cstdint>

#include "runtime/engines/machine.h"
#include "runtime/reports/listing.h"
#include "runtime/streams.h"

namespace djc::dism {

Outcome runTraced(const Listing& listing, Machine& machine, Console& console, std::uint64_t maxSteps, Output& output);

}  // namespace djc::dism
