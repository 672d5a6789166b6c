// Finds out how other people's code can be confined on this machine.
#pragma once

#include <optional>
#include <string>

#include "platform/process/child.h"

namespace djc {

// From /etc/passwd. Throws UsageError, also when we have no right to become that user.
User findUser(const std::string& name);

// Runs a line of our own shell as a child would be run, in a new subfolder of `workspace`, to learn what a child can
// do. A stop counts as success. Throws as runChild does.
bool shellSucceeds(const std::string& line, const Confinement& confinement, const std::string& workspace,
                   const Stop& stop);

struct ConfinementFound {
  Confinement confinement;  // If its method is None, it still has the user that was asked for.
  std::string obstacles;    // In that case, why each method cannot be used.
};

// The strongest method under which a shell really starts in a subfolder of `workspace`. Root's children run as
// `nobody` where they can, unless another user is asked for.
ConfinementFound findConfinement(const View& view, const std::optional<User>& user, const std::string& workspace,
                                 const Stop& stop);

}  // namespace djc
