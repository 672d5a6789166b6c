// Asks the reference about a case: the front end for a verdict and dumps, and the evaluator, in both orders of
// evaluation, for what a run shows.
#include "grader/suite/question.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "codegen/codegen.h"
#include "driver/pipeline.h"
#include "grader/suite/error_lines.h"
#include "grader/suite/fairness.h"
#include "platform/stack.h"
#include "reference/evaluator.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::uint64_t kDjcStepLimit = 2'000'000'000;

// How a file was saved is no part of a test, and the language says nothing of carriage returns or byte-order marks.
std::string withPlainLineEnds(const Source& source) {
  std::string text;
  for (std::size_t at = 0; at < source.text().size(); ++at) {
    if (source.text().substr(at).starts_with("\r\n")) continue;
    text += source.text()[at] == '\r' ? '\n' : source.text()[at];
  }
  return text;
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
    noteUnfairness(unfairnessOfText(source_.text()));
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

  void noteLines(const Diagnostics& errors) {
    if (rules_.checkLines || question_.asked.expected) {
      question_.errorLines = acceptableLines(source_, question_.edition, errors);
    }
  }

  void consultReference() {
    const Outcome<CheckedProgram> checked = checkSource(source_, question_.edition);
    question_.errorCount = checked.diagnostics.all().size();
    if (!checked.value) {
      question_.answer = Rejection{checked.stage(), checked.line(source_)};
      question_.error = checked.diagnostics.all().front();
      noteLines(checked.diagnostics);
      // The earlier assignments do not check what the checker does.
      if (checked.stage() != Stage::Check || rules_.assignment >= Assignment::Check) {
        noteUnfairness(unfairnessOfRejection(source_, question_.edition, checked.diagnostics));
      }
    } else if (rules_.runsPrograms()) {
      runReference(*checked.value);
    }
  }

  void runReference(const CheckedProgram& program) {
    const std::string& input = question_.asked.input;
    reference::EvaluationOptions options{.maxSteps = effort_.evaluatorSteps,
                                         .safeMemory = rules_.keepUnfair ? reference::kSafeMemory : kFairMemory,
                                         .hasParameterLists = question_.edition.has(Feature::ParameterLists)};
    const reference::Evaluation java = reference::evaluate(program, input, runOnLargeStack, options);
    question_.answer = java.behaviour;
    question_.evaluatorSteps = java.steps;
    question_.numbersRead = java.numbersRead;
    question_.eitherMayRunOut = java.eitherMayRunOut;
    // Of a run too long to finish, the part that was evaluated is compared.
    options.order = {.valueBeforeReceiver = true, .nullCheckBeforeArguments = true};
    if (!rules_.keepUnfair &&
        reference::evaluate(program, input, runOnLargeStack, options).behaviour != java.behaviour) {
      noteUnfairness("its result depends on the order of evaluation in `o.f = e` or `o.m(e)`");
    }
    if (java.dependsOnLayout)
      noteUnfairness("it uses more than half of memory, so its result depends on a compiler's layout");
    if (!effort_.runsDjc) return;

    const CompiledProgram compiled = generateCode(program, {.branchOnGreater = question_.edition.branchesOnGreater});
    reference::Simulation simulation = reference::simulate(compiled.program, input, kDjcStepLimit);
    question_.djcSteps = simulation.steps;
    if (java.behaviour.ending == reference::Ending::TooLong || java.dependsOnLayout) {
      question_.answer = std::move(simulation.behaviour);
    }
  }

  void deferTo(Expectation expected) {
    auto* rejection = std::get_if<Rejection>(&expected);
    // The reference has nothing against a line that it would accept from a compiler.
    if (rejection != nullptr && rejection->line && question_.errorLines.contains(*rejection->line) &&
        satisfies(question_.answer, Rejection{rejection->stage})) {
      return;
    }
    const bool bothAccept = std::holds_alternative<reference::Behaviour>(expected) &&
                            std::holds_alternative<reference::Behaviour>(question_.answer);
    if (satisfies(question_.answer, expected) || (bothAccept && !rules_.runsPrograms())) return;
    question_.objection = describeVerdict(question_.answer, rules_);
    question_.error.reset();
    question_.errorLines.clear();
    if (rejection != nullptr) rejection->stage = rejection->stage.value_or(Stage::Check);
    if (rejection != nullptr && rejection->line) question_.errorLines = {*rejection->line};
    question_.answer = std::move(expected);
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
    if (!dump.value) question_.errorLines = {dump.line(source_)};
  }

  Question& question_;
  const Rules& rules_;
  const Effort& effort_;
  Source source_;
};

}  // namespace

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
