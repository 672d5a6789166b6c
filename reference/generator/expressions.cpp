// The body writer's expressions. The menus lean toward what optimisers get wrong: effects inside operands, arithmetic
// that wraps or stops at zero, repeated expressions and tests, aliases, overrides and null.
#include <algorithm>

#include "reference/generator/body_writer.h"
#include "runtime/program.h"

namespace djc::reference {

std::string BodyWriter::value(const Kind& kind, int depth) {
  if (kind.sort == Kind::Object) return object(kind, depth);
  return kind.sort == Kind::Nat ? nat(depth) : test(depth);
}

std::string BodyWriter::number(std::uint32_t number) const {
  if (number <= dism::kLargestImmediate || plan_.options.largeLiterals) return std::to_string(number);
  return fill("($0 * 2 + $1)", {std::to_string(number / 2), std::to_string(number % 2)});
}

std::string BodyWriter::literal() {
  if (random_.percent(45)) return number(random_.pick({0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 10}));
  if (random_.percent(75)) {
    const std::uint32_t favourite = random_.pick(plan_.constants);
    return number(favourite - 1 + random_.pick({0, 1, 1, 1, 2}));
  }
  if (random_.percent(25)) return number(random_.below(UINT32_MAX));
  return number(random_.pick({65535U, 65536U, 2147483646U, 2147483647U, 2147483648U, 4294967294U, 4294967295U}));
}

std::string BodyWriter::truth(bool truth) const {
  if (plan_.has(Feature::Bool)) return truth ? "true" : "false";
  return truth ? "1" : "0";
}

// The operands may be evaluated in either order.
std::string BodyWriter::less(const Text& left, const Text& right) {
  if (plan_.has(Feature::Less) && (!plan_.has(Feature::Greater) || random_.percent(50))) {
    return fill("($0 < $1)", {left, right});
  }
  return fill(plan_.has(Feature::Greater) ? "($1 > $0)" : "(!(($1 - $0) == 0))", {left, right});
}

std::string BodyWriter::both(const Text& left, const Text& right) {
  if (plan_.has(Feature::And)) return fill("($0 && $1)", {left, right});
  if (plan_.has(Feature::Or)) return fill("(!((!$0) || (!$1)))", {left, right});
  return fill("(if ($0) { $1; } else { $2; })", {left, right, truth(false)});
}

std::string BodyWriter::either(const Text& left, const Text& right) {
  if (plan_.has(Feature::Or)) return fill("($0 || $1)", {left, right});
  return fill("(!$0)", {both(fill("(!$0)", {left}), fill("(!$0)", {right}))});
}

std::string BodyWriter::comparison(const Text& left, const Text& right) {
  Text text = fill("($0 == $1)", {left, right});
  if (random_.percent(65)) text = random_.percent(50) ? less(left, right) : less(right, left);
  return random_.percent(25) ? fill("(!$0)", {text}) : text;
}

std::string BodyWriter::atMost(std::uint32_t limit, int depth) {
  if (random_.percent(40)) return number(random_.between(limit / 2, limit));
  return fill(random_.percent(80) ? "($0 - ($0 - $1))" : "($0 - $1)", {number(limit), nat(depth)});
}

// Only `main` reads in loops, so that the input seldom runs out.
std::string BodyWriter::read() {
  constexpr std::uint64_t kCost = 60;
  if (rounds_ > (self_ ? 1 : 12) || !affords(kCost)) return "";
  cost_ += rounds_ * kCost;
  return "readNat()";
}

std::string BodyWriter::remembered(std::vector<Text>& memory, const std::function<Text()>& write) {
  if (!memory.empty() && random_.percent(45)) return random_.pick(memory);
  Text text = write();
  memory.push_back(text);
  return text;
}

std::string BodyWriter::pureNat(int depth) {
  const int rest = spend(depth);
  const auto operation = [&](std::string_view pattern) {
    return rest < 0 ? "" : fill(pattern, {pureNat(rest), pureNat(rest)});
  };
  if (random_.percent(rest < 0 ? 70 : 20)) {
    if (Place place = purePlace({}, Use::Read); !place.text.empty()) return place.text;
  }
  return choose(Menu::PureNat, {
                                   {3, [&] { return literal(); }},
                                   {4, [&] { return operation("($0 + $1)"); }},
                                   {3, [&] { return operation("($0 - $1)"); }},
                                   {3, [&] { return operation("($0 * $1)"); }},
                                   {1, [&] { return operation("(($0 - $1) + $1)"); }},
                                   {1, [&] { return operation("(($0 + $1) - $1)"); }},
                                   {1, [&] { return operation("(($1 + $0) - ($0 + 1))"); }},
                                   {1, [&] { return operation("(($0 * $1) + $0)"); }},
                               });
}

std::string BodyWriter::pureTest() {
  return remembered(pastTests_, [&] {
    const Text left = pureNat(random_.percent(25) ? 1 : 0);
    return comparison(left, random_.percent(55) ? literal() : pureNat(0));
  });
}

std::string BodyWriter::nat(int depth) {
  const int rest = spend(depth);
  if (rest < 0) return pureNat(0);
  const auto operation = [&](std::string_view pattern) { return fill(pattern, {nat(rest), nat(rest)}); };
  const auto withConstants = [&] {
    const auto sign = [&] { return random_.pick({"+", "-", "*"}); };
    return fill("(($0 $1 $2) $3 $4)", {nat(rest), sign(), literal(), sign(), literal()});
  };
  const auto aroundAssignment = [&]() -> Text {
    const Text place = purePlace({}, Use::Both).text;
    if (place.empty()) return "";
    return fill(random_.pick({"($0 + ($0 = $1))", "(($0 = $1) * $0)", "($0 - ($1 + $0))"}), {place, nat(rest)});
  };
  const auto asNumber = [&] {
    return plan_.has(Feature::Bool) || random_.percent(30) ? fill("(if ($0) { 1; } else { 0; })", {test(rest)})
                                                           : test(rest);
  };
  const auto loopValue = [&]() -> Text {
    // A loop that is itself an operand shows a word that it leaves on the stack, even if it never goes round.
    if (plan_.has(Feature::For) && random_.percent(30))
      return fill("($0 + (for (1; $1; 2) { 3; }))", {nat(rest), truth(false)});
    if (plan_.has(Feature::While) && random_.percent(30))
      return fill("($0 + (while ($1) { 3; }))", {nat(rest), truth(false)});
    const Text loop = countedLoop(rest, [&] { return block(std::nullopt, rest); });
    return loop.empty() ? "" : fill("(if ($0) { $1 } else { 1; })", {truth(true), loop});
  };
  return choose(Menu::Nat, {
                               {8, [&] { return pureNat(0); }},
                               {8, [&] { return remembered(pastNats_, [&] { return pureNat(2); }); }},
                               {8, [&] { return operation("($0 + $1)"); }},
                               {4, [&] { return operation("($0 - $1)"); }},
                               {3, [&] { return operation("($0 * $1)"); }},
                               {2, withConstants},
                               {2, aroundAssignment},
                               {2, asNumber},
                               {1, loopValue},
                               {4, [&] { return fieldPlace({}, Use::Read, rest).text; }},
                               {3, [&] { return assignment({}, rest); }},
                               {10, [&] { return call(Kind{}, rest); }},
                               {10, [&] { return recursiveCall({}, rest); }},
                               {3, [&] { return choice(Kind{}, rest); }},
                               {2, [&] { return guardedChoice(Kind{}, rest); }},
                               {2, [&] { return fill("printNat($0)", {nat(rest)}); }},
                               {1, [&] { return read(); }},
                           });
}

std::string BodyWriter::classTest(const Text& object) {
  if (!plan_.has(Feature::InstanceOf)) return "";
  return fill("($0 instanceof $1)", {object, random_.pick(plan_.classes).name});
}

std::string BodyWriter::test(int depth) {
  constexpr Kind kBool{Kind::Bool};
  constexpr Kind kAnyObject{Kind::Object};
  const int rest = spend(depth);
  if (rest < 0) {
    const Text flag = random_.percent(35) ? purePlace(kBool, Use::Read).text : "";
    return flag.empty() ? pureTest() : flag;
  }
  const auto joined = [&](Text (BodyWriter::*join)(const Text&, const Text&), Text (BodyWriter::*operand)(int)) {
    const Text left = (this->*operand)(rest);
    return (this->*join)(left, (this->*operand)(rest));
  };
  // The declared type of the left side is above that of the right, as `==` demands.
  const auto identity = [&]() -> Text {
    const Place left = purePlace(kAnyObject, Use::Read);
    if (left.text.empty()) return fill("($0 == null)", {object(kAnyObject, rest)});
    return fill("($0 == $1)", {left.text, object({Kind::Object, left.kind.classIndex}, rest)});
  };
  const auto nullGuard = [&]() -> Text {
    const auto variable = findVariable(kAnyObject, Use::Read);
    if (!variable) return "";
    const Text isNull = fill("($0 == null)", {variables_[*variable].name});
    const Text right = whileLocked(*variable, true, [&] { return test(rest); });
    return random_.percent(50) ? either(isNull, right) : both(fill("(!$0)", {isNull}), right);
  };
  return choose(Menu::Test,
                {
                    {10, [&] { return pureTest(); }},
                    {1, [&] { return truth(random_.percent(50)); }},
                    {4, [&] { return purePlace(kBool, Use::Read).text; }},
                    {6, [&] { return joined(&BodyWriter::comparison, &BodyWriter::nat); }},
                    {4, [&] { return joined(&BodyWriter::both, &BodyWriter::test); }},
                    {3, [&] { return joined(&BodyWriter::either, &BodyWriter::test); }},
                    {2, [&] { return fill("(!$0)", {test(rest)}); }},
                    {1,
                     [&] {
                       return fill("($0 == $1)", {test(rest), test(rest)});
                     }},
                    {3, identity},
                    {2, nullGuard},
                    {3, [&] { return plan_.has(Feature::InstanceOf) ? classTest(object(kAnyObject, rest)) : ""; }},
                    {3, [&] { return plan_.has(Feature::Bool) ? "" : nat(rest); }},
                    {2, [&] { return assignment(kBool, rest); }},
                    {6, [&] { return call(kBool, rest); }},
                    {8, [&] { return recursiveCall(kBool, rest); }},
                    {2, [&] { return choice(kBool, rest); }},
                });
}

std::string BodyWriter::create(std::size_t classIndex) {
  const ClassPlan& made = plan_.classes[classIndex];
  cost_ += rounds_ * (made.hasMaker ? 20 : 5);
  return made.hasMaker ? fill("new $0().make$0($1)", {made.name, pureNat(0)}) : fill("new $0()", {made.name});
}

std::string BodyWriter::object(const Kind& kind, int depth) {
  const int rest = spend(depth);
  const auto created = [&] { return create(random_.pick(plan_.subclassesOf(kind.classIndex))); };
  const auto atHand = [&]() -> Text {
    Text text = random_.percent(60) ? purePlace(kind, Use::Read).text : "";
    if (text.empty()) text = pureReceiver(kind.classIndex);
    if (text.empty()) text = kind.solid || random_.percent(50) ? created() : "null";
    return text;
  };
  if (rest < 0) return atHand();
  const auto madeOnFirstUse = [&]() -> Text {
    const Text place = purePlace({Kind::Object, kind.classIndex}, Use::Both).text;
    return place.empty() ? "" : fill("(if ($0 == null) { $0 = $1; } else { $0; })", {place, created()});
  };
  return choose(Menu::Object, {
                                  {10, atHand},
                                  {4, created},
                                  {2, [&] { return kind.solid ? "" : "null"; }},
                                  {3, [&] { return fieldPlace(kind, Use::Read, rest).text; }},
                                  {2, madeOnFirstUse},
                                  {2, [&] { return assignment(kind, rest); }},
                                  {6, [&] { return call(kind, rest); }},
                                  {8, [&] { return recursiveCall(kind, rest); }},
                                  {4, [&] { return choice(kind, rest); }},
                              });
}

std::string BodyWriter::assignment(const Kind& kind, int depth) {
  const Place place = random_.percent(70) ? purePlace(kind, Use::Write) : fieldPlace(kind, Use::Write, depth);
  return place.text.empty() ? "" : fill("($0 = $1)", {place.text, value(place.kind, depth)});
}

// Plain variables are common, since passing them in another order is hard on a register allocator.
std::string BodyWriter::arguments(const Family& family, const Text& fuel, int depth) {
  Text text = fuel;
  for (std::size_t index = fuel.empty() ? 0 : 1; index < family.parameters.size(); ++index) {
    const Kind& kind = family.parameters[index];
    const auto variable = random_.percent(35) ? findVariable(kind, Use::Read) : std::nullopt;
    if (index > 0) text += ", ";
    Text argument = !self_ && kind.sort == Kind::Nat && random_.percent(30) ? read() : "";
    if (argument.empty() && variable) argument = variables_[*variable].name;
    text += argument.empty() ? value(kind, index < 3 ? depth : std::min(depth, 1)) : argument;
  }
  return text;
}

std::string BodyWriter::call(const std::optional<Kind>& result, int depth) {
  std::vector<const Family*> callable;
  for (const Family& family : plan_.families) {
    const bool isEarlier = !self_ || family.group < family_->group;
    if (isEarlier && affords(family.cost) && (!result || plan_.fits(family.result, *result))) {
      callable.push_back(&family);
    }
  }
  if (callable.empty()) return "";
  const Family& family = *random_.pick(callable);
  const Text object = receiver(family.owners[0], std::max(depth, 0));
  return object.empty() ? "" : callOn(object, family, depth);
}

std::string BodyWriter::callOn(const Text& object, const Family& family, int depth) {
  cost_ += rounds_ * family.cost;
  Text fuel;
  if (family.recursion == Family::Down) fuel = atMost(family.depth, depth);
  if (family.recursion == Family::Up) fuel = atMost(2, depth);
  return fill("$0($1)", {member(object, family.name, false), arguments(family, fuel, depth)});
}

std::string BodyWriter::recursiveCall(const Kind& result, int depth) {
  if (recursiveCalls_ < rounds_) return "";
  std::vector<const Family*> group;
  for (const Family& family : plan_.families) {
    if (family.group == family_->group && plan_.fits(family.result, result)) group.push_back(&family);
  }
  if (group.empty()) return "";
  recursiveCalls_ -= rounds_;
  const Family& family = *random_.pick(group);
  if (family.recursion == Family::Links) {
    return fill("this.$0.$1($2)", {plan_.fields[family.link].name, family.name, arguments(family, "", depth)});
  }
  const Text fuel = fill("($0 $1 $2)", {variables_[0].name, family.recursion == Family::Down ? "-" : "+",
                                        random_.percent(80) ? "1" : "2"});
  const Text object = random_.percent(70) ? "this" : pureReceiver(family.owners[0]);
  return fill("$0($1)", {member(object, family.name, false), arguments(family, fuel, depth)});
}

// With no kind, the branches are there for their effects.
std::string BodyWriter::choice(const std::optional<Kind>& kind, int depth) {
  const Text condition = test(std::min(depth, 2));
  // Only one branch runs, so each may make all the recursive calls that are left.
  const std::uint64_t callsBefore = recursiveCalls_;
  const Text thenBlock = block(kind, depth);
  const std::uint64_t callsLeft = std::exchange(recursiveCalls_, callsBefore);
  const Text elseBlock = !kind && random_.percent(40) ? "0;" : block(kind, depth);
  recursiveCalls_ = std::min(recursiveCalls_, callsLeft);
  return fill("(if ($0) { $1 } else { $2 })", {condition, thenBlock, elseBlock});
}

// An `if` that finds a reference not to be null, and then relies on it.
std::string BodyWriter::guardedChoice(const std::optional<Kind>& kind, int depth) {
  const Place place = purePlace({Kind::Object}, Use::Read);
  if (place.text.empty()) return "";
  const std::size_t variable = declare({Kind::Object, place.kind.classIndex});
  const Text subject = fill("($0 = $1)", {variables_[variable].name, place.text});
  Text guard = random_.percent(40) ? classTest(subject) : "";
  if (guard.empty()) guard = fill("!($0 == null)", {subject});
  return fill("(if ($0) { $1 } else { $2 })",
              {guard, whileLocked(variable, true, [&] { return block(kind, depth); }), block(kind, depth - 1)});
}

}  // namespace djc::reference
