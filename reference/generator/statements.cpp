// The body writer's statements and loops. Every loop has a counter, or follows links, that its body cannot assign.
#include <algorithm>
#include <array>

#include "reference/generator/body_writer.h"

namespace djc::reference {
namespace {

constexpr std::uint32_t kUsualListLength = 6;

}  // namespace

std::string BodyWriter::block(const std::optional<Kind>& kind, int depth) {
  if (kind) {
    return fill("$0$1;", {statements(depth > 0 ? random_.pick({0, 0, 0, 1, 2}) : 0, depth), value(*kind, depth)});
  }
  return statements(random_.pick({1, 1, 2, 2, 3, 4}), depth);
}

std::string BodyWriter::statements(std::uint32_t count, int depth) {
  Text text;
  for (; count > 0 && (size_ > 0 || text.empty()); --count) text += statement(depth) + "\n";
  return text;
}

// The last expression is always a nat, so that any two blocks can be the branches of an `if`.
std::string BodyWriter::statement(int depth) {
  const int rest = spend(depth);
  const int operands = std::clamp(rest + 1, 0, 2);
  const auto ended = [](const Text& text) { return text.empty() ? "" : text + ";"; };
  const auto discarded = [](const Text& text) { return text.empty() ? "" : text + "; 0;"; };
  const auto ifRoom = [&](const std::function<Text()>& write) { return rest < 0 ? "" : write(); };
  const auto loop = [&] { return countedLoop(rest, [&] { return block(std::nullopt, rest); }); };
  const auto setConstant = [&]() -> Text {
    const auto field = std::ranges::find(plan_.fields, FieldPlan::Constant, &FieldPlan::role);
    const Text holder = field == plan_.fields.end() ? "" : pureReceiver(field->owner);
    return holder.empty() ? "" : fill("$0 = $1;", {member(holder, field->name, true), number(plan_.constants[1])});
  };
  return choose(Menu::Statement, {
                                     {8, [&] { return fill("printNat($0);", {nat(operands + 1)}); }},
                                     {10, [&] { return ended(assignment({}, operands)); }},
                                     {10, [&] { return update(operands); }},
                                     {3, [&] { return discarded(assignment({Kind::Bool}, operands)); }},
                                     {5, [&] { return discarded(assignment({Kind::Object}, operands)); }},
                                     {9, [&] { return discarded(call(std::nullopt, operands)); }},
                                     {1, [&] { return discarded(value(plan_.randomKind(random_), operands)); }},
                                     {1,
                                      [&] {
                                        return show({test(operands), {Kind::Bool}});
                                      }},
                                     {1, setConstant},
                                     {2, [&] { return rotation(); }},
                                     {1, [&] { return discarded(assertion(operands)); }},
                                     {3, [&] { return push(); }},
                                     {1, [&] { return unlink(); }},
                                     {8, [&] { return rest < 0 ? "" : ended(choice(std::nullopt, rest)); }},
                                     {2, [&] { return rest < 0 ? "" : ended(guardedChoice(std::nullopt, rest)); }},
                                     {9, [&] { return ifRoom(loop); }},
                                     {4, [&] { return rest < 0 ? "" : walk(rest); }},
                                     {1, [&] { return rest < 0 ? "" : chase(rest); }},
                                 });
}

std::string BodyWriter::update(int depth) {
  const Text place = purePlace({}, Use::Both).text;
  if (place.empty()) return "";
  return fill(random_.pick({"$0 = $0 + $1;", "$0 = $0 + $1;", "$0 = $1 + $0;", "$0 = $0 * 3 + $1;", "$0 = $0 - $1;"}),
              {place, random_.percent(25) ? "1" : nat(depth)});
}

std::string BodyWriter::rotation() {
  const std::array<Text, 3> places = {purePlace({}, Use::Both).text, purePlace({}, Use::Both).text,
                                      purePlace({}, Use::Both).text};
  if (std::ranges::count(places, "") > 0 || places[0] == places[1]) return "";
  return fill(random_.pick({"$3 = $0; $0 = $1; $1 = $3;", "$3 = $0; $0 = $1; $1 = $2; $2 = $3;",
                            "$3 = $0 + $1; $0 = $1; $1 = $3;"}),
              {places[0], places[1], places[2], temporary({})});
}

std::string BodyWriter::assertion(int depth) {
  if (!plan_.has(Feature::Assert)) return "";
  if (random_.percent(plan_.recklessness * 6)) return fill("assert $0", {test(depth)});
  const std::uint32_t limit = random_.pick(plan_.constants);
  const Text holds = less(atMost(limit, depth), number(limit + 1));
  return plan_.has(Feature::Bool) ? fill("assert $0", {holds}) : fill("printNat(assert $0 * 7)", {holds});
}

const FieldPlan* BodyWriter::link() const {
  const auto found = std::ranges::find(plan_.fields, FieldPlan::Link, &FieldPlan::role);
  return found == plan_.fields.end() ? nullptr : &*found;
}

std::string BodyWriter::push() {
  if (link() == nullptr) return "";
  const Text head = purePlace(link()->kind, Use::Both).text;
  if (head.empty()) return "";
  const FieldPlan& payload = *std::next(link());
  return fill("$0 = $1; $0.$2 = $3; $3 = $0; $0.$4 = $5;",
              {temporary(link()->kind), create(random_.pick(plan_.subclassesOf(link()->owner))), link()->name, head,
               payload.name, pureNat(1)});
}

// A method that follows links has tested its own, and that must stay.
std::string BodyWriter::unlink() {
  if (link() == nullptr || (self_ && family_->recursion == Family::Links)) return "";
  const Text head = purePlace(link()->kind, Use::Both).text;
  if (head.empty()) return "";
  return fill(
      random_.pick({"if ($0 == null) { 0; } else { $0 = $0.$1; 0; };",
                    "if ($0 == null) { 0; } else { if ($0.$1 == null) { 0; } else { $0.$1 = $0.$1.$1; 0; }; };"}),
      {head, link()->name});
}

std::string BodyWriter::walk(int depth) {
  if (link() == nullptr || !affords(kUsualListLength * 20)) return "";
  const Text head = purePlace(link()->kind, Use::Read).text;
  if (head.empty()) return "";
  const std::size_t cursor = declare(link()->kind);
  const Text name = variables_[cursor].name;
  // A list has no fixed length, so a recursive call for each node could not be counted.
  const std::uint64_t calls = std::exchange(recursiveCalls_, 0);
  Loop loop{fill("$0 = $1", {name, head}), fill("(!($0 == null))", {name}), fill("$0 = $0.$1", {name, link()->name})};
  const Text body = whileLocked(cursor, true, [&] {
    return repeated(kUsualListLength, [&] {
      if (random_.percent(25)) loop.test = both(loop.test, test(1));
      return block(std::nullopt, depth);
    });
  });
  recursiveCalls_ = calls;
  return spell(loop, body);
}

// Follows an ordinary field, which may go round in a ring.
std::string BodyWriter::chase(int depth) {
  const FieldPlan* field = findField({Kind::Object}, Use::Read);
  if (field == nullptr || !plan_.isSubclass(field->kind.classIndex, field->owner)) return "";
  const std::size_t cursor = declare({Kind::Object, field->owner});
  const Text name = variables_[cursor].name;
  const Text start = object({Kind::Object, field->owner}, 1);
  const Text loop = countedLoop(depth, [&] {
    const Text body = whileLocked(cursor, true, [&] { return block(std::nullopt, depth); });
    return fill("if ($0 == null) { 0; } else { $1 $0 = $0.$2; 0; };", {name, body, field->name});
  });
  return fill("$0 = $1; $2 0;", {name, start, loop});
}

std::string BodyWriter::repeated(std::uint32_t rounds, const std::function<Text()>& write) {
  const std::uint64_t outer = std::exchange(rounds_, rounds_ * std::max(rounds, 1U));
  Text text = write();
  rounds_ = outer;
  return text;
}

BodyWriter::Loop BodyWriter::countingPattern(const Text& counter, int depth) {
  const std::uint32_t rounds = rounds_ == 1 ? random_.pick({1, 2, 3, 4, 5, 6, 8, 9, 17}) : random_.between(1, 4);
  const Text stride = number(random_.pick({1, 1, 1, 1, 2, 3}));
  const Text up = fill("$0 = $0 + $1", {counter, stride});
  const Text increment = fill("$0 = $0 + 1", {counter});
  const Text fromZero = counter + " = 0";
  const auto differs = [&](const Text& end) { return fill("(!($0 == $1))", {counter, end}); };
  const std::uint32_t high = random_.pick({2147483647U, 4294967295U, 65535U}) - random_.below(rounds + 1);
  switch (random_.below(12)) {
    case 0: return {fromZero, differs(number(rounds)), increment, rounds};
    case 1: return {counter + " = " + number(high), differs(number(high + rounds)), increment, rounds};
    case 2: return {counter + " = 1", less(counter, number(1U << rounds)), fill("$0 = $0 * 2", {counter}), rounds};
    case 3: return {fromZero, less(fill("($0)", {increment}), number(rounds + 1)), "0", rounds};
    case 4: return {fromZero, less(fill("($0 * $0)", {counter}), number(rounds * rounds)), up, rounds};
    case 5: return {counter + " = " + atMost(2, depth), fill("(!$0)", {less(number(rounds), counter)}), up, rounds + 1};
    case 6:
    case 7:
      return {counter + " = " + atMost(rounds, depth), random_.percent(50) ? less("0", counter) : differs("0"),
              fill("$0 = $0 - $1", {counter, stride}), rounds};
    case 8:
    case 9: {
      const Text bound = temporary({});
      return {fill("$0 = ($1 = $2) * 0", {counter, bound, atMost(rounds, depth)}), less(counter, bound), up, rounds};
    }
    default: return {fromZero, less(counter, number(rounds)), up, rounds};
  }
}

std::string BodyWriter::countedLoop(int depth, const std::function<Text()>& writeBody) {
  if (!affords(100)) return "";
  // With no variable to count in, a loop can only go round for as long as the input says.
  if (plan_.options.level == Level::BareMain) {
    return rounds_ > 1 ? "" : spell({nat(1), less("3", "readNat()"), nat(1)}, repeated(2, writeBody));
  }
  const auto write = [&](const Text& counter) {
    Loop loop = countingPattern(counter, std::min(depth, 1));
    Text body = repeated(loop.rounds + 1, [&] {
      if (random_.percent(15)) loop.test = random_.percent(50) ? both(loop.test, test(1)) : both(test(1), loop.test);
      return writeBody();
    });
    if (!random_.percent(12)) return spell(loop, body);
    // The same loop, run by a flag.
    const Text flag = temporary({Kind::Bool});
    body = fill("if ($0) { $1 $2; 0; } else { $3 = $4; 0; };", {loop.test, body, loop.step, flag, truth(false)});
    return loop.start + "; " + spell({flag + " = " + truth(true), flag, "0"}, body);
  };
  // Nothing that the loop calls can reach the loop again, unless this method is recursive.
  for (std::size_t index = 0; self_ && family_->recursion == Family::None && index < plan_.fields.size(); ++index) {
    const FieldPlan& field = plan_.fields[index];
    if (field.role == FieldPlan::Counter && plan_.isSubclass(*self_, field.owner) &&
        takenCounters_.insert(index).second) {
      return write("this." + field.name);
    }
  }
  const auto reused = random_.percent(35) ? findVariable({}, Use::Write) : std::nullopt;
  const std::size_t counter = reused ? *reused : declare({});
  return whileLocked(counter, false, [&] { return write(Text(variables_[counter].name)); });
}

std::string BodyWriter::spell(const Loop& loop, const Text& body) {
  if (plan_.has(Feature::For) && (!plan_.has(Feature::While) || random_.percent(50))) {
    return fill("for ($0; $1; $2) {\n$3};", {loop.start, loop.test, loop.step, body});
  }
  if (!plan_.has(Feature::While)) {
    return fill("$0; if ($1) { $3 $2; 0; } else { 0; };", {loop.start, loop.test, loop.step, body});
  }
  return fill("$0; while ($1) {\n$3 $2; };", {loop.start, loop.test, loop.step, body});
}

}  // namespace djc::reference
