// The static rules of DJ, each with a name. Every error of the checker names the rule that is broken, so that a tool
// can tell whether two programs are wrong for the same reason without reading the messages.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "lexer/edition.h"

namespace djc {

// clang-format off
enum class Rule : std::uint8_t {
  UniqueClass, PredeclaredObject, KnownSuperclass, KnownType, NoCycle, FinalClass,
  UniqueField, InheritedField, UniqueMethod, FinalMethod, Override, UniqueVariable, Result,
  KnownVariable, KnownField, KnownMethod, KnownClass, ThisInClass, CallInClass, Receiver,
  Assignment, Argument, ArgumentCount, Arithmetic, Ordering, Equality, Logic, Not, Print, Assert, InstanceOf,
  IfTest, Branches, LoopTest,
  ParameterLimit,  // Ours, and no rule of the language.
};
// clang-format on

struct RuleInfo {
  std::string_view name;
  std::string_view statement;
  std::optional<Feature> feature;  // What an edition needs in order to have the rule.
};

constexpr auto kRules = std::to_array<RuleInfo>({
    {"unique-class", "class names are unique"},
    {"predeclared-object", "no class is named `Object`"},
    {"known-superclass", "a superclass exists"},
    {"known-type", "a declared type exists"},
    {"no-cycle", "inheritance has no cycle"},
    {"final-class", "a final class has no subclass", Feature::Final},
    {"unique-field", "a field's name is unique in its class"},
    {"inherited-field", "a field does not hide an inherited one"},
    {"unique-method", "a method's name is unique in its class"},
    {"final-method", "a final method is not overridden", Feature::Final},
    {"override", "an override keeps the signature"},
    {"unique-variable", "parameters and locals have distinct names"},
    {"result", "a method's body fits its result type"},
    {"known-variable", "a bare name is declared"},
    {"known-field", "the receiver's class has the field"},
    {"known-method", "the receiver's class has the method"},
    {"known-class", "a class named in an expression exists"},
    {"this-in-class", "`this` is inside a class"},
    {"call-in-class", "a call without a receiver is inside a class"},
    {"receiver", "a receiver has a class type"},
    {"assignment", "an assigned value fits its target"},
    {"argument", "an argument fits its parameter"},
    {"argument-count", "a call has an argument for each parameter", Feature::ParameterLists},
    {"arithmetic", "arithmetic takes nats"},
    {"ordering", "only nats are ordered"},
    {"equality", "the sides of `==` have related types"},
    {"logic", "a logical operator takes tests"},
    {"not", "`!` takes a test"},
    {"print", "`printNat` takes a nat"},
    {"assert", "`assert` takes a test", Feature::Assert},
    {"instanceof", "`instanceof` takes an object", Feature::InstanceOf},
    {"if-test", "an `if` has a test"},
    {"branches", "the branches of an `if` agree"},
    {"loop-test", "a loop has a test"},
    {"parameter-limit", "a method does not have too many parameters", Feature::ParameterLists},
});
static_assert(kRules.size() == static_cast<std::size_t>(Rule::ParameterLimit) + 1);

constexpr const RuleInfo& infoOf(Rule rule) { return kRules[static_cast<std::size_t>(rule)]; }

// Whether the definition of an edition has the rule. Where `Object` is a keyword, no class of that name even parses.
inline bool isRuleOf(const RuleInfo& rule, const Edition& edition) {
  if (rule.name == infoOf(Rule::ParameterLimit).name) return false;
  if (rule.name == infoOf(Rule::PredeclaredObject).name) return !edition.has(Feature::ObjectKeyword);
  return !rule.feature || edition.has(*rule.feature);
}

}  // namespace djc
