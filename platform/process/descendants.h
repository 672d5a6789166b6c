// The processes that descend from this one, however they have tried to get away.
#pragma once

#include <sys/types.h>

#include <vector>

#include "platform/process/host.h"

namespace djc {

// Call this before starting a child. Where the host allows it, an orphan then stays in our family tree.
void adoptOrphans();

// Our descendants, and also the orphans in the process group of our one child, with their descendants.
std::vector<host::Process> listFamily(pid_t child);

// Each returns when they are all gone and reaped. The second spares some processes, with their own descendants.
void killFamily(pid_t child);
void killDescendants(const std::vector<pid_t>& spared = {});

}  // namespace djc
