// Each hint recognises one kind of mistake. The first that applies gives the message; if none does, the message says
// what was expected and what was found.
#include "parser/syntax_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "lexer/advice.h"
#include "support/spelling.h"

namespace djc::parsing {
namespace {

using enum TokenKind;
using Hint = std::optional<Diagnostic>;

constexpr TokenSet kTypeStarts{Nat, Bool, Object, Identifier};
constexpr TokenSet kExpressionStarts{Identifier, Number,   True,    False, Null, This, LeftParen, Not,
                                     Assert,     PrintNat, ReadNat, New,   If,   For,  While};
constexpr TokenSet kExpressionContinuations{Plus, Minus, Times,      Equal,  Less,      Greater,   And,
                                            Or,   Dot,   InstanceOf, Assign, LeftParen, Identifier};

bool expectsExpression(const ErrorSite& site) { return site.expected.has(Number); }
bool followsExpression(const ErrorSite& site) { return site.expected.has(Dot); }
bool isInCode(const ErrorSite& site) { return site.level >= Level::Body; }
std::string spell(const ErrorSite& site, Token token) { return quote(site.source.text(token.span)); }

// The token `distance` before the one at fault, within its clause.
Token before(const ErrorSite& site, std::size_t distance) {
  return distance <= site.clause.size() ? site.clause[site.clause.size() - distance] : Token{};
}

bool followsTypeAndName(const ErrorSite& site) {
  return site.previous.kind == Identifier && kTypeStarts.has(before(site, 2).kind);
}

// An error stays on the line where the parser stopped, which is the line that the course's compilers report.
Diagnostic error(const ErrorSite& site, Advice advice) {
  Diagnostic result = std::move(advice).toError(Stage::Parse);
  result.culprit = site.found.span;
  if (site.source.lineOf(result.span.begin) != site.source.lineOf(site.found.span.begin)) {
    result.notes.push_back({result.span, "the cause is here"});
    result.span = site.found.span;
  }
  return result;
}

Diagnostic error(const ErrorSite& site, std::string message, std::string help = "", std::optional<Edit> fix = {}) {
  return error(site, Advice{site.found.span, std::move(message), std::move(help), std::move(fix)});
}

Edit insertAfter(Token token, std::string text) { return insertAt(token.span.end, std::move(text)); }
Edit removal(Token token) { return {token.span, ""}; }

Hint error(const ErrorSite& site, std::optional<Advice> advice) {
  return advice ? Hint(error(site, std::move(*advice))) : std::nullopt;
}

std::string describeExpected(const ErrorSite& site) {
  TokenSet rest = site.expected;
  std::vector<std::string> choices;
  if (rest.has(Nat)) {
    const bool isMember = site.level == Level::Class && site.clause.empty();
    choices.emplace_back(isMember         ? (site.previous.kind == RightBrace ? "a method" : "a field, a method")
                         : isInCode(site) ? "a declaration"
                                          : "a type");
    rest.remove(kTypeStarts);
    rest.remove({Static});
  }
  if (expectsExpression(site)) {
    choices.emplace_back("an expression");
    rest.remove(kExpressionStarts);
  }
  if (!choices.empty() && !site.edition.has(Feature::ParameterLists)) rest.remove({RightParen});
  if (followsExpression(site)) rest.remove(kExpressionContinuations);
  if (rest.has(Identifier)) {
    choices.emplace_back(TokenSet{New, Extends, InstanceOf}.has(site.previous.kind) ? "a class name" : "a name");
  }
  if (rest.has(End)) choices.emplace_back("the end of the file");
  rest.remove({Object, Final});
  for (std::size_t index = 0; index < kTokens.size(); ++index) {
    const std::string_view spelling = kTokens[index].spelling;
    if (rest.has(static_cast<TokenKind>(index)) && !spelling.empty()) choices.push_back(quote(spelling));
  }

  if (choices.size() < 2) return choices.empty() ? "" : choices.front();
  return fmt::format("{} or {}", fmt::join(choices.begin(), choices.end() - 1, ", "), choices.back());
}

Diagnostic expectedButFound(const ErrorSite& site, std::string help = "", std::optional<Edit> fix = {}) {
  const std::string found = site.found.kind == End ? "the end of the file" : spell(site, site.found);
  return error(site, fmt::format("expected {}, found {}", describeExpected(site), found), std::move(help),
               std::move(fix));
}

// `i++` becomes `i = i + 1`, where it is a whole statement or the step of a loop.
std::optional<Edit> spellOutIncrement(const ErrorSite& site) {
  const bool isIncrement = site.clause.size() == 2 && site.clause[0].kind == Identifier &&
                           TokenSet{Plus, Minus}.has(site.found.kind) && site.previous.kind == site.found.kind &&
                           TokenSet{Semicolon, RightParen}.has(site.following[0].kind);
  if (!isIncrement) return std::nullopt;
  return Edit{{site.clause[0].span.end, site.found.span.end},
              fmt::format(" = {} {} 1", site.source.text(site.clause[0].span), infoOf(site.found.kind).spelling)};
}

// a != b    i++    x += 1
Hint javaOperator(const ErrorSite& site) {
  if (site.previous.span.end == site.found.span.begin && !site.previous.span.empty()) {
    if (Hint hint = error(site, adviseOnOperator(site.source, site.previous.span.begin, site.edition))) {
      if (!hint->fix) hint->fix = spellOutIncrement(site);
      return hint;
    }
  }
  return error(site, adviseOnOperator(site.source, site.found.span.begin, site.edition));
}

// public nat f(...)    return x;    while (x) {    a instanceof B
Hint foreignWord(const ErrorSite& site) {
  const auto advise = [&](Token word) {
    return word.kind == Identifier ? error(site, adviseOnWord(site.source, word.span, WordUse::Leading, site.edition))
                                   : Hint();
  };
  // `return x;` passes for a declaration, so the parser does not stop until it finds that no expression follows.
  if (site.found.kind == RightBrace && site.clause.empty() && site.previousClause.size() == 3) {
    return advise(site.previousClause[0]);
  }

  for (std::size_t index = 0; index < site.clause.size(); ++index) {
    const TokenKind next = index + 1 < site.clause.size() ? site.clause[index + 1].kind : site.found.kind;
    // Any of these words is a good name. It is taken for a keyword only where a name makes no sense.
    const bool isLikeLoop = next == LeftParen && TokenSet{LeftBrace, Semicolon, Nat}.has(site.found.kind);
    const bool isLikePrefix = index == 0 && (isKeyword(next) || TokenSet{Identifier, Number, Not, LeftBrace}.has(next));
    if (!isLikeLoop && !isLikePrefix) continue;
    if (Hint hint = advise(site.clause[index])) return hint;
  }
  const bool lacksSemicolon = site.expected.has(Semicolon) && (site.beginsLine() || site.previous.kind == RightBrace);
  return lacksSemicolon || site.expected.has(Else) ? Hint() : advise(site.found);
}

// -1    1.5    007
Hint badNumber(const ErrorSite& site) {
  if (site.found.kind == Minus && expectsExpression(site)) {
    return error(site, "DJ has no negative numbers",
                 "a `nat` is 0 or more, and `a - b` stops at 0; keep a sign in a variable of its own");
  }
  if (site.found.kind != Number || site.previous.span.end != site.found.span.begin) return std::nullopt;
  if (site.previous.kind == Dot && before(site, 2).kind == Number) {
    return error(
        site,
        Advice{{before(site, 2).span.begin, site.found.span.end}, "DJ has no fractions", "a `nat` is a whole number"});
  }
  if (site.previous.kind != Number) return std::nullopt;
  const std::size_t end = site.source.text().find_first_not_of("0123456789", site.found.span.end);
  const Span number{site.previous.span.begin, static_cast<std::uint32_t>(std::min(end, site.source.text().size()))};
  Advice advice = notInEdition(number, "a number with a leading zero", Feature::LeadingZeros, site.edition);
  const std::string_view digits = site.source.text(number);
  advice.fix = Edit{number, std::string(digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)))};
  return error(site, std::move(advice));
}

// A class, method or `main` that begins inside another, or the end of the file there.
Hint unclosedBrace(const ErrorSite& site) {
  const bool beginsMethod =
      (kTypeStarts.has(site.found.kind) && site.clause.empty() && site.following[0].kind == Identifier &&
       site.following[1].kind == LeftParen) ||
      (site.found.kind == Identifier && site.clause.size() == 1 && site.previous.kind == Identifier &&
       !site.beginsLine() && site.following[0].kind == LeftParen);
  const bool beginsOuter = TokenSet{End, Class, Main}.has(site.found.kind) && site.clause.empty();
  if (site.level == Level::Program || !(beginsOuter || (beginsMethod && isInCode(site)))) return std::nullopt;
  const std::string_view what = site.found.kind == End     ? "the end of the file"
                                : site.found.kind == Class ? "this class"
                                : site.found.kind == Main  ? "`main`"
                                                           : "this method";
  Diagnostic result = error(site, fmt::format("expected `}}` before {}", what));
  result.notes.push_back({site.openBrace, "this `{` is still open"});
  return result;
}

// nat x = 1;    nat x, y;    x = 1; nat y;
Hint badVariable(const ErrorSite& site) {
  if (followsTypeAndName(site) && site.expected.has(Semicolon)) {
    if (site.found.kind == Assign) {
      return error(site, "a declaration cannot give an initial value",
                   fmt::format("end the declaration with `;`, and assign to {} {}", spell(site, site.previous),
                               isInCode(site) ? "after the last declaration" : "in a method"));
    }
    if (site.found.kind == Comma) {
      return error(site, "a declaration names only one variable", "write the type again for each",
                   Edit{site.found.span, fmt::format("; {}{}", before(site, 3).kind == Static ? "static " : "",
                                                     site.source.text(before(site, 2).span))});
    }
  }
  if (!isInCode(site)) return std::nullopt;
  if (site.found.kind == Static) return error(site, "only a field can be `static`", "declare it at the top of a class");

  const bool beginsStatement = site.clause.empty() || (site.previous.kind == LeftParen && before(site, 2).kind == For);
  const bool isAtType = TokenSet{Nat, Bool, Object}.has(site.found.kind) && expectsExpression(site) && beginsStatement;
  const bool isAtName = site.found.kind == Identifier && site.previous.kind == Identifier && !site.beginsLine() &&
                        (site.clause.size() == 1 || before(site, 3).kind == For) &&
                        TokenSet{Semicolon, Assign}.has(site.following[0].kind);
  if (!isAtType && !isAtName) return std::nullopt;
  const bool isAfterExpression = site.level == Level::Body && site.clause.size() <= 1;
  return error(site,
               isAfterExpression ? "a declaration cannot come after an expression"
                                 : "a variable cannot be declared inside an `if` or a loop",
               "move it to the top of the method or `main`, before the first expression");
}

// Members out of order, and members that DJ lacks.
Hint badMember(const ErrorSite& site) {
  if (site.level != Level::Class) return std::nullopt;
  const bool isStaticMethod = (site.found.kind == LeftParen && before(site, 3).kind == Static);
  if (isStaticMethod) {
    return error(site, Advice{before(site, 3).span, "a method cannot be `static`",
                              "remove `static`, and call the method on an object", removal(before(site, 3))});
  }
  if (site.found.kind == Static && site.clause.empty()) {
    return error(site, "a `static` field cannot come after other fields or methods", "move it to the top of the class");
  }
  if (TokenSet{Semicolon, Assign}.has(site.found.kind) && followsTypeAndName(site) && !site.expected.has(Semicolon)) {
    if (before(site, 3).kind == Final) {
      return error(site, Advice{before(site, 3).span, "a field cannot be `final`", "only a class or a method can",
                                removal(before(site, 3))});
    }
    return error(site, Advice{site.previous.span, "a field cannot come after a method",
                              "move it above the first method of the class"});
  }
  if (site.found.kind == LeftParen && site.clause.size() == 1 && site.previous.kind == Identifier) {
    return error(site,
                 Advice{site.previous.span, "DJ has no constructors, and a method needs a result type",
                        "write a method that sets the fields and yields `this`, and call it as `new C().init(...)`"});
  }
  return std::nullopt;
}

// class C {    main() {    a class after main
Hint badOutline(const ErrorSite& site) {
  if (site.expected.has(Extends) && site.found.kind == LeftBrace) {
    return error(site, "a class must name its superclass",
                 fmt::format("write `extends Object` after {}", spell(site, site.previous)),
                 insertAfter(site.previous, " extends Object"));
  }
  if (site.previous.kind == Main && site.found.kind == LeftParen) {
    Diagnostic result = error(site, "`main` has no parameters", "write `main { ... }`");
    if (site.following[0].kind == RightParen)
      result.fix = Edit{{site.found.span.begin, site.following[0].span.end}, ""};
    return result;
  }
  if (site.expected.has(End) && site.found.kind == Class) {
    return error(site, "a class cannot come after `main`", "move it above `main`");
  }
  if (site.expected.has(Main) && site.found.kind == End) {
    return expectedButFound(site, "a program ends with `main { ... }`");
  }
  if (!isInCode(site) && site.previous.kind == RightBrace && site.found.kind == Semicolon) {
    return expectedButFound(site, "remove it: no `;` follows a method, a class or `main`", removal(site.found));
  }
  return std::nullopt;
}

// The shapes of `if` and the loops.
Hint badBlock(const ErrorSite& site) {
  if (!isInCode(site)) return std::nullopt;
  if (site.expected.has(Else)) {
    if (site.found.kind == Semicolon && site.following[0].kind == Else) {
      return expectedButFound(site, "remove it: the `;` comes after the `else` block", removal(site.found));
    }
    return error(site, Advice{site.previous.span, "an `if` must have an `else`",
                              "add `else { 0; }`, or another value of the first branch's type",
                              insertAfter(site.previous, " else { 0; }")});
  }
  if (site.previous.kind == Else && site.found.kind == If) {
    return error(site, Advice{{site.previous.span.begin, site.found.span.end},
                              "DJ has no `else if`",
                              "put the second `if` inside braces: `else { if (...) { ... } else { ... }; }`"});
  }
  if (site.expected.has(LeftBrace)) {
    return expectedButFound(site, "the body of an `if`, an `else` or a loop is always in braces");
  }
  if (site.found.kind == RightBrace && site.clause.empty() && expectsExpression(site)) {
    return error(site,
                 site.previous.kind == LeftBrace ? "a block cannot be empty"
                                                 : "a body needs an expression after its declarations",
                 "write `0;` if there is nothing to do", insertAfter(site.previous, " 0;"));
  }
  if (site.previous.kind == RightBrace && site.expected.has(Semicolon)) {
    return error(site, Advice{site.previous.span, "expected `;` after the `}` of an `if` or a loop",
                              "these are expressions in DJ, so write `};`", insertAfter(site.previous, ";")});
  }
  return std::nullopt;
}

// a < b < c    f(x) = 1    new C(1)    nat class;
Hint badExpression(const ErrorSite& site) {
  if (followsExpression(site) && TokenSet{Equal, Less, Greater}.has(site.found.kind)) {
    return error(site, fmt::format("comparisons do not chain, so {} cannot come here", spell(site, site.found)),
                 "put parentheses around one of them");
  }
  if (followsExpression(site) && site.found.kind == Assign) {
    return error(site, "only a variable or a field can be assigned to", "to compare, write `==`",
                 Edit{site.found.span, "=="});
  }
  if (site.previous.kind == LeftParen && before(site, 3).kind == New && kExpressionStarts.has(site.found.kind)) {
    return error(site, "DJ has no constructors, so `new` takes no arguments",
                 "every field starts as 0, false or null; set them with a method");
  }
  const bool wantsName =
      site.expected.has(Identifier) && !site.expected.has(Nat) && !expectsExpression(site) && !followsExpression(site);
  if (wantsName && isKeyword(site.found.kind)) {
    return expectedButFound(site, fmt::format("{} is a keyword", spell(site, site.found)));
  }
  return std::nullopt;
}

// (C) o    for (;;)    new C;    readNat;
Hint javaShorthand(const ErrorSite& site) {
  const bool followsNameInParentheses = site.previous.kind == RightParen && kTypeStarts.has(before(site, 2).kind) &&
                                        before(site, 3).kind == LeftParen &&
                                        !TokenSet{Identifier, PrintNat, If, While}.has(before(site, 4).kind);
  if (followsNameInParentheses && TokenSet{Identifier, This, New}.has(site.found.kind) && !site.beginsLine()) {
    return error(site, Advice{{before(site, 3).span.begin, site.previous.span.end},
                              "DJ has no casts",
                              "declare the method in the superclass, and override it"});
  }
  if (site.found.kind == Semicolon && site.previous.kind == LeftParen && before(site, 2).kind == For) {
    return expectedButFound(site, "a `for` needs all three parts; write `0` if there is nothing to do",
                            insertAfter(site.previous, "0"));
  }
  if (site.expected.has(LeftParen) && (site.previous.kind == ReadNat || before(site, 2).kind == New)) {
    return expectedButFound(site, fmt::format("write `()` after {}", spell(site, site.previous)),
                            insertAfter(site.previous, "()"));
  }
  return std::nullopt;
}

// clas C    esle
Hint misspeltKeyword(const ErrorSite& site) {
  if (site.found.kind != Identifier) return std::nullopt;
  SpellingCorrector corrector(site.source.text(site.found.span));
  for (const TokenKind keyword : {Class, Extends, Main, Else}) {
    if (site.expected.has(keyword)) corrector.consider(infoOf(keyword).spelling);
  }
  if (corrector.nearest().empty()) return std::nullopt;
  return expectedButFound(site, corrector.suggestion(), Edit{site.found.span, std::string(corrector.nearest())});
}

// A `;` left off the end of a line is noticed only on the next.
Hint missingSemicolon(const ErrorSite& site) {
  if (!site.expected.has(Semicolon) || !site.beginsLine()) return std::nullopt;
  Diagnostic result = expectedButFound(site, "", insertAfter(site.previous, ";"));
  result.notes.push_back({{site.previous.span.end, site.previous.span.end}, "add `;` here"});
  return result;
}

constexpr std::array kHints = {javaOperator, foreignWord,   badNumber,     unclosedBrace,
                               badVariable,  badMember,     badOutline,    misspeltKeyword,
                               badBlock,     badExpression, javaShorthand, missingSemicolon};

}  // namespace

Diagnostic explainSyntaxError(const ErrorSite& site) {
  for (const auto& recognise : kHints) {
    if (Hint hint = recognise(site)) return std::move(*hint);
  }
  return expectedButFound(site);
}

bool isAboutOrder(const Diagnostic& error) { return error.message.find("cannot come after") != std::string::npos; }

Diagnostic explainEmptyList(const ErrorSite& site) {
  const bool isCall = isInCode(site);
  // `public C()` is a constructor, though it reads as a method whose result type is `public`.
  if (Hint hint = isCall ? Hint() : foreignWord(site)) return std::move(*hint);
  if (const Token name = before(site, 2); isCall && before(site, 3).kind != Dot) {
    SpellingCorrector corrector(site.source.text(name.span));
    corrector.consider(infoOf(ReadNat).spelling);
    if (!corrector.suggestion().empty()) {
      return error(site, adviseOnSpelling(name.span, fmt::format("{} is called with no argument", spell(site, name)),
                                          corrector));
    }
  }
  Advice advice = notInEdition({site.previous.span.begin, site.found.span.end},
                               isCall ? "a call with no argument" : "a method with no parameter",
                               Feature::ParameterLists, site.edition);
  advice.help = isCall ? "pass a value that the method ignores, such as `0`"
                       : "declare one that is not used, such as `nat unused`";
  advice.fix = insertAfter(site.previous, isCall ? "0" : "nat unused");
  return error(site, std::move(advice));
}

}  // namespace djc::parsing
