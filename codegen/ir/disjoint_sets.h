// Union-find over ids, with path halving.
#pragma once

#include "support/ids.h"

namespace djc::ir {

template <typename Id>
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) {
    for (const Id id : parents_.ids()) parents_[id] = id;
  }

  Id find(Id id) {
    while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
    return id;
  }

  void unite(Id one, Id other) { parents_[find(one)] = find(other); }

 private:
  IdVector<Id, Id> parents_;
};

}  // namespace djc::ir
