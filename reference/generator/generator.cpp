// Draws up an outline, writes the bodies from the first group of methods to `main`, and puts the classes together.
#include "reference/generator/generator.h"

#include <algorithm>

#include "reference/generator/body_writer.h"

namespace djc::reference {
namespace {

constexpr std::size_t kInputLength = 400;
constexpr std::uint32_t kChanceOfExtremes = 30;

// How many calls one call from outside its group comes to.
std::uint64_t callsMadeBy(const Family& family) {
  if (family.recursion == Family::None) return 1;
  return family.branches == 1 ? family.depth + 1 : std::uint64_t{2} << family.depth;
}

bool isOverridden(const Plan& plan, const Family& family, std::size_t owner) {
  return std::ranges::any_of(family.owners,
                             [&](std::size_t other) { return other != owner && plan.isSubclass(other, owner); });
}

std::string writeClass(const Plan& plan, Random& random, std::size_t index, const std::string& methods) {
  std::string statics;
  std::string fields;
  for (const FieldPlan& field : plan.fields) {
    if (field.owner != index) continue;
    const std::string declaration = fill("$0 $1;\n", {plan.spelling(field.kind), field.name});
    field.isStatic ? statics += "static " + declaration : fields += declaration;
  }
  const bool isFinal = plan.has(Feature::Final) && plan.subclassesOf(index).size() == 1 && random.percent(30);
  const ClassPlan& declared = plan.classes[index];
  return fill("$0class $1 extends $2 {\n$3$4$5}\n",
              {isFinal ? "final " : "", declared.name, plan.classes[declared.parent].name, statics, fields, methods});
}

std::string writeInput(const Plan& plan, Random& random) {
  std::string input;
  for (std::size_t count = 0; count < kInputLength; ++count) {
    std::uint32_t number = random.below(10);
    if (random.percent(25)) number = random.pick(plan.constants);
    if (random.percent(8)) number = random.pick({65536U, 2147483647U, random.below(2147483647)});
    input += std::to_string(number) + "\n";
  }
  return input;
}

}  // namespace

GeneratedProgram generateProgram(std::uint64_t seed, const GeneratorOptions& options) {
  Random random(seed);
  Plan plan(random, options);
  std::set<std::size_t> takenCounters;

  std::vector<std::string> methods(plan.classes.size());
  for (const Family& family : plan.families) {
    for (const std::size_t owner : family.owners) {
      BodyWriter writer(plan, random, takenCounters);
      const bool isFinal = plan.has(Feature::Final) && !isOverridden(plan, family, owner) && random.percent(30);
      const std::string method = (isFinal ? "final " : "") + writer.method(family, owner);
      // An override need not have the place in its class that the first declaration has.
      methods[owner].insert(random.percent(50) ? 0 : methods[owner].size(), method);
      for (Family& partner : plan.families) {
        if (partner.group == family.group) partner.cost = std::max(partner.cost, writer.cost() * callsMadeBy(family));
      }
    }
  }
  std::string source;
  for (std::size_t index = 1; index < plan.classes.size(); ++index) {
    if (plan.classes[index].hasMaker) methods[index] += BodyWriter(plan, random, takenCounters).maker(index);
    const std::string declaration = writeClass(plan, random, index, methods[index]);
    source.insert(random.percent(25) ? 0 : source.size(), declaration);
  }
  source += BodyWriter(plan, random, takenCounters).main();
  std::string input = writeInput(plan, random);
  if (options.level == Level::Classes && random.percent(kChanceOfExtremes)) {
    // Just before the brace that ends `main`. No number of the input is above 2147483647.
    source.insert(source.rfind('}'), "new Extremes().run(readNat() - 2147483647);\n");
    source.insert(0, BodyWriter(plan, random, takenCounters).extremes());
  }
  return {std::move(source), std::move(input)};
}

}  // namespace djc::reference
