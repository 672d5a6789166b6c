// Makes chosen system calls fail with EPERM, do nothing, or wait for a listener to answer them. See seccomp(2).
#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

namespace djc::host {

// A test of the low 32 bits of an argument: whether `argument & mask` is, or is not, `value`.
struct Argument {
  std::uint32_t index = 0;
  std::uint32_t value = 0;
  bool isEqual = true;
  std::uint32_t mask = UINT32_MAX;
};

class CallFilter {
 public:
  CallFilter();

  void refuse(std::initializer_list<std::uint32_t> calls);
  // They seem to succeed.
  void ignore(std::initializer_list<std::uint32_t> calls);
  void refuseIf(const Argument& argument, std::initializer_list<std::uint32_t> calls);
  void handOverIf(const Argument& argument, std::initializer_list<std::uint32_t> calls);

  // From now on it holds for the calling thread and all that it starts, and none of them can gain privileges. Throws
  // std::system_error.
  void install() const;
  // The same, and gives the descriptor that calls are handed over to. If it cannot, it installs nothing: a thread can
  // have only one listener, and some containers have taken that.
  std::optional<int> installWithListener() const;

 private:
  long installWith(unsigned flags) const;
  void addIf(const Argument& argument, std::initializer_list<std::uint32_t> calls, sock_filter action);
  void add(std::initializer_list<std::uint32_t> calls, const std::vector<sock_filter>& decision);

  std::vector<sock_filter> program_;
};

}  // namespace djc::host
