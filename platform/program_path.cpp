// argv[0] cannot say, as it is only the name that was typed. POSIX has no call for this, so each system has its own.
#include "platform/program_path.h"

#include <cstdint>
#include <filesystem>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace djc {
namespace {

std::string executablePath() {
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);  // Fails, and says how much room the path needs.
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  path.resize(path.find('\0'));
  return path;
#else
  return "/proc/self/exe";
#endif
}

}  // namespace

std::string programFolder() { return std::filesystem::canonical(executablePath()).parent_path(); }

}  // namespace djc
