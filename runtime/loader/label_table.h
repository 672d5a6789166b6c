// Finds the first definition of a label. With half a million labels, std::unordered_map took half of the load, so
// this is a hash table of indices with linear probing.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/program.h"

namespace djc::dism {

class LabelTable {
 public:
  explicit LabelTable(std::span<const Label> labels) : labels_(labels), slots_(std::bit_ceil(2 * labels.size() + 1)) {}

  // Gives the index of the first label with the same name.
  Word add(Word index) {
    Slot& slot = slotFor(labels_[index].name);
    slot.index = std::min(slot.index, index);
    return slot.index;
  }

  std::optional<Word> find(std::string_view name) {
    const Word index = slotFor(name).index;
    return index == kFree ? std::nullopt : std::optional(index);
  }

 private:
  static constexpr Word kFree = UINT32_MAX;
  struct Slot {
    Word hash = 0;
    Word index = kFree;
  };

  Slot& slotFor(std::string_view name) {
    const auto hash = static_cast<Word>(std::hash<std::string_view>()(name));
    for (std::size_t next = hash;; ++next) {
      Slot& slot = slots_[next & (slots_.size() - 1)];
      if (slot.index == kFree) slot.hash = hash;
      if (slot.index == kFree || (slot.hash == hash && labels_[slot.index].name == name)) return slot;
    }
  }

  std::span<const Label> labels_;
  std::vector<Slot> slots_;
};

}  // namespace djc::dism
