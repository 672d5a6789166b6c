// Finds the field or method that a name means in a class, in logarithmic time however deep the hierarchy is.
//
// With classes numbered in pre-order, a member is visible in one range of numbers. So the meaning of a name changes
// only where such a range begins or ends, and the index keeps those points, sorted, for each name.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "parser/ast.h"

namespace djc {

template <typename MemberId>
class MemberIndex {
 public:
  explicit MemberIndex(std::size_t symbolCount) : visible_(symbolCount) {}

  // Members are declared in the order of their ids.
  void declare(ast::Symbol name) { members_.push_back({name}); }

  // A walk of the hierarchy enters and leaves each class's members, giving the next pre-order number, and then seals.
  void enter(IdRange<MemberId> members, std::uint32_t preorder) {
    for (const MemberId id : members) {
      members_[id].hides = visible_[members_[id].name];
      change(members_[id].name, preorder, id);
    }
  }

  void leave(IdRange<MemberId> members, std::uint32_t preorder) {
    for (std::uint32_t index = members.last; index > members.first; --index) {
      const Member& member = members_[MemberId{index - 1}];
      change(member.name, preorder, member.hides);
    }
  }

  // Groups the changes by name with a counting sort, which keeps each name's in order.
  void seal() {
    starts_.assign(visible_.size() + 1, 0);
    for (const Change& entry : changes_) ++starts_[indexOf(entry.name)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<Change> sorted(changes_.size());
    for (auto entry = changes_.rbegin(); entry != changes_.rend(); ++entry) {
      sorted[--starts_[indexOf(entry->name)]] = *entry;
    }
    changes_ = std::move(sorted);
  }

  std::optional<MemberId> find(ast::Symbol name, std::uint32_t preorder) const {
    const auto first = changes_.begin() + starts_[indexOf(name)];
    const auto last = changes_.begin() + starts_[indexOf(name) + 1];
    const auto after =
        std::partition_point(first, last, [&](const Change& entry) { return entry.preorder <= preorder; });
    return after == first ? std::nullopt : after[-1].meaning;
  }

  // The member of the same name that comes before this one in its class, or else the nearest in a superclass.
  std::optional<MemberId> hiddenBy(MemberId id) const { return members_[id].hides; }

 private:
  struct Member {
    ast::Symbol name;
    std::optional<MemberId> hides;
  };
  struct Change {
    ast::Symbol name;
    std::uint32_t preorder;
    std::optional<MemberId> meaning;
  };

  void change(ast::Symbol name, std::uint32_t preorder, std::optional<MemberId> meaning) {
    visible_[name] = meaning;
    changes_.push_back({name, preorder, meaning});
  }

  IdVector<MemberId, Member> members_;
  IdVector<ast::Symbol, std::optional<MemberId>> visible_;  // In the class that the walk has reached.
  std::vector<Change> changes_;
  std::vector<std::uint32_t> starts_;  // Where each name's changes begin.
};

}  // namespace djc
