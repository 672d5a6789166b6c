// Carries out a call of djc: reads each source, hands it to the stage or tool that was asked for, and writes the
// result.
#pragma once

#include "commands/djc/options.h"

namespace djc {

// Gives the exit status. Call this inside runOnLargeStack.
int compileAll(const Options& options);

// Prints the errors on the stream that the format calls for, and gives the exit status that goes with it.
int printRejection(const Diagnostics& diagnostics, const Source& source, ReportFormat format);

}  // namespace djc
