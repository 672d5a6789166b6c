// djc's --profile: a run's steps, calls and allocation, by method and by source line.
#pragma once

#include <span>
#include <string>

#include "debugger/subject.h"
#include "runtime/reports/profile.h"

namespace djc {

// `active` is where the calls that never returned stood at the end, as activeAddresses gives it.
std::string reportProfile(const Subject& subject, const dism::StepCounts& counts, std::span<const dism::Word> active);

}  // namespace djc
