// Tells a failure of the grading machine from a failure of the code that is being graded.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "platform/process/child.h"
#include "platform/process/command.h"

namespace djc::grader {

// Any other exception from running a child is trouble too. None of them says anything about a student's work.
struct Trouble : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws Trouble if a child may have failed for want of disk space, of /tmp, of processes, or of a tool. `needed` names
// any tools beyond the usual ones that the machine is meant to have.
void checkForTrouble(const ChildResult& child, const Invocation& invocation, const Confinement& confinement,
                     const Stop& stop, const std::vector<std::string>& needed = {});

// Throws Trouble if the disk that holds `folder` is full.
void checkDiskSpace(const std::string& folder);

// Throws Trouble if the command's obstacle is not something that a submission was meant to supply.
void checkForTrouble(const Command& command);

}  // namespace djc::grader
