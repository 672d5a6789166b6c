// Puts an explanation into text, in the form of the compiler's errors.
#pragma once

#include <string>

#include "reference/explain/explain.h"
#include "runtime/reports/listing.h"

namespace djc::reference {

// One line, without its line break: "FILE.dj:LINE:COLUMN: " and the message.
std::string summarise(const Departure& departure, const Source& source);

// What `sim-dism` says of the fault with which the trial's run ends.
std::string reportFault(const Trial& trial, const dism::Listing& dism, bool colour);

// The construct, the stretch of DISM, the stack, and the code of --layout=course. `dism` lists the trial's DISM.
std::string report(const Explanation& explanation, const Trial& trial, const Source& source, const dism::Listing& dism,
                   bool colour);

}  // namespace djc::reference
