// Linux keeps a container's limits in the files of its control group (cgroups(7)). Groups are nested folders, and the
// tightest limit on the way down to ours is the one that counts. Other systems have no such files, and so no limits.
#include "platform/process/allowance.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "platform/files.h"
#include "platform/process/host.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc {
namespace {

namespace fs = std::filesystem;

std::string readIfThere(const fs::path& path) {
  return access(path.c_str(), R_OK) == 0 ? readFile(path, kMegabyte) : "";
}

// "No limit" is written as `max` or `-1`, which give no number.
std::optional<std::uint64_t> numberAt(const std::string& text, std::size_t index) {
  const std::vector<std::string_view> words = splitWords(text);
  return index < words.size() ? toNumber<std::uint64_t>(words[index]) : std::nullopt;
}

// Of the two files for each limit, version 2 of control groups has the first and version 1 the others.
void applyLimitsOf(const fs::path& group, Allowance& allowance) {
  const std::string memory = readIfThere(group / "memory.max") + readIfThere(group / "memory.limit_in_bytes");
  if (const std::optional<std::uint64_t> bytes = numberAt(memory, 0)) {
    allowance.memoryBytes = std::min(*bytes, allowance.memoryBytes.value_or(UINT64_MAX));
  }
  const std::string time = readIfThere(group / "cpu.max") + readIfThere(group / "cpu.cfs_quota_us") +
                           readIfThere(group / "cpu.cfs_period_us");
  const std::optional<std::uint64_t> quota = numberAt(time, 0);
  const std::uint64_t period = numberAt(time, 1).value_or(0);
  if (quota && period > 0) allowance.processors = std::clamp<std::size_t>(*quota / period, 1, allowance.processors);
}

}  // namespace

Allowance readAllowance(const std::string& root) {
  Allowance allowance{host::countProcessors()};
  const std::string memberships = readIfThere(fs::path(root) / "proc/self/cgroup");
  for (const std::string_view line : splitWords(memberships, "\n")) {
    // number:controllers:/path, where version 2 names no controllers.
    const std::size_t start = line.find(':') + 1;
    const std::size_t end = line.find(':', start);
    fs::path group = fs::path(root) / "sys/fs/cgroup" / line.substr(start, end - start);
    applyLimitsOf(group, allowance);
    for (const std::string_view name : splitWords(line.substr(end + 1), "/")) applyLimitsOf(group /= name, allowance);
  }
  return allowance;
}

}  // namespace djc
