// A signal that ends a run loses none of the output. Each test's child process sends the first signal itself, once it
// has written, so that nothing has to be timed.
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <string>

#include "platform/standard_streams.h"
#include "tests/harness/catch.h"

namespace djc::dism {
namespace {

void checkThatNothingIsLost(std::size_t size, int signal, bool isSentTwice) {
  std::array<int, 2> output{};
  std::array<int, 2> ready{};
  REQUIRE((pipe(output.data()) == 0 && pipe(ready.data()) == 0));
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    dup2(output[1], STDOUT_FILENO);
    std::signal(signal, SIG_DFL);
    StandardStreams streams;
    streams.out().write(std::string(size, 'x'));
    close(ready[1]);
    std::raise(signal);
    _exit(0);
  }
  close(output[1]);
  close(ready[1]);
  std::array<char, 4096> buffer{};
  if (isSentTwice && read(ready[0], buffer.data(), 1) == 0) kill(child, signal);
  std::size_t received = 0;
  for (ssize_t count = 0; (count = read(output[0], buffer.data(), buffer.size())) > 0;) received += count;
  close(output[0]);
  close(ready[0]);
  int status = 0;
  waitpid(child, &status, 0);
  CHECK(received == size);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == signal));
}

TEST_CASE("output is not lost on Ctrl-C") { checkThatNothingIsLost(2, SIGINT, false); }

// The first 64 KB fill the pipe, so the rest is still being saved when the second signal comes.
TEST_CASE("a signal that is sent twice at once loses no output") { checkThatNothingIsLost(80'000, SIGTERM, true); }

}  // namespace
}  // namespace djc::dism
