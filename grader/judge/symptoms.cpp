// A symptom is a general phrase, and then perhaps a colon and a detail. See grader/reports/causes.cpp.
#include "grader/judge/symptoms.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "grader/judge/messages.h"
#include "typecheck/rules.h"

namespace djc::grader {
namespace {

// Wrong numbers have many causes. Only those that are wrong in a regular way are called alike.
std::string symptomOfOutput(const std::vector<dism::Word>& actual, const std::vector<dism::Word>& expected) {
  if (actual.empty()) return "the program prints nothing";
  if (actual.size() > expected.size() &&
      std::search(actual.begin(), actual.end(), expected.begin(), expected.end()) != actual.end()) {
    return "the program prints more numbers than it should";
  }
  const dism::Word excess = actual.front() - (expected.empty() ? 0 : expected.front());
  if (!std::ranges::equal(actual, expected, [&](dism::Word one, dism::Word other) { return one - other == excess; })) {
    return "";
  }
  return fmt::format("every number that the program prints is off by {}", static_cast<std::int32_t>(excess));
}

}  // namespace

std::string_view errorOf(const Question& question) {
  constexpr std::array<std::string_view, 3> kErrors = {"a lexical", "a syntax", "a semantic"};
  return kErrors[static_cast<std::size_t>(std::get<Rejection>(question.answer).stage.value_or(Stage::Check))];
}

std::string symptomOfAcceptance(const Question& question) {
  const std::string symptom = fmt::format("the compiler accepts a program with {} error", errorOf(question));
  const auto rule = std::ranges::find(kRules, question.error ? question.error->rule : "", &RuleInfo::name);
  return rule == kRules.end() ? symptom : fmt::format("{}: it does not check that {}", symptom, rule->statement);
}

std::string symptomOfRejection(std::string_view messages) {
  const std::string gist = gistOf(messages);
  return "the compiler rejects a valid program" + (gist.empty() ? "" : ": " + gist);
}

std::string symptomOfRun(const reference::Behaviour& actual, const reference::Behaviour& expected) {
  using reference::Ending;
  if (actual.ending == Ending::Faulted) return "the DISM is at fault: " + gistOf(actual.fault);
  if (actual.ending == Ending::OutOfInput) return "the program reads too many numbers";
  if (actual.ending != Ending::Halted) return "the program does not end";
  if (actual.haltCode != 0 && actual.haltCode != expected.haltCode) {
    return fmt::format("the program wrongly halts with code {}", actual.haltCode);
  }
  if (actual.haltCode != expected.haltCode)
    return fmt::format("the program does not halt with code {}", expected.haltCode);
  return symptomOfOutput(actual.printed, expected.printed);
}

}  // namespace djc::grader
