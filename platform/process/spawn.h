// Starts a child with a session of its own, a bare environment, and none of our files open.
#pragma once

#include <sys/types.h>

#include "platform/process/child.h"
#include "platform/process/posix.h"

namespace djc {

// What a shell's exit status is when it finds a command but cannot run it, and when it finds none.
constexpr int kCannotExecuteStatus = 126;
constexpr int kNotFoundStatus = 127;

// Returns when the child's own program has begun. Throws std::runtime_error if we could not get it that far.
pid_t spawn(const Invocation& invocation, const Limits& limits, const Pipe& out, const Pipe& err);

}  // namespace djc
