// A vector of ids that holds its first few in place.
//
// Nearly every instruction has at most two operands, and nearly every block at most two neighbours. Giving each list
// its own heap block would make allocation the largest cost of a compile.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>

namespace djc::ir {

template <typename Id, std::uint32_t kInPlace = 4>
class SmallVector {
 public:
  SmallVector() = default;
  SmallVector(std::initializer_list<Id> ids) { append(ids); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector(SmallVector&& other) noexcept
      : heap_(std::move(other.heap_)),
        inPlace_(other.inPlace_),
        size_(std::exchange(other.size_, 0)),
        capacity_(std::exchange(other.capacity_, kInPlace)) {}
  ~SmallVector() = default;

  SmallVector& operator=(const SmallVector& other) { return *this = SmallVector(other); }
  SmallVector& operator=(SmallVector&& other) noexcept {
    heap_ = std::move(other.heap_);
    inPlace_ = other.inPlace_;
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, kInPlace);
    return *this;
  }

  Id* begin() { return heap_ ? heap_.get() : inPlace_.data(); }
  const Id* begin() const { return heap_ ? heap_.get() : inPlace_.data(); }
  Id* end() { return begin() + size_; }
  const Id* end() const { return begin() + size_; }
  std::uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Id& operator[](std::size_t index) { return begin()[index]; }
  Id operator[](std::size_t index) const { return begin()[index]; }
  Id back() const { return end()[-1]; }

  std::uint32_t find(Id id) const { return static_cast<std::uint32_t>(std::find(begin(), end(), id) - begin()); }
  bool contains(Id id) const { return find(id) != size_; }

  void add(Id id) {
    if (size_ == capacity_) grow();
    begin()[size_++] = id;
  }
  void append(std::span<const Id> ids) {
    for (const Id id : ids) add(id);
  }
  void insert(std::uint32_t index, Id id) {
    add(id);
    std::rotate(begin() + index, end() - 1, end());
  }
  Id takeLast() { return begin()[--size_]; }
  void truncate(std::uint32_t size) { size_ = size; }
  // In constant time, by moving the last id into the gap.
  void removeUnordered(std::uint32_t index) {
    begin()[index] = back();
    --size_;
  }
  template <typename Predicate>
  void removeIf(Predicate predicate) {
    size_ = static_cast<std::uint32_t>(std::remove_if(begin(), end(), predicate) - begin());
  }

 private:
  void grow() {
    capacity_ *= 2;
    auto larger = std::make_unique<Id[]>(capacity_);  // NOLINT(*-avoid-c-arrays)
    std::copy(begin(), end(), larger.get());
    heap_ = std::move(larger);
  }

  std::unique_ptr<Id[]> heap_;          // NOLINT(*-avoid-c-arrays)
  std::array<Id, kInPlace> inPlace_{};  // Unused once the ids are on the heap.
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = kInPlace;
};

}  // namespace djc::ir
