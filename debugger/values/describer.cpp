// A value that its type cannot have is shown as the plain number, so that nothing of what memory holds is hidden.
#include "debugger/values/describer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace djc::debugger {

std::string Describer::flagged(const std::string& text, const std::string& problem) {
  if (problem.empty()) return text;
  return text + (text.empty() ? "!!" : " !!") + (reasonsGiven_.insert(problem).second ? " " + problem : "");
}

std::string Describer::describe(const Value& value) {
  if (value.place && value.place->kind == Place::Kind::Pc) return listing_.nameOf(value.word);
  std::string number = std::to_string(value.word);
  if (!value.type || value.type->kind == Type::Kind::Nat) return number;
  if (value.type->kind == Type::Kind::Bool) {
    if (value.word > 1) return flagged(number, "not a bool");
    return value.word == 1 ? "true" : "false";
  }
  if (value.word == 0) return "null";
  const SymbolTables& symbols = memory().symbols();
  const std::optional<ClassId> actual = classAt(memory().heap(), value.word);
  if (!actual) return flagged(number, "no object is there");
  const bool fits = symbols.isSubclass(*actual, value.type->classId);
  return flagged(symbols.classes[*actual].name + "@" + number,
                 fits ? "" : "not of class " + symbols.classes[value.type->classId].name);
}

std::string Describer::describeInFull(const Value& value) {
  constexpr std::size_t kMostFields = 40;
  std::string text = describe(value);
  const std::optional<std::vector<Slot>> fields = memory_ ? memory_->fieldsOf(value) : std::nullopt;
  if (!fields) return text;
  std::vector<std::string> shown;
  for (const Slot& field : std::span(*fields).first(std::min(fields->size(), kMostFields)))
    shown.push_back(describe(field));
  if (fields->size() > kMostFields) shown.push_back(fmt::format("and {} more", fields->size() - kMostFields));
  return fmt::format("{} {{{}}}", text, fmt::join(shown, ", "));
}

std::string Describer::describeChange(const Value& watched, Word before, Word after) {
  const std::string first = describe(Value{before, watched.place, watched.type});
  return fmt::format("changes from {} to {}", first, describe(Value{after, watched.place, watched.type}));
}

std::string Describer::describe(const Slot& slot) { return slot.name + " = " + describe(memory().valueIn(slot)); }

std::string Describer::describe(const Frame& frame) {
  if (!frame.call) return flagged("", frame.problem);
  const SymbolTables& symbols = memory().symbols();
  const MethodInfo& method = symbols.methods[frame.call->method];
  if (!method.owner) return "main";
  std::vector<std::string> arguments;
  if (!frame.isReady) arguments.emplace_back("...");
  for (const Slot& slot : frame.slots) {
    if (slot.type && arguments.size() <= method.parameterCount) arguments.push_back(describe(slot));
  }
  return fmt::format("{}({})", symbols.fullNameOf(frame.call->method), fmt::join(arguments, ", "));
}

}  // namespace djc::debugger
