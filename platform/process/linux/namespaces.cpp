// Confinement by namespaces (namespaces(7)), the mechanism of containers and of bubblewrap. The process gets a table of
// processes of its own, so it can name no other, and a root folder of its own, which starts empty. What it may see is
// mounted there, read-only and under its usual path.
#include "platform/process/host.h"

#ifdef DJC_LINUX_HOST

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

#include "platform/process/linux/confined.h"
#include "platform/process/posix.h"

namespace djc::host {
namespace {

namespace fs = std::filesystem;

// The new root is put together on top of some folder of the old one. This one is always there, and is not needed.
constexpr const char* kNewRoot = "/proc";

std::string inNewRoot(const std::string& path) { return kNewRoot + path; }

// The argument of mount_setattr(2), which the C library declares only from glibc 2.36 on.
struct MountChange {
  static constexpr std::uint64_t kReadOnly = 1;
  static constexpr unsigned kAndBelow = 0x8000;
  std::uint64_t set = 0;
  std::uint64_t clear = 0;
  std::uint64_t propagation = 0;
  std::uint64_t userNamespace = 0;
};

void changeMount(const std::string& path, MountChange change, unsigned flags = 0) {
  checked(syscall(SYS_mount_setattr, AT_FDCWD, path.c_str(), flags, &change, sizeof change), "cannot protect", path);
}

void mountNew(const char* type, const std::string& path, const char* options) {
  fs::create_directories(inNewRoot(path));
  checked(mount(type, inNewRoot(path).c_str(), type, MS_NOSUID | MS_NODEV, options), "cannot mount", path);
}

// Shows what the old root has at `source` at `path` in the new one.
void show(const std::string& source, const std::string& path) {
  const fs::path target = inNewRoot(path);
  const bool isFolder = fs::is_directory(source);
  fs::create_directories(isFolder ? target : target.parent_path());
  if (!isFolder) mknod(target.c_str(), S_IFREG, 0);
  checked(mount(source.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr), "cannot mount", path);
}

void hide(const std::string& path) {
  fs::is_directory(path) ? mountNew("tmpfs", path, "mode=755") : show("/dev/null", path);
}

void addLink(const fs::path& path, const fs::path& target) {
  std::error_code isThereAlready;
  fs::create_directories(inNewRoot(path.parent_path()), isThereAlready);
  fs::create_symlink(target, inNewRoot(path), isThereAlready);
}

void addDevices() {
  for (const char* device : kHarmlessDevices) show(device, device);
  addLink("/dev/fd", "/proc/self/fd");
  addLink("/dev/stdin", "fd/0");
  addLink("/dev/stdout", "fd/1");
  addLink("/dev/stderr", "fd/2");
}

void writeSetting(const char* path, std::string_view text) {
  const Descriptor file(checked(open(path, O_WRONLY | O_CLOEXEC), "cannot open", path));
  checked(write(file.number(), text.data(), text.size()), "cannot write", path);
}

}  // namespace

// Root may make namespaces as it is. Anyone else first needs a user namespace, inside which they have root's powers.
pid_t forkIntoNamespaces(const Confinement& confinement) {
  const unsigned long flags = CLONE_NEWNS | CLONE_NEWPID | (confinement.user ? 0 : CLONE_NEWUSER) | SIGCHLD;
  return checked(syscall(SYS_clone, flags, nullptr, nullptr, nullptr, nullptr), "cannot make namespaces");
}

void keepIdentity(const User& user) {
  writeSetting("/proc/self/setgroups", "deny");
  writeSetting("/proc/self/uid_map", fmt::format("{0} {0} 1", user.id));
  writeSetting("/proc/self/gid_map", fmt::format("{0} {0} 1", user.group));
}

void enterNewRoot(const View& view, const Invocation& invocation) {
  umask(S_IWGRP | S_IWOTH);  // Another user may have to pass through the folders made here.
  checked(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "cannot make mounts private");
  mountNew("tmpfs", "", "mode=755");
  // Java and C's tmpfile() ignore TMPDIR. These two are in memory, and go when the process does.
  std::vector<std::string> temporaryFolders = {"/tmp", "/dev/shm"};
  // But where the real one is to be shown, it must stay read-only.
  std::erase_if(temporaryFolders, [&](const std::string& folder) { return view.isVisible(folder); });
  for (const std::string& folder : temporaryFolders) mountNew("tmpfs", folder, "size=64m,nr_inodes=10k");

  for (const auto& [path, isVisible] : view.places) isVisible ? show(path, path) : hide(path);
  for (const auto& [path, target] : view.links) addLink(path, target);
  if (invocation.home != invocation.folder) show(invocation.home, invocation.home);
  show(invocation.folder, invocation.folder);
  addDevices();
  mountNew("proc", "/proc", "hidepid=2");

  checked(chroot(kNewRoot), "cannot change the root folder");
  checked(chdir("/"), "cannot change the root folder");
  changeMount("/", {.set = MountChange::kReadOnly}, MountChange::kAndBelow);
  for (const std::string& folder : temporaryFolders) changeMount(folder, {.clear = MountChange::kReadOnly});
  changeMount(invocation.folder, {.clear = MountChange::kReadOnly});
}

}  // namespace djc::host

#endif
