// Asks the reference about a case: the front end for a verdict and dumps, and the evaluator, in both orders of
// evaluation, for what a run shows.
#include "grader/suite/question.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/codegen.h"
#include "driver/pipeline.h"
#include "platform/stack.h"
#include "reference/evaluator.h"
#include "support/numbers.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::uint64_t kDjcStepLimit = 2'000'000'000;

bool isLargeLiteral(std::string_view token) {
  return token.front() >= '0' && token.front() <= '9' && !toNumber<std::int32_t>(token);
}

// How a file was saved is no part of a test, and the language says nothing of carriage returns or byte-order marks.
std::string withPlainLineEnds(const Source& source) {
  std::string text;
  for (std::size_t at = 0; at < source.text().size(); ++at) {
    if (source.text().substr(at).starts_with("\r\n")) continue;
    text += source.text()[at] == '\r' ? '\n' : source.text()[at];
  }
  return text;
}

// This goes by the tokens, since a program that does not parse has a level too.
reference::Level levelOf(std::string_view text, const Edition& edition) {
  const std::vector<std::string_view> tokens = roughTokens(text);
  if (std::ranges::count(tokens, "class") > 0) return reference::Level::Classes;
  const auto isName = [](std::string_view token) {
    return std::isalpha(static_cast<unsigned char>(token.front())) != 0 || token.front() == '_';
  };
  const auto isDeclaration = [&](std::string_view type, std::string_view name) {
    const auto isOperator = [&](std::string_view word) {
      return word == "new" || (word == "assert" && edition.has(Feature::Assert)) ||
             (word == "instanceof" && edition.has(Feature::InstanceOf));
    };
    return isName(type) && isName(name) && !isOperator(type) && !isOperator(name);
  };
  return std::ranges::adjacent_find(tokens, isDeclaration) != tokens.end() ? reference::Level::Locals
                                                                           : reference::Level::BareMain;
}

bool reaches(Assignment assignment, const Rejection* rejection) {
  if (rejection == nullptr) return true;
  switch (assignment) {
    case Assignment::Parse: return rejection->stage != Stage::Lex;
    case Assignment::Ast:
    case Assignment::Check: return rejection->stage == Stage::Check;
    case Assignment::Run: return false;
    default: return true;
  }
}

class Preparation {
 public:
  Preparation(Question& question, const Rules& rules, const Effort& effort)
      : question_(question), rules_(rules), effort_(effort), source_("case.dj", question.asked.source) {}

  void run() {
    if (const std::optional<std::string> problem = explainWrongEncoding(source_.text())) noteUnfairness(*problem);
    if (std::ranges::any_of(roughTokens(source_.text()), isLargeLiteral)) {
      noteUnfairness("it has a literal above 2147483647");
    }
    consultReference();
    if (question_.asked.expected) deferTo(*question_.asked.expected);
    question_.applies = reaches(rules_.assignment, std::get_if<Rejection>(&question_.answer));
    if (question_.applies) narrowToAssignment();
    const auto* behaviour = std::get_if<reference::Behaviour>(&question_.answer);
    if (behaviour != nullptr && behaviour->ending != reference::Ending::Halted) {
      question_.skipReason = "with the reference it " + describe(*behaviour);
    }
  }

 private:
  void noteUnfairness(const std::string& reason) {
    if (!rules_.keepUnfair && question_.skipReason.empty()) question_.skipReason = reason;
  }

  void consultReference() {
    const Outcome<CheckedProgram> checked = checkSource(source_, question_.edition);
    question_.errorCount = checked.diagnostics.all().size();
    if (!checked.value) {
      question_.answer = Rejection{checked.stage(), checked.line(source_)};
    } else if (rules_.runsPrograms()) {
      runReference(*checked.value);
    }
  }

  void runReference(const CheckedProgram& program) {
    const std::string& input = question_.asked.input;
    const reference::Evaluation java =
        reference::evaluate(program, input, runOnLargeStack, {.maxSteps = effort_.evaluatorSteps});
    question_.answer = java.behaviour;
    question_.evaluatorSteps = java.steps;
    question_.numbersRead = java.numbersRead;
    question_.eitherMayRunOut = java.eitherMayRunOut;
    // Of a run too long to finish, the part that was evaluated is compared.
    const reference::Behaviour course =
        reference::evaluate(program, input, runOnLargeStack, {{true, true}, effort_.evaluatorSteps}).behaviour;
    if (course != java.behaviour) {
      noteUnfairness("its result depends on the order of evaluation in `o.f = e` or `o.m(e)`");
    }
    if (java.dependsOnLayout) noteUnfairness("its use of memory is near the limit");
    if (!effort_.runsDjc) return;

    const CompiledProgram compiled = generateCode(program, {.branchOnGreater = question_.edition.branchesOnGreater});
    reference::Simulation simulation = reference::simulate(compiled.program, input, kDjcStepLimit);
    question_.djcSteps = simulation.steps;
    if (java.behaviour.ending == reference::Ending::TooLong || java.dependsOnLayout) {
      question_.answer = std::move(simulation.behaviour);
    }
  }

  void deferTo(const Expectation& expected) {
    const bool bothAccept = std::holds_alternative<reference::Behaviour>(expected) &&
                            std::holds_alternative<reference::Behaviour>(question_.answer);
    if (satisfies(question_.answer, expected) || (bothAccept && !rules_.runsPrograms())) return;
    question_.objection = describeVerdict(question_.answer, rules_);
    question_.answer = expected;
    if (auto* rejection = std::get_if<Rejection>(&question_.answer)) {
      rejection->stage = rejection->stage.value_or(Stage::Check);
    }
  }

  // An error of a later stage is none of this assignment's business.
  void narrowToAssignment() {
    if (rules_.assignment == Assignment::Lex) takeDump(compileTo(source_, question_.edition, Product::Tokens));
    if (rules_.assignment == Assignment::Ast) takeDump(compileTo(source_, question_.edition, Product::Tree));
    const auto* rejection = std::get_if<Rejection>(&question_.answer);
    if (rules_.assignment == Assignment::Parse && rejection != nullptr && rejection->stage == Stage::Check) {
      question_.answer = reference::Behaviour{};
    }
  }

  void takeDump(const Outcome<std::string>& dump) {
    question_.answer = dump.value ? Expectation(reference::Behaviour{}) : Rejection{dump.stage(), dump.line(source_)};
    question_.dump = dump.value.value_or("");
  }

  Question& question_;
  const Rules& rules_;
  const Effort& effort_;
  Source source_;
};

}  // namespace

std::string describeVerdict(const Expectation& verdict, const Rules& rules) {
  if (const auto* rejection = std::get_if<Rejection>(&verdict)) {
    return fmt::format("rejects it at the {} stage, on line {}", nameOf(*rejection->stage), *rejection->line);
  }
  return rules.runsPrograms() ? "says that it " + describe(std::get<reference::Behaviour>(verdict)) : "accepts it";
}

Question prepare(Case asked, const Rules& rules, const Effort& effort) {
  const Edition edition = asked.flags.edition();
  if (!rules.keepUnfair) asked.source = withPlainLineEnds({"", std::move(asked.source)});
  Question question{std::move(asked), edition};
  question.applies = rules.level == reference::Level::Classes || levelOf(question.asked.source, edition) <= rules.level;
  if (question.applies) Preparation(question, rules, effort).run();
  return question;
}

}  // namespace djc::grader
