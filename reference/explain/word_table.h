// A value for each word of the machine's memory.
#pragma once

#include <array>
#include <memory>

#include "runtime/program.h"

namespace djc::reference::lockstep {

// A short run touches few words, and an explanation makes many passes over it. So pages are made when first written.
template <typename Value>
class WordTable {
 public:
  // A word that has not been given a value, or is outside memory, has the default one.
  Value at(dism::Word address) const {
    if (address >= dism::kMemorySize || !pages_[address / kPageSize]) return {};
    return (*pages_[address / kPageSize])[address % kPageSize];
  }

  void set(dism::Word address, const Value& value) {
    std::unique_ptr<Page>& page = pages_[address / kPageSize];
    if (!page) page = std::make_unique<Page>();
    (*page)[address % kPageSize] = value;
  }

 private:
  static constexpr dism::Word kPageSize = 256;
  using Page = std::array<Value, kPageSize>;

  std::array<std::unique_ptr<Page>, dism::kMemorySize / kPageSize> pages_;
};

}  // namespace djc::reference::lockstep
