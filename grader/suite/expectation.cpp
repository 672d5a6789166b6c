// A .out file is read as words, so its line ends and spacing do not matter.
#include "grader/suite/expectation.h"

#include <fmt/format.h>

#include "support/numbers.h"
#include "support/text.h"
#include "support/words.h"

namespace djc::grader {
namespace {

dism::Word readNumber(const Source& file, std::string_view word) {
  const std::optional<dism::Word> number = toNumber<dism::Word>(word);
  if (!number) refuse(file, word, fmt::format("expected a number from 0 to 4294967295, found {}", quote(word)));
  return *number;
}

Rejection readRejection(const Source& file, const std::vector<std::string_view>& words) {
  Rejection rejection;
  if (words.size() > 1) {
    for (const Stage stage : {Stage::Lex, Stage::Parse, Stage::Check}) {
      if (nameOf(stage) == words[1]) rejection.stage = stage;
    }
    if (!rejection.stage) {
      refuse(file, words[1], fmt::format("expected lex, parse or check, found {}", quote(words[1])));
    }
  }
  if (words.size() > 2) rejection.line = readNumber(file, words[2]);
  if (words.size() > 3) refuse(file, words[3], "nothing may follow `reject STAGE LINE`");
  return rejection;
}

}  // namespace

void refuse(const Source& file, std::string_view word, std::string_view problem) {
  const auto offset = static_cast<std::uint32_t>(word.data() - file.text().data());
  throw SuiteError(fmt::format("{}:{}: {}", printable(file.name()), file.lineOf(offset), problem));
}

Expectation readExpectation(const Source& file) {
  const std::vector<std::string_view> words = splitWords(file.text());
  if (!words.empty() && words.front() == "reject") return readRejection(file, words);
  reference::Behaviour behaviour;
  auto word = words.begin();
  for (; word != words.end() && *word != "halt"; ++word) behaviour.printed.push_back(readNumber(file, *word));
  if (words.end() - word != 2) {
    refuse(file, words.empty() ? file.text() : words.back(),
           "the last line must be `halt CODE`, or the only one `reject`");
  }
  behaviour.haltCode = readNumber(file, words.back());
  return behaviour;
}

std::string toText(const Expectation& expectation) {
  std::string text;
  if (const auto* rejection = std::get_if<Rejection>(&expectation)) {
    if (rejection->stage) text += fmt::format(" {}", nameOf(*rejection->stage));
    if (rejection->stage && rejection->line) text += fmt::format(" {}", *rejection->line);
    return fmt::format("reject{}\n", text);
  }
  const auto& behaviour = std::get<reference::Behaviour>(expectation);
  for (const dism::Word number : behaviour.printed) text += fmt::format("{}\n", number);
  return text + fmt::format("halt {}\n", behaviour.haltCode);
}

bool satisfies(const Expectation& actual, const Expectation& expected) {
  const auto* given = std::get_if<Rejection>(&actual);
  const auto* wanted = std::get_if<Rejection>(&expected);
  if (given == nullptr || wanted == nullptr) return actual == expected;
  return (!wanted->stage || wanted->stage == given->stage) && (!wanted->line || wanted->line == given->line);
}

}  // namespace djc::grader
