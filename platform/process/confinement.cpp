// Each method is simply tried. Whether it works depends on the kernel, its settings, any security module and any
// container round us, and no list of checks would cover them all.
#include "platform/process/confinement.h"

#include <fmt/format.h>
#include <unistd.h>

#include <map>
#include <vector>

#include "driver/options.h"
#include "platform/files.h"
#include "platform/process/folders.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc {
namespace {

using Method = Confinement::Method;

constexpr User kNobody{65534, 65534};

std::vector<Confinement> candidatesFor(const View& view, const std::optional<User>& user) {
  if (user || geteuid() != 0) return {{Method::Namespaces, user, view}, {Method::Landlock, user, view}};
  // The root of a user namespace may have no other user to become. Under Landlock root will not do, since a build could
  // change the permissions of the whole system.
  return {{Method::Namespaces, kNobody, view}, {Method::Namespaces, {}, view}, {Method::Landlock, kNobody, view}};
}

std::optional<std::string> obstacleTo(const Confinement& confinement, const std::string& workspace, const Stop& stop) {
  try {
    if (shellSucceeds(": > trial", confinement, workspace, stop)) return std::nullopt;
    return "a shell cannot write in its own folder";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

// getpwnam would need shared libraries at run time, and our programs are linked statically.
User findUser(const std::string& name) {
  if (geteuid() != 0) throw UsageError("--user needs dj-grade to be run as root");
  const std::string users = readFile("/etc/passwd", kSourceSizeLimit);
  for (const std::string_view line : splitWords(users, "\n")) {
    // name:password:id:group:..., where the password may be empty, and macOS writes -2 for nobody's numbers.
    if (!line.starts_with(name + ":")) continue;
    const std::vector<std::string_view> fields = splitWords(line.substr(line.find(':', name.size() + 1) + 1), ":");
    if (fields.size() < 2) continue;
    const std::optional<std::int64_t> id = toNumber<std::int64_t>(fields[0]);
    const std::optional<std::int64_t> group = toNumber<std::int64_t>(fields[1]);
    if (id == 0) throw UsageError(fmt::format("--user must name someone other than root, and {} is root", quote(name)));
    if (id && group) return {static_cast<std::uint32_t>(*id), static_cast<std::uint32_t>(*group)};
  }
  throw UsageError(fmt::format("there is no user {} in /etc/passwd", quote(name)));
}

bool shellSucceeds(const std::string& line, const Confinement& confinement, const std::string& workspace,
                   const Stop& stop) {
  const TemporaryFolder folder(workspace);
  handOver(folder.path(), confinement.user);
  const ChildResult shell =
      runChild({"/bin/sh", {"sh", "-c", line}, folder.path(), folder.path()}, {.confinement = confinement}, stop);
  return shell.succeeded() || shell.end == ChildResult::End::Stopped;
}

ConfinementFound findConfinement(const View& view, const std::optional<User>& user, const std::string& workspace,
                                 const Stop& stop) {
  std::map<Method, std::string> obstacles;
  for (const Confinement& candidate : candidatesFor(view, user)) {
    const std::optional<std::string> obstacle = obstacleTo(candidate, workspace, stop);
    if (!obstacle) return {candidate};
    obstacles[candidate.method] = *obstacle;
  }
  return {{.user = user},
          fmt::format("namespaces: {}; Landlock: {}", obstacles[Method::Namespaces], obstacles[Method::Landlock])};
}

}  // namespace djc
