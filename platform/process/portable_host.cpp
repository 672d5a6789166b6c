// The host's services from POSIX alone. Processes are listed by `ps`. Nothing can be confined, and an orphan that has
// also left its process group is lost to us.
#include "platform/process/host.h"

#ifndef DJC_LINUX_HOST

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <thread>

#include "platform/process/posix.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::host {

const double kSecondsBetweenLists = 0.25;

std::vector<Process> listProcesses() {
  // The first line is the id of ps itself, which is left out.
  const std::unique_ptr<FILE, int (*)(FILE*)> output(
      popen("echo $$; PATH=/bin:/usr/bin:$PATH exec ps -A -o pid= -o ppid= -o pgid= -o rss=", "r"), pclose);
  checked(output ? 0 : -1, "cannot run ps");
  std::vector<Process> processes;
  pid_t lister = 0;
  for (std::array<char, BUFSIZ> line{}; std::fgets(line.data(), BUFSIZ, output.get()) != nullptr;) {
    std::vector<pid_t> fields;
    for (const std::string_view word : splitWords(line.data())) fields.push_back(toNumber<pid_t>(word).value_or(0));
    if (fields.size() == 1) lister = fields[0];
    if (fields.size() != 4 || fields[0] == lister) continue;
    processes.push_back({fields[0], fields[1], fields[2], static_cast<std::uint64_t>(fields[3]) * 1024});
  }
  return processes;
}

void adoptOrphans() {}

void followParent() {}

std::size_t countProcessors() { return std::max(1U, std::thread::hardware_concurrency()); }

pid_t startProcess(const Confinement& confinement, const Invocation& /*invocation*/, int /*complaints*/,
                   const std::function<void()>& body) {
  if (confinement.method != Confinement::Method::None) throw std::runtime_error("only Linux has it");
  const pid_t child = checked(fork(), "cannot start a process");
  if (child == 0) body();
  return child;
}

// The limit on descriptors may be in the millions, so trying each number would take too long.
void closeFrom(int first) {
  std::vector<int> descriptors;
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd")) {
    descriptors.push_back(toNumber<int>(entry.path().filename().native()).value_or(0));
  }
  for (const int descriptor : descriptors) {
    if (descriptor >= first) close(descriptor);
  }
}

}  // namespace djc::host

#endif
