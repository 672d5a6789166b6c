// How much of the machine we may really use. In a container that is often far less than the machine has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace djc {

struct Allowance {
  std::size_t processors = 1;  // Whole ones, and at least one.
  std::optional<std::uint64_t> memoryBytes;
};

// `root` is the folder that holds proc/ and sys/.
Allowance readAllowance(const std::string& root = "/");

}  // namespace djc
