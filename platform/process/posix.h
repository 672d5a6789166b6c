// Small helpers round the POSIX calls that the files of this folder share.
#pragma once

#include <sys/types.h>

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>

#include "platform/descriptor.h"

namespace djc {

// A shell exits with this plus the number of the signal that killed its command.
constexpr int kSignalBase = 128;

// Gives `result`. If it is that of a failed system call, throws std::system_error, which reads "ACTION OBJECT: reason".
int checked(long result, std::string_view action, std::string_view object = "");

// A status from waitpid, as a shell would report it.
int shellStatus(int waitStatus);

// exec closes both of its ends.
class Pipe {
 public:
  Pipe() : Pipe(open()) {}

  int reader() const { return reader_.number(); }
  int writer() const { return writer_.number(); }
  // Appends some of what is waiting to be read. Gives false if nothing is.
  bool readSome(std::string& text) const;
  // Closes our writing end, and reads until every other process has closed theirs.
  std::string readToEnd();

 private:
  explicit Pipe(std::array<int, 2> ends) : reader_(ends[0]), writer_(ends[1]) {}
  static std::array<int, 2> open();

  Descriptor reader_;
  Descriptor writer_;
};

// Blocks SIGCHLD outside `awaitChildOrInput`, so that a child that ends just before the wait still cuts it short.
void holdChildSignals();

// Returns when a child has ended, a descriptor has input, a signal has come, or the time has passed.
void awaitChildOrInput(std::initializer_list<int> descriptors, int milliseconds);

}  // namespace djc
