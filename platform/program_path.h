// Where the running program lies, so that it can find what was installed with it.
#pragma once

#include <string>

namespace djc {

// The folder of the executable itself, and not of a link to it. Throws std::filesystem::filesystem_error.
std::string programFolder();

}  // namespace djc
