// Draws up an outline. Each program has its own tastes, with some constructs left out and others overused, which finds
// more faults than one even mixture does (Groce et al., "Swarm testing", 2012).
#include "reference/generator/plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace djc::reference {
namespace {

constexpr std::size_t kTasteCount = 256;

std::size_t anyDeclaredClass(const Plan& plan, Random& random) { return 1 + random.below(plan.classes.size() - 1); }

void addClasses(Plan& plan, Random& random) {
  const std::uint32_t count = random.pick({1, 1, 2, 2, 3, 3, 4, 5, 6, 8});
  const std::uint32_t inheritance = random.pick({20, 70, 90});
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::size_t parent = index > 0 && random.percent(inheritance) ? anyDeclaredClass(plan, random) : 0;
    plan.classes.push_back({std::string(1, static_cast<char>('A' + index)), parent, random.percent(25)});
  }
}

// Unrelated classes sometimes share a member's name, to catch a compiler that goes by the name alone.
template <typename Member, typename OwnerOf>
std::string nameMember(const Plan& plan, Random& random, const std::vector<Member>& members, std::size_t owner,
                       char prefix, OwnerOf ownerOf) {
  if (!members.empty() && random.percent(25)) {
    const std::string& name = members[random.below(members.size())].name;
    const auto clashes = [&](const Member& other) {
      return other.name == name && (plan.isSubclass(owner, ownerOf(other)) || plan.isSubclass(ownerOf(other), owner));
    };
    if (std::ranges::none_of(members, clashes)) return name;
  }
  return fmt::format("{}{}", prefix, members.size());
}

void addField(Plan& plan, Random& random, FieldPlan field) {
  field.name = nameMember(plan, random, plan.fields, field.owner, field.isStatic ? 's' : 'f',
                          [](const FieldPlan& other) { return other.owner; });
  if (field.kind.solid && !field.isStatic) {
    // A maker fills the field with `this` or with an object of an earlier class, so that making objects ends.
    field.kind.solid = field.kind.classIndex <= field.owner;
    for (const std::size_t heir : plan.subclassesOf(field.owner)) plan.classes[heir].hasMaker |= field.kind.solid;
  }
  plan.fields.push_back(std::move(field));
}

void addFields(Plan& plan, Random& random) {
  using enum FieldPlan::Role;
  const std::uint32_t staticChance = plan.has(Feature::Static) ? random.pick({0, 20, 50}) : 0;
  for (std::uint32_t count = random.between(1, 3 + static_cast<std::uint32_t>(plan.classes.size())); count > 0;
       --count) {
    FieldPlan field{"", anyDeclaredClass(plan, random), plan.randomKind(random), Ordinary,
                    random.percent(staticChance)};
    if (random.percent(30)) field.role = random.pick({NeverRead, NeverWritten, Constant, Counter});
    if (field.role == Constant || field.role == Counter) field.kind = {};
    if (field.role != Ordinary) field.kind.solid = false;
    addField(plan, random, field);
  }
  if (random.percent(45)) {
    const Kind node{Kind::Object, anyDeclaredClass(plan, random)};
    addField(plan, random, {"", node.classIndex, node, Link});
    addField(plan, random, {"", node.classIndex, {}});
    addField(plan, random, {"", anyDeclaredClass(plan, random), node, Ordinary, random.percent(staticChance)});
  }
}

Family newGroup(const Plan& plan, Random& random) {
  Family family{.group = plan.families.size()};
  if (!random.percent(35)) return family;
  family.recursion = random.percent(75) ? Family::Down : Family::Up;
  family.branches = random.percent(25) ? 2 : 1;
  family.depth = family.branches == 1 ? random.between(3, 12) : random.between(2, 4);
  const auto link = std::ranges::find(plan.fields, FieldPlan::Link, &FieldPlan::role);
  if (link != plan.fields.end() && random.percent(35)) {
    family.recursion = Family::Links;
    family.link = static_cast<std::size_t>(link - plan.fields.begin());
    family.branches = 1;
  }
  return family;
}

void addFamily(Plan& plan, Random& random, Family family, std::size_t root) {
  family.name = nameMember(plan, random, plan.families, root, 'm', [](const Family& other) { return other.owners[0]; });
  const std::uint32_t overriding = random.pick({0, 40, 90});
  for (const std::size_t heir : plan.subclassesOf(root)) {
    if (heir == root || random.percent(overriding)) family.owners.push_back(heir);
  }
  family.result = random.percent(50) ? Kind{} : plan.randomKind(random);
  const bool needsFuel = family.recursion == Family::Down || family.recursion == Family::Up;
  if (needsFuel) family.parameters.emplace_back();
  const std::size_t count = plan.has(Feature::ParameterLists) ? random.pick({0, 1, 1, 2, 2, 3, 3, 4, 6, 9, 12}) : 1;
  while (family.parameters.size() < count) family.parameters.push_back(plan.randomKind(random));
  plan.families.push_back(std::move(family));
}

void addFamilies(Plan& plan, Random& random) {
  for (std::uint32_t groups = random.between(1, 2 + plan.scale); groups > 0; --groups) {
    const Family group = newGroup(plan, random);
    // Methods declared high in the hierarchy have the most overrides.
    std::size_t root = anyDeclaredClass(plan, random);
    if (plan.classes[root].parent != 0 && random.percent(60)) root = plan.classes[root].parent;
    if (group.recursion == Family::Links) root = plan.fields[group.link].owner;
    const std::uint32_t members = group.recursion == Family::None ? 1 : random.pick({1, 1, 1, 2, 3});
    for (std::uint32_t member = 0; member < members; ++member) addFamily(plan, random, group, root);
  }
}

}  // namespace

Plan::Plan(Random& random, const GeneratorOptions& given) : options(given), classes{{"Object"}} {
  scale = random.pick({1, 1, 2, 2, 2, 3, 3, 4});
  recklessness = random.percent(25) ? random.pick({2, 5, 15}) : 0;
  for (const std::uint32_t most : {6, 12, 40, 1000}) constants.push_back(random.between(2, most));
  while (tastes.size() < kTasteCount) tastes.push_back(random.pick({0, 1, 2, 2, 2, 2, 3, 8}));
  if (options.level < Level::Classes || random.percent(4)) return;
  addClasses(*this, random);
  addFields(*this, random);
  addFamilies(*this, random);
}

bool Plan::isSubclass(std::size_t lower, std::size_t upper) const {
  while (lower > upper) lower = classes[lower].parent;
  return lower == upper;
}

std::vector<std::size_t> Plan::subclassesOf(std::size_t upper) const {
  std::vector<std::size_t> found;
  for (std::size_t lower = upper; lower < classes.size(); ++lower) {
    if (isSubclass(lower, upper)) found.push_back(lower);
  }
  return found;
}

bool Plan::fits(const Kind& value, const Kind& place) const {
  return value.sort == place.sort && isSubclass(value.classIndex, place.classIndex) && (value.solid || !place.solid);
}

Kind Plan::randomKind(Random& random) const {
  if (random.percent(55)) return {Kind::Nat};
  if (random.percent(25)) return {Kind::Bool};
  const std::size_t classIndex = classes.size() == 1 || random.percent(8) ? 0 : anyDeclaredClass(*this, random);
  return {Kind::Object, classIndex, random.percent(55)};
}

std::string Plan::spelling(const Kind& kind) const {
  if (kind.sort == Kind::Object) return classes[kind.classIndex].name;
  return kind.sort == Kind::Bool && has(Feature::Bool) ? "bool" : "nat";
}

}  // namespace djc::reference
