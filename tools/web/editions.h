// The editions as JSON, so that a page can offer them without a table of its own. web/core/core.ts has the types.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lexer/edition.h"

namespace djc::web {

nlohmann::json describeSwitches(const Edition& edition);

// Every edition, the name of the default one, and the values that each switch can take.
nlohmann::json describeEditions();

}  // namespace djc::web
