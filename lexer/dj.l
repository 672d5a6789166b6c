/* The scanner of every edition of DJ. The longest match wins; between equal lengths, the rule listed first. */

%top{
/* Flex rescans a token each time that it reads more, so it must be free to read as much as its buffer holds. */
#define YY_READ_BUF_SIZE (1 << 30)
/* The buffer grows as needed. Starting small makes it cheap to start a second scanner just to look ahead. */
#define YY_BUF_SIZE 1024
}

%option reentrant full ecs 8bit never-interactive nodefault warn prefix="dj"
%option noyywrap noinput nounput nounistd extra-type="djc::Scanner::State*"

%{
#include <algorithm>
#include <new>

#include "lexer/scanner.h"
#include "support/numbers.h"

using djc::Token;
using enum djc::TokenKind;

namespace {

// Flex also rescans a token at each zero byte in it. Tokens are spans of the source, so its copy can do without them.
int fill(djc::Scanner::State& state, char* buffer, int capacity) {
  const std::string_view part = state.unread.substr(0, static_cast<std::size_t>(capacity));
  state.unread.remove_prefix(part.size());
  part.copy(buffer, part.size());
  if (part.find('\0') != std::string_view::npos) std::replace(buffer, buffer + part.size(), '\0', '\1');
  return static_cast<int>(part.size());
}

}  // namespace

#define YY_DECL static Token scan(yyscan_t yyscanner)
#define YY_INPUT(buffer, count, capacity) count = fill(*yyextra, buffer, capacity)
#define YY_USER_ACTION yyextra->offset += yyleng;
// Flex's own handler would print and exit. It is named here only so that it does not count as unused.
#define YY_FATAL_ERROR(message) (static_cast<void>(yy_fatal_error), throw std::bad_alloc())
#define yyterminate() return Token{End, {yyextra->offset, yyextra->offset}}

#define TOKEN(kind) Token{kind, {yyextra->offset - yyleng, yyextra->offset}}
// A word that the edition lacks is an ordinary name there, and a sign that it lacks is an error.
#define WORD(kind) TOKEN(yyextra->missing.has(kind) ? Identifier : kind)
#define SIGN(kind) TOKEN(yyextra->missing.has(kind) ? Illegal : kind)
#define NUMBER TOKEN(djc::natOf({yytext, static_cast<std::size_t>(yyleng)}) ? Number : Illegal)
%}

/* Where a name may have `_`. In INITIAL, nowhere. */
%s INNER ANYWHERE
/* Within a number that began with 0. */
%x DIGITS

letter  [A-Za-z]
digit   [0-9]
tail    ({letter}|{digit}|_)*

%%

[ \t\r\n]+      |
"//"[^\r\n]*    ;

"class"         return TOKEN(Class);
"extends"       return TOKEN(Extends);
"main"          return TOKEN(Main);
"static"        return WORD(Static);
"final"         return WORD(Final);
"nat"           return TOKEN(Nat);
"bool"          return WORD(Bool);
"Object"        return WORD(Object);
"if"            return TOKEN(If);
"else"          return TOKEN(Else);
"for"           return WORD(For);
"while"         return WORD(While);
"new"           return TOKEN(New);
"this"          return TOKEN(This);
"instanceof"    return WORD(InstanceOf);
"assert"        return WORD(Assert);
"true"          return WORD(True);
"false"         return WORD(False);
"null"          return TOKEN(Null);
"printNat"      return TOKEN(PrintNat);
"readNat"       return TOKEN(ReadNat);

{letter}({letter}|{digit})*     |
<INNER,ANYWHERE>{letter}{tail}  |
<ANYWHERE>_{tail}               return TOKEN(Identifier);

"0"|[1-9]{digit}*   return NUMBER;
"0"/{digit}         if (yyextra->allowsLeadingZeros) BEGIN(DIGITS); else return TOKEN(Number);
<DIGITS>{digit}+    {
                      BEGIN(yyextra->nameCondition);
                      Token number = NUMBER;
                      --number.span.begin;
                      return number;
                    }

"+"             return TOKEN(Plus);
"-"             return TOKEN(Minus);
"*"             return TOKEN(Times);
"=="            return TOKEN(Equal);
"<"             return SIGN(Less);
">"             return SIGN(Greater);
"!"             return TOKEN(Not);
"&&"            return SIGN(And);
"||"            return SIGN(Or);
"="             return TOKEN(Assign);
"."             return TOKEN(Dot);
";"             return TOKEN(Semicolon);
","             return SIGN(Comma);
"{"             return TOKEN(LeftBrace);
"}"             return TOKEN(RightBrace);
"("             return TOKEN(LeftParen);
")"             return TOKEN(RightParen);

    /* Each of these begins with an illegal character. Taking in the rest makes one mistake give one error. */
"/*"([^*]|"*"+[^*/])*("*"+"/"?)?    |
\"[^"\r\n]*\"                       |
'[^'\r\n]{1,2}'                     |
_{tail}                             |
[\x80-\xFF]+                        |
<*>.|\n                             return TOKEN(Illegal);

%%

namespace djc {

std::optional<std::uint32_t> natOf(std::string_view digits) { return toNumber<std::uint32_t>(digits); }

Scanner::Scanner(std::string_view text, const Edition& edition, std::uint32_t start)
    : state_{text.substr(start), start, INITIAL, edition.has(Feature::LeadingZeros), TokenSet::missingFrom(edition)} {
  if (edition.underscores != Underscores::None) {
    state_.nameCondition = edition.underscores == Underscores::Inner ? INNER : ANYWHERE;
  }
  if (yylex_init_extra(&state_, &flex_) != 0) throw std::bad_alloc();
  auto* yyg = static_cast<yyguts_t*>(flex_);  // BEGIN needs this name.
  BEGIN(state_.nameCondition);
}

Scanner::~Scanner() { yylex_destroy(flex_); }

Token Scanner::next() { return scan(flex_); }

}  // namespace djc
