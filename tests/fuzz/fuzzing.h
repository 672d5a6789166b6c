// What the libFuzzer targets share. Each defines `fuzz`, and fails by crashing, by throwing or through `require`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace djc::fuzzing {

void fuzz(std::string_view input);

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

}  // namespace djc::fuzzing

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file, and includes this once.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  djc::fuzzing::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
