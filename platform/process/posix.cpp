// The wait is pselect, the one portable call that lets a signal in and waits for input in a single step.
#include "platform/process/posix.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "support/text.h"

namespace djc {

int checked(long result, std::string_view action, std::string_view object) {
  if (result >= 0) return static_cast<int>(result);
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          fmt::format("{}{}{}", action, object.empty() ? "" : " ", printable(object)));
}

int shellStatus(int waitStatus) {
  return WIFSIGNALED(waitStatus) ? kSignalBase + WTERMSIG(waitStatus) : WEXITSTATUS(waitStatus);
}

std::array<int, 2> Pipe::open() {
  std::array<int, 2> ends{};
  checked(pipe(ends.data()), "cannot make a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return ends;
}

bool Pipe::readSome(std::string& text) const {
  std::array<char, std::size_t{64} * 1024> buffer;
  const ssize_t count = read(reader(), buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

std::string Pipe::readToEnd() {
  writer_.close();
  fcntl(reader(), F_SETFL, 0);
  std::string text;
  while (readSome(text)) {
  }
  return text;
}

void holdChildSignals() {
  // Only a signal that has a handler ends a wait. And if our caller ignored it, exit statuses would be thrown away.
  struct sigaction action {};
  action.sa_handler = [](int) {};
  sigaction(SIGCHLD, &action, nullptr);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void awaitChildOrInput(std::initializer_list<int> descriptors, int milliseconds) {
  fd_set readable;
  FD_ZERO(&readable);
  int end = 0;
  for (const int descriptor : descriptors) {
    if (descriptor >= FD_SETSIZE) continue;  // It does not fit in the set, so its input waits until the time is up.
    FD_SET(descriptor, &readable);
    end = std::max(end, descriptor + 1);
  }
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  sigdelset(&blocked, SIGCHLD);
  const timespec time{milliseconds / 1000, milliseconds % 1000 * 1'000'000L};
  pselect(end, &readable, nullptr, nullptr, &time, &blocked);
}

}  // namespace djc
