// What can be seen in a program's text or in its errors. What only a run shows is in question.cpp.
#include "grader/suite/fairness.h"

#include <algorithm>

#include "driver/pipeline.h"
#include "support/numbers.h"
#include "support/words.h"
#include "typecheck/rules.h"

namespace djc::grader {
namespace {

bool isLargeLiteral(std::string_view token) {
  return token.front() >= '0' && token.front() <= '9' && !toNumber<std::int32_t>(token);
}

// Other scanners may take a form feed for white space, or an accented letter for a letter.
bool isUnusualCharacter(std::string_view token) {
  const auto first = static_cast<unsigned char>(token.front());
  return first < ' ' || first > '~';
}

bool isOurLimit(const Diagnostic& error) { return error.message.find("than the limit of") != std::string::npos; }

// The staff's checker refuses such a pair in a class and its superclass, but seems to accept it in one class.
bool isStaticBesideInstanceField(const Diagnostic& error, const ast::Program& tree) {
  if (error.rule != infoOf(Rule::UniqueField).name) return false;
  const auto isStatic = [&](Span name) {
    return std::ranges::any_of(tree.classes, [&](const ast::Class& owner) {
      return std::ranges::any_of(owner.statics, [&](const ast::Variable& field) { return field.name.span == name; });
    });
  };
  return isStatic(error.span) != isStatic(error.notes.front().span);
}

}  // namespace

std::string unfairnessOfText(std::string_view text) {
  if (const std::optional<std::string> problem = explainWrongEncoding(text)) return *problem;
  const std::vector<std::string_view> tokens = roughTokens(text);
  if (std::ranges::any_of(tokens, isLargeLiteral)) return "it has a literal above 2147483647";
  if (std::ranges::any_of(tokens, isUnusualCharacter)) {
    return "outside its comments, it has a character that is not printable ASCII";
  }
  return "";
}

std::string unfairnessOfRejection(const Source& source, const Edition& edition, const Diagnostics& diagnostics) {
  const std::vector<Diagnostic>& errors = diagnostics.all();
  if (std::ranges::all_of(errors, isOurLimit)) return "it is rejected only for passing a limit of djc's";
  if (errors.front().rule != infoOf(Rule::UniqueField).name) return "";
  const ast::Program tree = parseSource(source, edition).value.value();
  const bool isOpen =
      std::ranges::all_of(errors, [&](const Diagnostic& error) { return isStaticBesideInstanceField(error, tree); });
  return isOpen ? "its only error is a static and an instance field of one name in one class" : "";
}

}  // namespace djc::grader
