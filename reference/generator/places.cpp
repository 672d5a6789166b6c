// The body writer's choices of variables, fields and receivers.
#include <fmt/format.h>

#include <algorithm>

#include "reference/generator/body_writer.h"

namespace djc::reference {
namespace {

constexpr std::size_t kWaysInAMenu = 32;

// One of the items that pass a test, by its index.
template <typename Items, typename Test>
std::optional<std::size_t> pickWhere(Random& random, const Items& items, const Test& test) {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (test(items[index])) found.push_back(index);
  }
  return found.empty() ? std::nullopt : std::optional(random.pick(found));
}

}  // namespace

// The first way must always succeed: it is the last resort.
std::string BodyWriter::choose(Menu menu, std::initializer_list<Way> ways) {
  std::vector<std::uint32_t> totals;
  std::size_t taste = static_cast<std::size_t>(menu) * kWaysInAMenu;
  for (const Way& way : ways) {
    totals.push_back((totals.empty() ? 1 : totals.back()) + way.weight * plan_.tastes[taste++]);
  }
  for (int attempt = 0; attempt < 6; ++attempt) {
    const auto chosen = std::ranges::upper_bound(totals, random_.below(totals.back())) - totals.begin();
    if (Text text = ways.begin()[chosen].write(); !text.empty()) return text;
  }
  return ways.begin()->write();
}

// Counts one expression, and gives the depth left for its operands.
int BodyWriter::spend(int depth) {
  cost_ += rounds_;
  return --size_ > 0 ? depth - 1 : -1;
}

std::size_t BodyWriter::declare(const Kind& kind) {
  constexpr std::string_view kPrefixes = "nbo";
  variables_.push_back({fmt::format("{}{}", kPrefixes[kind.sort], variables_.size()), kind});
  return variables_.size() - 1;
}

// A variable that only its maker uses.
std::string BodyWriter::temporary(const Kind& kind) {
  Variable& variable = variables_[declare(kind)];
  variable.locked = variable.hidden = true;
  return variable.name;
}

std::string BodyWriter::whileLocked(std::size_t variable, bool isSolid, const std::function<Text()>& write) {
  const Variable before = variables_[variable];
  const auto [natCount, testCount] = std::pair(pastNats_.size(), pastTests_.size());
  variables_[variable].locked = true;
  variables_[variable].kind.solid |= isSolid;
  Text text = write();
  variables_[variable] = before;
  if (isSolid) {  // What was written here may rely on the variable not being null.
    pastNats_.resize(natCount);
    pastTests_.resize(testCount);
  }
  return text;
}

// An assignment has the type of its place, so a place to write must fit what is wanted, as a place to read must.
bool BodyWriter::suits(const Kind& declared, const Kind& wanted, Use use) const {
  const bool isExact = declared.classIndex == wanted.classIndex && declared.solid == wanted.solid;
  return plan_.fits(declared, wanted) && (use != Use::Both || isExact);
}

std::optional<std::size_t> BodyWriter::findVariable(const Kind& wanted, Use use) {
  return pickWhere(random_, variables_, [&](const Variable& variable) {
    return suits(variable.kind, wanted, use) && !variable.hidden && (use == Use::Read || !variable.locked);
  });
}

const FieldPlan* BodyWriter::findField(const Kind& wanted, Use use) {
  const auto found = pickWhere(random_, plan_.fields, [&](const FieldPlan& field) {
    const bool isReadable = field.role != FieldPlan::NeverRead;
    const bool isWritable = field.role == FieldPlan::Ordinary || !isReadable;
    return suits(field.kind, wanted, use) && (use == Use::Write || isReadable) && (use == Use::Read || isWritable);
  });
  return found ? &plan_.fields[*found] : nullptr;
}

// A solid object that takes no call or allocation to reach.
std::string BodyWriter::pureReceiver(std::size_t owner) {
  const Kind wanted{Kind::Object, owner, true};
  const bool selfFits = self_ && plan_.isSubclass(*self_, owner);
  if (selfFits && random_.percent(60)) return "this";
  if (random_.percent(25)) {
    const FieldPlan* field = findField(wanted, Use::Read);
    const Text holder = field != nullptr ? pureReceiver(field->owner) : "";
    if (!holder.empty()) return member(holder, field->name, true);
  }
  if (const auto variable = findVariable(wanted, Use::Read)) return variables_[*variable].name;
  return selfFits ? "this" : "";
}

std::string BodyWriter::receiver(std::size_t owner, int depth) {
  if (random_.percent(plan_.recklessness)) {
    if (Place nullable = purePlace({Kind::Object, owner}, Use::Read); !nullable.text.empty()) return nullable.text;
  }
  Text pure = pureReceiver(owner);
  if (depth < 0 || random_.percent(pure.empty() ? 60 : 75)) return pure;
  return object({Kind::Object, owner, true}, depth);
}

std::string BodyWriter::member(const Text& object, const std::string& name, bool isField) {
  const bool isShadowed = isField && std::ranges::count(variables_, name, &Variable::name) > 0;
  return object == "this" && !isShadowed && random_.percent(80) ? name : object + "." + name;
}

// With a depth below 0, reaching the place has no effects.
BodyWriter::Place BodyWriter::fieldPlace(const Kind& wanted, Use use, int depth) {
  const FieldPlan* field = findField(wanted, use);
  if (field == nullptr) return {};
  Text holder = depth < 0 ? pureReceiver(field->owner) : receiver(field->owner, depth);
  if (field->isStatic && (holder.empty() || random_.percent(20))) {
    // A static field can be reached through null.
    const auto nullable = findVariable({Kind::Object, field->owner}, Use::Read);
    holder = nullable ? variables_[*nullable].name : temporary({Kind::Object, field->owner});
  }
  return holder.empty() ? Place{} : Place{member(holder, field->name, true), field->kind};
}

BodyWriter::Place BodyWriter::purePlace(const Kind& wanted, Use use) {
  const auto variable = findVariable(wanted, use);
  if (!variable || random_.percent(45)) {
    if (Place field = fieldPlace(wanted, use, -1); !field.text.empty()) return field;
  }
  return variable ? Place{variables_[*variable].name, variables_[*variable].kind} : Place{};
}

}  // namespace djc::reference
