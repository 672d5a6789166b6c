// A suite from nothing. Each draft is translated to the edition and put to the reference, which supplies its result. A
// draft is kept only if it is fair, and is valid or has exactly one error as its name says.
#include <fmt/format.h>

#include <string_view>
#include <utility>

#include "driver/pipeline.h"
#include "grader/generate/new_suite.h"
#include "grader/generate/operator_pairs.h"
#include "grader/generate/templates.h"
#include "reference/translator/text_editor.h"
#include "reference/translator/translator.h"

namespace djc::grader {
namespace {

constexpr std::size_t kMissingTokenCases = 6;

constexpr std::string_view kGradeConf =
    "# Each case is worth this many points. A grade.conf in a subfolder overrides it for the cases there.\n"
    "weight = 1\n"
    "\n"
    "# The report gives a separate mark for the cases in the folders of each of these names.\n"
    "marks = level1 level2 level3\n";

class SuiteMaker {
 public:
  SuiteMaker(const EditionOptions& flags, std::uint64_t seed)
      : flags_(flags), edition_(flags.edition()), random_(seed) {}

  NewSuite run() {
    for (const Draft& draft : draftsFromTemplates(edition_, random_)) add(draft);
    for (const Draft& draft : draftsForOperatorPairs(edition_, random_)) add(draft);
    addMissingTokens();
    suite_.otherFiles["grade.conf"] = kGradeConf;
    return std::move(suite_);
  }

 private:
  void add(const Draft& draft) {
    const std::string problem = tryToAdd(draft);
    if (!problem.empty()) suite_.leftOut.push_back(fmt::format("{}/{}: {}", draft.assignment, draft.name, problem));
  }

  // Says what is wrong with the draft, if anything is.
  std::string tryToAdd(const Draft& draft) {
    const reference::Translation translation =
        reference::translate({"", draft.source}, draft.input, draft.writtenFor, edition_, runOnLargeStack);
    if (!translation.text) return translation.obstacle;
    const std::string name = fmt::format("{}/level{}/{}", draft.assignment,
                                         static_cast<int>(levelOf(*translation.text, edition_)), draft.name);
    Question question = prepare({name, name, *translation.text, draft.input, {}, flags_}, {}, {.runsDjc = false});
    if (!question.skipReason.empty()) return question.skipReason;
    if (question.errorCount != (draft.name.starts_with("bad-") ? 1 : 0)) {
      return fmt::format("it has {} errors", question.errorCount);
    }
    suite_.cases.push_back(std::move(question));
    return "";
  }

  // Syntax errors that no template foresees: a valid case, less one mark of punctuation.
  void addMissingTokens() {
    using enum TokenKind;
    std::vector<std::string> valid;
    for (const Question& question : suite_.cases) {
      if (question.asked.name.starts_with("run/")) valid.push_back(question.asked.source);
    }
    for (std::size_t count = 0; count < kMissingTokenCases;) {
      const Source source("", random_.pick(valid));
      const Token token = random_.pick(reference::tokensOf(source.text(), edition_));
      if (!TokenSet{Semicolon, LeftParen, RightParen, LeftBrace}.has(token.kind)) continue;
      std::string text(source.text());
      text.replace(token.span.begin, 1, token.kind == LeftParen ? " " : "");
      text.replace(
          0, text.find('\n'),
          fmt::format("// Line {} lacks a `{}`.", source.lineOf(token.span.begin), infoOf(token.kind).spelling));
      if (parseSource({"", text}, edition_).diagnostics.empty()) continue;
      if (tryToAdd({"parse", fmt::format("bad-missing-token-{}", count + 1), text, "", edition_}).empty()) ++count;
    }
  }

  const EditionOptions& flags_;
  Edition edition_;
  reference::Random random_;
  NewSuite suite_;
};

}  // namespace

NewSuite generateSuite(const EditionOptions& flags, std::uint64_t seed) { return SuiteMaker(flags, seed).run(); }

}  // namespace djc::grader
