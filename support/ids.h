// Small typed ids, and vectors indexed by them.
//
// Trees and graphs here live in vectors and refer to each other by 32-bit ids. Each kind of id is its own
// `enum class`, so a block's id cannot index a table of values, and a side table is a plain array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace djc {

template <typename Id>
constexpr std::uint32_t indexOf(Id id) {
  return static_cast<std::uint32_t>(id);
}

// The ids from `first` up to, but not including, `last`, for use in a range-based for.
template <typename Id>
struct IdRange {
  struct Iterator {
    std::uint32_t index;
    Id operator*() const { return Id{index}; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  std::uint32_t first = 0;
  std::uint32_t last = 0;

  Iterator begin() const { return {first}; }
  Iterator end() const { return {last}; }
  std::uint32_t size() const { return last - first; }
  bool empty() const { return first == last; }
};

// The ids below `count`, from the last to the first.
template <typename Id>
struct IdCountdown {
  std::uint32_t count;

  Id operator*() const { return Id{count - 1}; }
  void operator++() { --count; }
  bool operator==(const IdCountdown&) const = default;
  IdCountdown begin() const { return *this; }
  IdCountdown end() const { return {0}; }
};

template <typename Id, typename Element>
class IdVector : public std::vector<Element> {
  using Base = std::vector<Element>;

 public:
  using Base::Base;

  decltype(auto) operator[](Id id) { return Base::operator[](indexOf(id)); }
  decltype(auto) operator[](Id id) const { return Base::operator[](indexOf(id)); }

  Id nextId() const { return static_cast<Id>(Base::size()); }
  IdRange<Id> ids() const { return {0, indexOf(nextId())}; }

  IdCountdown<Id> idsBackward() const { return {indexOf(nextId())}; }

  Id add(Element element) {
    const Id id = nextId();
    Base::push_back(std::move(element));
    return id;
  }
};

}  // namespace djc
