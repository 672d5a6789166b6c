// Starts a process that is confined, and the two ways of doing so. Only linux/ includes this.
#pragma once

#include <sys/types.h>

#include <array>
#include <functional>

#include "platform/process/child.h"
#include "platform/process/linux/call_filter.h"

namespace djc::host {

inline constexpr std::array kHarmlessDevices = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"};

// As host::startProcess.
pid_t startConfined(const Confinement& confinement, const Invocation& invocation, int complaints,
                    const std::function<void()>& body);

// Each of the rest throws std::system_error.

// Like fork, but the child is the first process of new namespaces.
pid_t forkIntoNamespaces(const Confinement& confinement);
// For that child, if the confinement names no user: it is nobody at all until it says who it was before.
void keepIdentity(const User& user);
// For that child: changes its root to one that holds only what it may see.
void enterNewRoot(const View& view, const Invocation& invocation);

// Restricts the calling process, and all that it starts, for good. Adds to `filter` what Landlock does not guard.
void enterLandlock(const View& view, const Invocation& invocation, CallFilter& filter);
// From now on, tmpfile() works without /tmp in all that the calling thread starts. Only the first call does anything.
void serveNamelessFiles();

}  // namespace djc::host
