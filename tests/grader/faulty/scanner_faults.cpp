// Faults of a scanner. Most respell some tokens, so that the right scanner reads what the faulty one would have.
#include <algorithm>
#include <cctype>

#include "lexer/scanner.h"
#include "tests/grader/faulty/mock.h"

namespace djc::testing {
namespace {

using Respelling = std::string (*)(const std::string&);

auto respell(TokenKind kind, Respelling respelling) {
  return [kind, respelling](const std::string& text, const Edition& edition) {
    Scanner scanner(text, edition);
    std::string result;
    std::uint32_t copied = 0;
    for (Token token = scanner.next(); token.kind != TokenKind::End; token = scanner.next()) {
      if (token.kind != kind) continue;
      result += text.substr(copied, token.span.begin - copied);
      result += respelling(text.substr(token.span.begin, token.span.end - token.span.begin));
      copied = token.span.end;
    }
    return result + text.substr(copied);
  };
}

std::string splitAfterKeyword(const std::string& name) {
  for (const std::string_view keyword : {"main", "class", "nat", "new", "if", "null", "this"}) {
    if (name.starts_with(keyword)) return std::string(name).insert(keyword.size(), " ");
  }
  return name;
}

std::string splitBeforeDigit(const std::string& name) {
  return std::string(name).insert(std::min(name.find_first_of("0123456789"), name.size()), " ");
}

std::string ignoreCase(const std::string& name) {
  std::string lower = name;
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::count(kTokens, lower, &TokenInfo::spelling) > 0 ? lower : name;
}

std::string needLineEndAfterComment(const std::string& text, const Edition&) {
  const bool endsInComment = text.find("//", text.rfind('\n') + 1) != std::string::npos;
  return endsInComment ? text + "\n/" : text;
}

std::string refuseTabs(const std::string& text, const Edition&) {
  std::string result = text;
  std::ranges::replace(result, '\t', '$');
  return result;
}

PlantedFault addsBoth(const std::string& name, Feature one, Feature other) {
  return {.name = name,
          .appliesTo = [=](const Edition& edition) { return !edition.has(one) || !edition.has(other); },
          .editEdition = [=](Edition& edition) { edition.features |= bitOf(one) | bitOf(other); }};
}

PlantedFault hasUnderscores(const std::string& name, Underscores rule) {
  return {.name = name,
          .appliesTo = [rule](const Edition& edition) { return edition.underscores != rule; },
          .editEdition = [rule](Edition& edition) { edition.underscores = rule; }};
}

}  // namespace

std::vector<PlantedFault> scannerFaults() {
  using enum TokenKind;
  using Text = const std::string&;
  return {
      {.name = "skips-illegal", .editText = respell(Illegal, [](Text) { return std::string(" "); })},
      {.name = "block-comments",
       .editText = respell(Illegal, [](Text text) { return text.starts_with("/*") ? " " : text; })},
      {.name = "single-sign-logic",
       .editText = respell(Illegal, [](Text text) { return text == "&" || text == "|" ? text + text : text; })},
      {.name = "print-is-a-name", .editText = respell(PrintNat, [](Text text) { return text + "0"; })},
      {.name = "read-is-a-name", .editText = respell(ReadNat, [](Text text) { return text + "0"; })},
      {.name = "keyword-prefix", .editText = respell(Identifier, splitAfterKeyword)},
      {.name = "no-digits-in-names", .editText = respell(Identifier, splitBeforeDigit)},
      {.name = "keywords-in-any-case", .editText = respell(Identifier, ignoreCase)},
      {.name = "short-names", .editText = respell(Identifier, [](Text name) { return name.substr(0, 31); })},
      {.name = "short-numbers",
       .editText = respell(Number, [](Text digits) { return std::to_string(*natOf(digits) % 65536); })},
      {.name = "octal-numbers",
       .appliesTo = with(Feature::LeadingZeros),
       .editText = respell(Number, [](Text digits) { return std::to_string(std::stoull(digits, nullptr, 0)); })},
      {.name = "comment-at-the-end", .editText = needLineEndAfterComment},
      {.name = "no-tabs", .editText = refuseTabs},
      {.name = "leading-zeros",
       .editEdition = [](Edition& edition) { edition.features ^= bitOf(Feature::LeadingZeros); }},
      hasUnderscores("no-underscores", Underscores::None),
      hasUnderscores("inner-underscores", Underscores::Inner),
      hasUnderscores("any-underscores", Underscores::Anywhere),
      addsBoth("both-comparisons", Feature::Less, Feature::Greater),
      addsBoth("both-logical-operators", Feature::And, Feature::Or),
      addsBoth("both-loops", Feature::For, Feature::While),
  };
}

}  // namespace djc::testing
