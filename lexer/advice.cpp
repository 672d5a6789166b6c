// Tables of the habits that students bring from Java and from other years' DJ, each with its fix.
#include "lexer/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "support/text.h"

namespace djc {
namespace {

struct Habit {
  std::string_view spellings;  // Each has a space before and after it.
  std::string_view message;    // {} stands for the spelling that was found.
  std::string_view help;
  std::optional<std::string_view> replacement;

  bool covers(std::string_view spelling) const {
    return spellings.find(fmt::format(" {} ", spelling)) != std::string_view::npos;
  }
  Advice at(const Source& source, Span span) const {
    Advice advice{span, fmt::format(fmt::runtime(message), quote(source.text(span))), std::string(help)};
    if (replacement) advice.fix = Edit{span, std::string(*replacement)};
    return advice;
  }
};

struct WordHabit {
  WordUse use;
  Habit habit;
};

constexpr auto kJavaWords = std::to_array<WordHabit>({
    {WordUse::Type,
     {" int long short byte char Integer ", "DJ has no type {}", "use `nat`, a whole number from 0 to 4294967295",
      "nat"}},
    {WordUse::Type, {" float double ", "DJ has no type {}", "use `nat`; there are no fractions", "nat"}},
    {WordUse::Type,
     {" void ", "DJ has no type {}", "every method has a result: use `nat`, and end the body with `0;`", "nat"}},
    {WordUse::Type, {" String ", "DJ has no type {}", "there are no strings; a program reads and prints only a `nat`"}},
    {WordUse::Leading,
     {" public private protected ", "DJ has no {}", "remove it: every class and member is visible everywhere", ""}},
    {WordUse::Leading,
     {" return ", "DJ has no {}", "remove it: a method's result is the value of its last expression", ""}},
    {WordUse::Leading, {" break continue ", "DJ has no {}", "make the loop's test fail instead"}},
    {WordUse::Leading, {" do ", "DJ has no {}", "use a loop that has its test first"}},
    {WordUse::Leading, {" switch ", "DJ has no {}", "use `if` and `else`"}},
    {WordUse::Leading, {" abstract interface implements ", "DJ has no {}", "extend a class, and override its methods"}},
    {WordUse::Leading, {" import package ", "DJ has no {}", "remove the line: a program is one file"}},
    {WordUse::Leading,
     {" try throw throws ", "DJ has no {}", "there are no exceptions; signal a failure with a result"}},
    {WordUse::Value, {" super ", "DJ has no {}", "give the superclass's method a second name, and call that"}},
    {WordUse::Value, {" System print println printf ", "DJ has no {}", "print a number with `printNat(...)`"}},
});

// Each is matched against the text at the error, so the longer come first.
constexpr auto kJavaOperators = std::to_array<Habit>({
    {"===", "DJ has no {} operator", "write `==`", "=="},
    {"!=", "DJ has no {} operator", "write `!(a == b)`"},
    {"++", "DJ has no {} operator", "write `x = x + 1`"},
    {"--", "DJ has no {} operator", "write `x = x - 1`"},
    {"+=", "DJ has no {} operator", "write `x = x + y`"},
    {"-=", "DJ has no {} operator", "write `x = x - y`"},
    {"*=", "DJ has no {} operator", "write `x = x * y`"},
});

constexpr auto kIllegalCharacters = std::to_array<Habit>({
    {" / ", "DJ has no {} operator", "to divide, count how many times the divisor can be subtracted"},
    {" % ", "DJ has no {} operator", "for a remainder, subtract the divisor until less than it is left"},
    {" [ ] ", "illegal character {}: DJ has no arrays", "use a linked list of objects"},
    {" \" ' ", "illegal character {}: DJ has no strings or characters", "a program reads and prints only a `nat`"},
    {" ? ", "DJ has no `?:` operator", "`if` has a value: write `if (test) { a; } else { b; }`"},
    {" # ", "illegal character {}", "a comment begins with `//`", "//"},
});

// What an edition has in place of a feature that it lacks.
std::string_view substituteFor(Feature feature) {
  switch (feature) {
    case Feature::For: return "use `while`";
    case Feature::While: return "use `for`";
    case Feature::Less: return "use `>` with the sides swapped";
    case Feature::Greater: return "use `<` with the sides swapped";
    case Feature::And: return "use `!(!a || !b)`";
    case Feature::Or: return "use `!(!a && !b)`";
    case Feature::Bool: return "use a `nat`, with 0 for false";
    case Feature::InstanceOf: return "use a method that the class overrides";
    case Feature::Assert: return "use `if`";
    case Feature::ParameterLists: return "use exactly one";
    case Feature::LeadingZeros: return "remove the zeros";
    default: return "remove it";
  }
}

std::optional<Advice> adviseOnOtherEdition(const Source& source, Span span, const Edition& edition) {
  for (const TokenInfo& token : kTokens) {
    // Where `Object` is no keyword it is still the name of a class.
    if (token.spelling != source.text(span) || !token.feature || token.feature == Feature::ObjectKeyword) continue;
    if (!edition.has(*token.feature)) return notInEdition(span, quote(token.spelling), *token.feature, edition);
  }
  return std::nullopt;
}

Advice adviseOnUnderscore(const Source& source, Span token, const Edition& edition) {
  Span name = token;
  while (name.begin > 0 && std::isalnum(static_cast<unsigned char>(source.text()[name.begin - 1])) != 0) --name.begin;
  const bool isFirst = name == token;
  return {.span = name,
          .message = fmt::format("a name cannot {} `_` in {}; rename {}", isFirst ? "begin with" : "contain",
                                 describe(edition), quote(source.text(name))),
          .options = optionsAllowing(isFirst ? Underscores::Anywhere : Underscores::Inner, edition)};
}

Advice adviseOnIllegalToken(const Source& source, Span token, Span character, const Edition& edition) {
  const std::string_view text = source.text(token);
  if (std::isdigit(static_cast<unsigned char>(text[0])) != 0) {
    return {token, fmt::format("the number {} is too large", quote(text)), "the largest `nat` is 4294967295"};
  }
  if (text.starts_with("/*")) return {token, "DJ has no `/* */` comments", "begin each line of the comment with `//`"};
  if (text.starts_with('_')) return adviseOnUnderscore(source, token, edition);
  if (auto advice = adviseOnOperator(source, token.begin, edition)) return *advice;
  if (text == ",") {
    Advice advice = notInEdition(token, "a second parameter or argument", Feature::ParameterLists, edition);
    advice.help = "there is no `,` at all: pass several values in one object, and declare one variable at a time";
    return advice;
  }
  if (auto advice = adviseOnOtherEdition(source, token, edition)) return *advice;
  if (auto explanation = explainPastedCharacter(text)) {
    Advice advice{character, *explanation};
    if (const auto ascii = replacementForPastedCharacter(text)) advice.fix = Edit{character, std::string(*ascii)};
    return advice;
  }
  for (const Habit& habit : kIllegalCharacters) {
    if (habit.covers(source.text(character))) return habit.at(source, character);
  }

  Advice advice{character, fmt::format("illegal character {}", quote(source.text(character)))};
  if ((text == "&" && edition.has(Feature::And)) || (text == "|" && edition.has(Feature::Or))) {
    advice.help = fmt::format("did you mean `{0}{0}`?", text);
    advice.fix = Edit{token, fmt::format("{0}{0}", text)};
  }
  if (static_cast<unsigned char>(text[0]) > 0x7F) advice.help = "outside comments, a DJ program is plain ASCII";
  return advice;
}

}  // namespace

Diagnostic Advice::toError(Stage stage) && {
  return {.stage = stage,
          .span = span,
          .message = std::move(message),
          .help = std::move(help),
          .fix = std::move(fix),
          .options = std::move(options)};
}

Advice adviseOnSpelling(Span word, std::string message, const SpellingCorrector& corrector) {
  Advice advice{word, std::move(message), corrector.suggestion()};
  if (!corrector.nearest().empty()) advice.fix = Edit{word, std::string(corrector.nearest())};
  return advice;
}

Advice notInEdition(Span span, std::string_view construct, Feature feature, const Edition& edition) {
  Advice advice{.span = span,
                .message = fmt::format("{} is not in {}; {}", construct, describe(edition), substituteFor(feature)),
                .options = optionsAllowing(feature, edition)};
  if (feature == Feature::Static || feature == Feature::Final) advice.fix = Edit{span, ""};
  return advice;
}

std::optional<Advice> adviseOnWord(const Source& source, Span word, WordUse use, const Edition& edition) {
  const std::string_view text = source.text(word);
  if (use == WordUse::Type && (text == "boolean" || text == "Boolean")) {
    return Advice{word, fmt::format("DJ has no type {}", quote(text)),
                  edition.has(Feature::Bool) ? "use `bool`" : "use `nat`, with 0 for false",
                  Edit{word, edition.has(Feature::Bool) ? "bool" : "nat"}};
  }
  // `return x;` reads as a declaration, and `return(x)` as a call, so a leading word may turn up anywhere.
  for (const WordHabit& entry : kJavaWords) {
    if ((entry.use == use || entry.use == WordUse::Leading) && entry.habit.covers(text)) {
      return entry.habit.at(source, word);
    }
  }
  const bool isLeading = text != "bool" && text != "true" && text != "false";
  if (use == WordUse::Leading && !isLeading) return std::nullopt;
  return adviseOnOtherEdition(source, word, edition);
}

std::optional<Advice> adviseOnOperator(const Source& source, std::uint32_t offset, const Edition& edition) {
  const std::string_view text = source.text().substr(offset);
  if (text.starts_with("<=") || text.starts_with(">=")) {
    const char sign = edition.has(Feature::Less) ? '<' : '>';
    return Advice{{offset, offset + 2},
                  fmt::format("DJ has no `{}=` operator", text[0]),
                  fmt::format("for `a {}= b`, write `!({} {} {})`", text[0], sign == text[0] ? 'b' : 'a', sign,
                              sign == text[0] ? 'a' : 'b')};
  }
  for (const Habit& habit : kJavaOperators) {
    if (text.starts_with(habit.spellings)) {
      return habit.at(source, {offset, offset + static_cast<std::uint32_t>(habit.spellings.size())});
    }
  }
  return std::nullopt;
}

Diagnostic explainIllegalToken(const Source& source, Span token, const Edition& edition) {
  const Span character{token.begin, token.begin + firstCharacter(source.text(token)).size};
  Diagnostic error = adviseOnIllegalToken(source, token, character, edition).toError(Stage::Lex);
  error.culprit = character;
  return error;
}

std::optional<Diagnostic> checkEncoding(const Source& source) {
  std::optional<std::string> explanation = explainWrongEncoding(source.text());
  if (!explanation) return std::nullopt;
  return Diagnostic{.stage = Stage::Lex, .span = {0, 1}, .message = std::move(*explanation), .culprit = {0, 1}};
}

}  // namespace djc
