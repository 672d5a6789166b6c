// The body writer's whole bodies: ordinary and recursive methods, makers of objects, and `main`.
#include <algorithm>

#include "reference/generator/body_writer.h"

namespace djc::reference {
namespace {

constexpr std::uint64_t kMethodBudget = 900;
constexpr std::uint64_t kRecursiveMethodBudget = 220;
constexpr std::uint64_t kMainBudget = 25'000;

}  // namespace

// Gives the statements that set them. Some bodies get more nats than the machine has registers.
std::string BodyWriter::declareLocals(std::uint32_t count) {
  const std::uint32_t extraNats = count == 0 ? 0 : random_.percent(15) ? random_.between(7, 12) : random_.between(1, 2);
  Text text;
  for (std::uint32_t index = 0; index < count + extraNats; ++index) {
    const Kind kind = index < count ? plan_.randomKind(random_) : Kind{};
    Text initial = !self_ && kind.sort == Kind::Nat && random_.percent(60) ? read() : "";
    if (initial.empty() && (kind.solid || random_.percent(75))) initial = value(kind, index < count ? 2 : 1);
    const Text name = variables_[declare(kind)].name;
    if (!initial.empty()) text += fill("$0 = $1;\n", {name, initial});
  }
  size_ += static_cast<int>(extraNats) * 6;
  return text;
}

std::string BodyWriter::declarations(std::size_t first) const {
  Text text;
  for (std::size_t index = first; index < variables_.size(); ++index) {
    text += fill("$0 $1;\n", {plan_.spelling(variables_[index].kind), variables_[index].name});
  }
  return text;
}

// A nat result often takes in every nat variable, which keeps them all live to the end.
std::string BodyWriter::result(const Kind& kind) {
  size_ = std::max(size_, 6);
  Text text = value(kind, 2);
  if (kind.sort != Kind::Nat || random_.percent(variables_.size() > 7 ? 15 : 60)) return text;
  for (const Variable& variable : variables_) {
    if (variable.kind.sort != Kind::Nat || variable.hidden) continue;
    text = fill(random_.percent(30) ? "($0 * 3 + $1)" : "($0 + $1)", {text, variable.name});
  }
  return text;
}

// Tail calls and the forms that an accumulator could turn into loops, beside forms that only look as if it could.
std::string BodyWriter::recursiveResult(const Kind& kind) {
  size_ = std::max(size_, 12);
  const auto combined = [&](std::string_view pattern) -> Text {
    const Text call = kind.sort == Kind::Nat ? recursiveCall(kind, 1) : "";
    if (call.empty()) return "";
    const Text second = recursiveCall(kind, 1);
    return fill(pattern, {call, second.empty() ? nat(random_.pick({0, 0, 2})) : second});
  };
  const auto eitherWay = [&] {
    const std::uint64_t calls = recursiveCalls_;
    const Text condition = pureTest();
    const Text first = recursiveResult(kind);
    recursiveCalls_ = calls;
    return fill("(if ($0) { $1; } else { $2; })", {condition, first, recursiveResult(kind)});
  };
  const auto logical = [&]() -> Text {
    const Text call = kind.sort == Kind::Bool ? recursiveCall(kind, 1) : "";
    if (call.empty()) return "";
    return random_.percent(50) ? both(test(1), call) : either(test(1), call);
  };
  return choose(Menu::Recursion, {
                                     {2, [&] { return value(kind, 3); }},
                                     {6, [&] { return recursiveCall(kind, 2); }},
                                     {3, [&] { return combined("($0 + $1)"); }},
                                     {3, [&] { return combined("($1 + $0)"); }},
                                     {2,
                                      [&] {
                                        return combined(random_.pick({"($0 * $1)", "($1 * $0)"}));
                                      }},
                                     {1,
                                      [&] {
                                        return combined(random_.pick({"($0 - $1)", "($1 - $0)"}));
                                      }},
                                     {1,
                                      [&] {
                                        return combined(random_.pick({"($0 * 2 + $1)", "(1 + $0 + $1)"}));
                                      }},
                                     {4, logical},
                                     {3, [&] { return affords(40) ? eitherWay() : ""; }},
                                 });
}

std::string BodyWriter::recursion(const Family& family) {
  Text isBase;
  if (family.recursion == Family::Links) {
    isBase = fill("(this.$0 == null)", {plan_.fields[family.link].name});
  } else if (family.recursion == Family::Up) {
    isBase = less(number(family.depth - 1), variables_[0].name);
  } else {
    isBase = random_.percent(50) ? fill("($0 == 0)", {variables_[0].name})
                                 : less(variables_[0].name, number(random_.between(1, 2)));
  }
  const Text base = random_.percent(50) ? value(family.result, 0) + ";" : block(family.result, 2);
  const Text before = statements(random_.pick({0, 0, 1, 2}), 2);
  recursiveCalls_ = family.branches;
  Text step = before + recursiveResult(family.result);
  if (random_.percent(20)) {  // Work after the call, so that it is no tail call.
    const Text kept = temporary(family.result);
    step = fill("$0 = (if ($1) { $2; } else { $0; }); $3 $0", {kept, truth(true), step, statements(2, 1)});
  }
  recursiveCalls_ = 0;
  return fill(random_.percent(60) ? "if ($0) { $1 } else { $2; }" : "if (!$0) { $2; } else { $1 }",
              {isBase, base, step});
}

std::string BodyWriter::method(const Family& family, std::size_t owner) {
  family_ = &family;
  self_ = owner;
  const bool isRecursive = family.recursion != Family::None;
  const bool isTiny = random_.percent(isRecursive ? 55 : 35);
  budget_ = isRecursive ? kRecursiveMethodBudget : kMethodBudget;
  size_ = isTiny ? 12 : 25 * static_cast<int>(plan_.scale);

  Text parameters;
  for (const Kind& kind : family.parameters) {
    Variable& parameter = variables_[declare(kind)];
    if (variables_.size() == 1 && random_.percent(10)) parameter.name = random_.pick(plan_.fields).name;
    parameter.locked = variables_.size() == 1 && isRecursive;
    parameter.hidden = !parameter.locked && random_.percent(12);
    parameters += fill("$0$1 $2", {parameters.empty() ? "" : ", ", plan_.spelling(kind), parameter.name});
  }
  Text body = declareLocals(isTiny ? 0 : random_.between(1, 2));
  body += statements(isTiny ? random_.below(isRecursive ? 1 : 2) : random_.between(1, 2 + plan_.scale), isTiny ? 1 : 3);
  body += isRecursive ? recursion(family) : result(family.result);
  return fill("$0 $1($2) {\n$3$4;\n}\n",
              {plan_.spelling(family.result), family.name, parameters, declarations(family.parameters.size()), body});
}

// No field may be read here, as the solid ones are still null.
std::string BodyWriter::maker(std::size_t owner) {
  Text body;
  for (const FieldPlan& field : plan_.fields) {
    if (field.isStatic || field.role != FieldPlan::Ordinary || !plan_.isSubclass(owner, field.owner)) continue;
    if (field.kind.solid) {
      const bool holdsItself =
          field.kind.classIndex == owner || (plan_.isSubclass(owner, field.kind.classIndex) && random_.percent(50));
      const ClassPlan& held = plan_.classes[field.kind.classIndex];
      body += fill(holdsItself     ? "$0 = this;\n"
                   : held.hasMaker ? "$0 = new $1().make$1(seed + 1);\n"
                                   : "$0 = new $1();\n",
                   {field.name, held.name});
    } else if (field.kind.sort == Kind::Nat && random_.percent(70)) {
      body += fill(random_.pick({"$0 = seed;\n", "$0 = seed + $1;\n", "$0 = $1;\n"}), {field.name, literal()});
    }
  }
  return fill("$0 make$0(nat seed) {\n$1this;\n}\n", {plan_.classes[owner].name, body});
}

std::string BodyWriter::objectChosenByInput(std::size_t upper) {
  const std::vector<std::size_t> heirs = plan_.subclassesOf(upper);
  Text made = create(random_.pick(heirs));
  while (heirs.size() > 1 && random_.percent(50)) {
    made = fill("(if ($0) { $1; } else { $2; })", {less("readNat()", "5"), create(random_.pick(heirs)), made});
  }
  return made;
}

// Calls a method from `main`, often several times over, so that most of its paths run.
std::string BodyWriter::exercise(const Family& family) {
  size_ = 12;
  budget_ = cost_ + kMainBudget;
  const auto once = [&] {
    const Text object = random_.percent(30) ? objectChosenByInput(family.owners[0]) : pureReceiver(family.owners[0]);
    return show({callOn(object, family, 1), family.result});
  };
  return affords(family.cost * 10) && random_.percent(60) ? countedLoop(1, once) + "\n" : once();
}

std::string BodyWriter::show(const Place& place) {
  if (place.kind.sort == Kind::Nat) return fill("printNat($0);\n", {place.text});
  const Text classTested = place.kind.sort == Kind::Object && random_.percent(60) ? classTest(place.text) : "";
  const Text isNull = place.kind.sort == Kind::Object ? place.text + " == null" : place.text;
  return fill("printNat(if ($0) { 1; } else { 0; });\n", {classTested.empty() ? isNull : classTested});
}

std::string BodyWriter::showState() {
  const std::uint32_t thoroughness = random_.pick({40, 90, 100});
  Text text;
  for (const Variable& variable : variables_) {
    if (variable.hidden || !random_.percent(thoroughness)) continue;
    if (!variable.kind.solid) text += show({variable.name, variable.kind});
    for (const FieldPlan& field : plan_.fields) {
      if (variable.kind.solid && field.role != FieldPlan::NeverRead &&
          plan_.isSubclass(variable.kind.classIndex, field.owner) && random_.percent(thoroughness)) {
        text += show({variable.name + "." + field.name, field.kind});
      }
    }
  }
  return text;
}

// As the last thing that a program does, this tests each kind of null check without cutting the rest short.
std::string BodyWriter::useNull() {
  const auto nullOf = [&](std::size_t owner) {
    const Text perhapsNull = random_.percent(25) ? purePlace({Kind::Object, owner}, Use::Read).text : "";
    return perhapsNull.empty() ? temporary({Kind::Object, owner}) : perhapsNull;
  };
  size_ = 0;
  const FieldPlan field = random_.pick(plan_.fields);
  const Family family = random_.pick(plan_.families);
  if (random_.percent(35)) return callOn(nullOf(family.owners[0]), family, 0) + ";\n";
  const Place place{nullOf(field.owner) + "." + field.name, field.kind};
  if (field.role != FieldPlan::Link && random_.percent(45)) {
    return fill("$0 = $1;\n", {place.text, value(field.kind, 0)});
  }
  return random_.percent(60) ? show(place) : place.text + ";\n";
}

std::string BodyWriter::main() {
  budget_ = kMainBudget;
  size_ = 50 * static_cast<int>(plan_.scale);
  Text body;
  // The solid statics come first, as any later expression may rely on them.
  for (const FieldPlan& field : plan_.fields) {
    if (!field.isStatic || !field.kind.solid) continue;
    const ClassPlan& held = plan_.classes[random_.pick(plan_.subclassesOf(field.kind.classIndex))];
    body += fill(held.hasMaker ? "$0.$1 = new $2().make$2(3);\n" : "$0.$1 = new $2();\n",
                 {temporary({Kind::Object, field.owner}), field.name, held.name});
  }
  if (plan_.options.level > Level::BareMain) body += declareLocals(random_.between(2, 4));
  // Every method has a receiver at hand, often of a class that only the input decides.
  for (const Family& family : plan_.families) {
    const Kind kind{Kind::Object, family.owners[0], true};
    if (findVariable(kind, Use::Read) && random_.percent(75)) continue;
    const Text made = objectChosenByInput(kind.classIndex);
    body += fill("$0 = $1;\n", {variables_[declare(kind)].name, made});
  }
  if (link() != nullptr) {
    declare(link()->kind);
    body += countedLoop(1, [&] { return push() + "0;"; }) + "\n";
  }
  size_ = 50 * static_cast<int>(plan_.scale);
  body += statements(3 + 3 * plan_.scale, 4);
  for (const Family& family : plan_.families) {
    if (&family == &plan_.families.back() || random_.percent(60)) body += exercise(family);
  }
  body += showState();
  if (!plan_.families.empty() && random_.percent(15)) body += useNull();
  return fill("main {\n$0$1}\n", {declarations(0), body});
}

}  // namespace djc::reference
