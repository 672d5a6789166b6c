// Works out each family's runs once, by sweeping its members in pre-order.
#include "codegen/ir/hierarchy.h"

namespace djc::ir {

Hierarchy::Hierarchy(const CheckedProgram& checked)
    : symbols_(checked.symbols),
      fewFields_(symbols_.classes.size()),
      families_(symbols_.methods.size()),
      runs_(symbols_.methods.size()) {
  for (const ast::ExprId id : checked.tree.exprs.ids()) {
    if (!std::holds_alternative<ast::New>(checked.tree[id].node)) continue;
    instantiated_.push_back(symbols_.classes[std::get<ClassId>(checked.bindings[id])].preorder);
  }
  std::ranges::sort(instantiated_);

  // In pre-order, a method comes after the one that it overrides.
  preorder_.resize(symbols_.classes.size());
  for (const ClassId id : symbols_.classes.ids()) preorder_[symbols_.classes[id].preorder] = id;
  IdVector<MethodId, std::vector<MethodId>> members(symbols_.methods.size());
  families_[symbols_.main()] = symbols_.main();
  for (const ClassId id : preorder_) {
    listFields(id);
    for (const MethodId method : symbols_.classes[id].methods) {
      const std::optional<MethodId> overridden = symbols_.methods[method].overrides;
      families_[method] = overridden ? families_[*overridden] : method;
      members[families_[method]].push_back(method);
    }
  }
  for (const MethodId family : members.ids()) runs_[family] = findRuns(members[family]);
}

void Hierarchy::listFields(ClassId id) {
  const ClassInfo& info = symbols_.classes[id];
  if (!info.superclass || info.objectFieldCount > kMostZeroingStores) return;
  fewFields_[id] = fewFields_[*info.superclass];
  for (const FieldId field : info.fields) {
    if (!symbols_.fields[field].isStatic) fewFields_[id].push_back(field);
  }
}

std::vector<Run> Hierarchy::findRuns(const std::vector<MethodId>& members) const {
  const auto ownerOf = [&](MethodId method) -> const ClassInfo& {
    return symbols_.classes[*symbols_.methods[method].owner];
  };
  std::vector<Run> runs;
  std::vector<MethodId> open;  // The members whose classes enclose `next`, innermost last.
  std::uint32_t next = 0;
  const auto sweepTo = [&](std::uint32_t limit) {
    while (!open.empty() && next < limit) {
      const std::uint32_t end = std::min(limit, ownerOf(open.back()).preorderEnd);
      if (const Range classes = instancesIn(next, end); !classes.empty()) {
        if (runs.empty() || runs.back().target != open.back()) runs.push_back({classes, open.back()});
        runs.back().classes.high = classes.high;
      }
      next = end;
      while (!open.empty() && ownerOf(open.back()).preorderEnd <= next) open.pop_back();
    }
    next = limit;
  };
  for (const MethodId member : members) {
    sweepTo(ownerOf(member).preorder);
    open.push_back(member);
  }
  sweepTo(~0U);
  return runs;
}

Range Hierarchy::instancesIn(std::uint32_t first, std::uint32_t end) const {
  const auto from = std::ranges::lower_bound(instantiated_, first);
  const auto to = std::ranges::lower_bound(instantiated_, end);
  return from < to ? Range{*from, to[-1]} : kEmptyRange;
}

Range Hierarchy::instancesOf(ClassId id) const {
  return instancesIn(symbols_.classes[id].preorder, symbols_.classes[id].preorderEnd);
}

std::span<const Run> Hierarchy::runsOf(MethodId method, Range classes) const {
  if (classes.empty()) return {};
  const std::span<const Run> runs = runsOf(method);
  return {std::ranges::partition_point(runs, [&](const Run& run) { return run.classes.high < classes.low; }),
          std::ranges::partition_point(runs, [&](const Run& run) { return run.classes.low <= classes.high; })};
}

}  // namespace djc::ir
