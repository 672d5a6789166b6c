// Which method a call reaches for each class that has objects: class hierarchy analysis (Dean, Grove and Chambers).
//
// Classes are numbered in pre-order, so the descendants of a class are a range of numbers. A method and all its
// overrides are a family, and the family divides that range into runs of classes that share one version.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "typecheck/checked_program.h"

namespace djc::ir {

// The numbers from `low` to `high`, both included.
struct Range {
  std::uint32_t low = 0;
  std::uint32_t high = ~0U;

  bool empty() const { return low > high; }
  bool isSingle() const { return low == high; }
  Range operator&(Range other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  Range operator|(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  bool operator==(const Range&) const = default;
};

constexpr Range kEmptyRange{~0U, 0};

// A larger object is cleared by a loop, so that the code for a `new` has a bounded size.
constexpr std::uint32_t kMostZeroingStores = 16;

struct Run {
  Range classes;
  MethodId target;
};

class Hierarchy {
 public:
  explicit Hierarchy(const CheckedProgram& checked);

  const std::vector<ClassId>& classesInPreorder() const { return preorder_; }
  // From the first to the last descendant of the class, itself included, that some `new` names.
  Range instancesOf(ClassId id) const;
  // The fields of the class's objects, if it has no more than kMostZeroingStores.
  std::span<const FieldId> fewFieldsOf(ClassId id) const { return fewFields_[id]; }
  // The method that this one overrides, directly or not, and that overrides no other.
  MethodId familyOf(MethodId method) const { return families_[method]; }
  std::span<const Run> runsOf(MethodId method) const { return runs_[familyOf(method)]; }
  // Those runs that overlap `classes`.
  std::span<const Run> runsOf(MethodId method, Range classes) const;

 private:
  void listFields(ClassId id);
  Range instancesIn(std::uint32_t first, std::uint32_t end) const;
  std::vector<Run> findRuns(const std::vector<MethodId>& members) const;

  const SymbolTables& symbols_;
  std::vector<ClassId> preorder_;
  std::vector<std::uint32_t> instantiated_;  // Class numbers, in order.
  IdVector<ClassId, std::vector<FieldId>> fewFields_;
  IdVector<MethodId, MethodId> families_;
  IdVector<MethodId, std::vector<Run>> runs_;
};

}  // namespace djc::ir
