// The grammar of every edition of DJ, with no conflicts.
//
// It has the constructs of all editions, and the scanner never makes the tokens that an edition lacks. Each action is
// one call of the TreeBuilder. The rules that mention `broken` match only after an error: see parser/token_feed.h.

%require "3.7"
%language "c++"
%define api.namespace {djc::parsing}
%define api.parser.class {Grammar}
%define api.token.raw
%define api.value.type {Value}
%define api.location.type {Span}
%define parse.error custom
%locations
%expect 0

// A canonical parser stops in a state that knows exactly which tokens could have come next. Look-ahead correction
// gives the same messages from smaller tables, but makes every reduction twice.
%define lr.type canonical-lr
%define lr.default-reduction consistent

%parse-param {TokenFeed& tokens} {TreeBuilder& tree}

// Bison counts the errors and never reads the count, which newer compilers warn about.
%initial-action { static_cast<void>(yynerrs_); }

%code requires {
#include "parser/token_feed.h"
#include "parser/tree_builder.h"

namespace djc::parsing {

// All of these are plain bytes, so the parser's stack needs no constructors or destructors.
union Value {
  Value() : expr() {}

  ast::Name name;
  ast::TypeName type;
  ast::Variable variable;
  ast::ExprId expr;
  ast::ExprList list;
  OpenList open;
};

}  // namespace djc::parsing
}

%code {
#include "lexer/advice.h"
#include "parser/brace_repair.h"
#include "parser/parser.h"

using namespace djc::ast;
using Operator = BinaryOperator;

namespace djc::parsing {
static int nextToken(Value& value, Span& span, TokenFeed& tokens, TreeBuilder& tree, std::size_t stackSize);
}
#define yylex(value, span) nextToken(*(value), *(span), tokens, tree, yystack_.size())
}

// In the order of TokenKind.
%token <name> ID
%token NUMBER
%token CLASS "class" EXTENDS "extends" MAIN "main" STATIC "static" FINAL "final" NAT "nat" BOOL "bool"
%token <name> OBJECT "Object"
%token IF "if" ELSE "else" FOR "for" WHILE "while" NEW "new" THIS "this" INSTANCEOF "instanceof" ASSERT "assert"
%token TRUE_LITERAL "true" FALSE_LITERAL "false" NULL_LITERAL "null" PRINTNAT "printNat" READNAT "readNat"
%token PLUS "+" MINUS "-" TIMES "*" EQUAL "==" LESS "<" GREATER ">" NOT "!" AND "&&" OR "||" ASSIGN "=" DOT "."
%token SEMICOLON ";" COMMA "," LBRACE "{" RBRACE "}" LPAREN "(" RPAREN ")"
%token SKIPPED

// A grammar has one table of precedence, and DJ has three schemes. The table is that of scheme B, and an operator
// that stands elsewhere in scheme A or C has another token there.
%token LESS_A GREATER_A LESS_C GREATER_C NOT_C

%precedence "assert"
%precedence "="
%left "||"
%left "&&"
%nonassoc LESS_C GREATER_C
%nonassoc "==" LESS_A GREATER_A
%nonassoc "<" ">"
%precedence NOT_C
%left "+" "-"
%left "*"
%precedence "!"
%precedence "instanceof"
%precedence "."

%type <name> class_name
%type <type> type
%type <variable> variable
%type <expr> expr
%type <list> block arguments
%type <open> locals body_exprs exprs argument_list

%%

program:
  classes "main" body                                       { tree.addMain(); }
| classes "main" broken                                     { tree.addMain(); }
;

classes:
  %empty
| classes class
| classes broken_class                                      { tree.addBrokenClass(@2); }
;

class: class_head "extends" class_name class_body           { tree.addClass($3, @$); };

class_head:
  "class" ID                                                { tree.beginClass(false, $2); }
| "final" "class" ID                                        { tree.beginClass(true, $3); }
;

// Static fields, then fields, then methods. A field and a method begin alike, so each part is written as a
// continuation of the parts before it, and the parser need not know which it is in until it sees `;` or `(`.
class_body: "{" statics "}" | "{" fields "}" | "{" methods "}";

statics:
  %empty
| statics "static" variable ";"                             { tree.addStatic($3); }
| statics broken_member
;

fields: statics field | fields field | fields broken_member;

methods: statics method | fields method | methods method | methods broken_member;

field: variable ";"                                         { tree.addField($1); };

method: method_head parameters ")" body                     { tree.addMethod(); };

method_head:
  variable "("                                              { tree.beginMethod(false, $1); }
| "final" variable "("                                      { tree.beginMethod(true, $2); }
;

parameters:
  %empty                                                    { tokens.checkEmptyList(); }
| parameter_list
;

parameter_list:
  variable                                                  { tree.addParameter($1); }
| parameter_list "," variable                               { tree.addParameter($3); }
;

variable: type ID                                           { $$ = tree.variable($1, $2); };

type:
  "nat"                                                     { $$ = {TypeName::Kind::Nat, {.span = @1}}; }
| "bool"                                                    { $$ = {TypeName::Kind::Bool, {.span = @1}}; }
| class_name                                                { $$ = {TypeName::Kind::Class, $1}; }
;

class_name: ID | "Object";

body:
  "{" body_exprs "}"                                        { tree.setBody($2, @$); }
| "{" locals broken "}"                                     { tree.setBody(tree.appendError($2, @3), @$); }
;

locals:
  %empty                                                    { $$ = tree.openList(); }
| locals variable ";"                                       { $$ = $1; tree.addLocal($2); }
| locals broken                                             { $$ = tree.appendBrokenLocal($1, @2); }
;

body_exprs:
  locals expr ";"                                           { $$ = tree.append($1, $2); }
| body_exprs expr ";"                                       { $$ = tree.append($1, $2); }
| body_exprs broken                                         { $$ = tree.appendError($1, @2); }
;

block: "{" exprs "}"                                        { $$ = tree.close($2); };

exprs:
  expr ";"                                                  { $$ = tree.append(tree.openList(), $1); }
| exprs expr ";"                                            { $$ = tree.append($1, $2); }
| broken                                                    { $$ = tree.openListWithError(@1); }
| exprs broken                                              { $$ = tree.appendError($1, @2); }
;

expr:
  NUMBER                                                    { $$ = tree.number(@$); }
| "true"                                                    { $$ = tree.add(@$, BoolLiteral{true}); }
| "false"                                                   { $$ = tree.add(@$, BoolLiteral{false}); }
| "null"                                                    { $$ = tree.add(@$, NullLiteral{}); }
| "this"                                                    { $$ = tree.add(@$, This{}); }
| "(" expr ")"                                              { $$ = $2; }
| ID                                                        { $$ = tree.add(@$, Access{std::nullopt, $1}); }
| ID "=" expr                                               { $$ = tree.add(@$, Assign{std::nullopt, $1, $3}); }
| ID "(" arguments ")"                                      { $$ = tree.add(@$, Call{std::nullopt, $1, $3}); }
| expr "." ID                                               { $$ = tree.add(@$, Access{$1, $3}); }
| expr "." ID "=" expr                                      { $$ = tree.add(@$, Assign{$1, $3, $5}); }
| expr "." ID "(" arguments ")"                             { $$ = tree.add(@$, Call{$1, $3, $5}); }
| expr "+" expr                                             { $$ = tree.add(@$, Binary{Operator::Plus, $1, $3}); }
| expr "-" expr                                             { $$ = tree.add(@$, Binary{Operator::Minus, $1, $3}); }
| expr "*" expr                                             { $$ = tree.add(@$, Binary{Operator::Times, $1, $3}); }
| expr "==" expr                                            { $$ = tree.add(@$, Binary{Operator::Equal, $1, $3}); }
| expr "<" expr                                             { $$ = tree.add(@$, Binary{Operator::Less, $1, $3}); }
| expr LESS_A expr                                          { $$ = tree.add(@$, Binary{Operator::Less, $1, $3}); }
| expr LESS_C expr                                          { $$ = tree.add(@$, Binary{Operator::Less, $1, $3}); }
| expr ">" expr                                             { $$ = tree.add(@$, Binary{Operator::Greater, $1, $3}); }
| expr GREATER_A expr                                       { $$ = tree.add(@$, Binary{Operator::Greater, $1, $3}); }
| expr GREATER_C expr                                       { $$ = tree.add(@$, Binary{Operator::Greater, $1, $3}); }
| expr "&&" expr                                            { $$ = tree.add(@$, Binary{Operator::And, $1, $3}); }
| expr "||" expr                                            { $$ = tree.add(@$, Binary{Operator::Or, $1, $3}); }
| "!" expr                                                  { $$ = tree.add(@$, Unary{UnaryOperator::Not, $2}); }
| NOT_C expr                                                { $$ = tree.add(@$, Unary{UnaryOperator::Not, $2}); }
| "assert" expr                                             { $$ = tree.add(@$, Unary{UnaryOperator::Assert, $2}); }
| "printNat" "(" expr ")"                                   { $$ = tree.add(@$, Unary{UnaryOperator::Print, $3}); }
| "readNat" "(" ")"                                         { $$ = tree.add(@$, Read{}); }
| "new" class_name "(" ")"                                  { $$ = tree.add(@$, New{$2}); }
| expr "instanceof" class_name                              { $$ = tree.add(@$, InstanceOf{$1, $3}); }
| "if" "(" expr ")" block "else" block                      { $$ = tree.add(@$, If{$3, $5, $7}); }
| "for" "(" expr ";" expr ";" expr ")" block                { $$ = tree.add(@$, For{$3, $5, $7, $9}); }
| "while" "(" expr ")" block                                { $$ = tree.add(@$, While{$3, $5}); }
;

arguments:
  %empty                                                    { tokens.checkEmptyList(); $$ = {}; }
| argument_list                                             { $$ = tree.close($1); }
;

argument_list:
  expr                                                      { $$ = tree.append(tree.openList(), $1); }
| argument_list "," expr                                    { $$ = tree.append($1, $3); }
;

// The rest of a statement, member or class that has an error. What it holds in braces is still parsed.
broken:       recovery bodies SKIPPED;
broken_class: recovery class_bodies SKIPPED;

broken_member: broken                                       { tree.addBrokenMember(@1); };

// After an illegal token, Bison may give `error` the start of the error before it. So it is kept from reaching back.
recovery: error {
  @$.begin = std::max(@1.begin, @0.end);
  yyclearin;
  yyerrok;
  if (!tokens.recover()) YYABORT;
};

bodies:       %empty | bodies body;
class_bodies: %empty | class_bodies class_body;

%%

namespace djc::parsing {
namespace {

// Bison has two tokens of its own between the end of the file and ours.
constexpr int numberOf(TokenKind kind) { return kind == TokenKind::End ? 0 : static_cast<int>(kind) + 2; }
static_assert(numberOf(TokenKind::Identifier) == Grammar::token::ID);
static_assert(numberOf(TokenKind::Skipped) == Grammar::token::SKIPPED);

constexpr int inScheme(Precedence scheme, int a, int b, int c) {
  return scheme == Precedence::A ? a : scheme == Precedence::B ? b : c;
}

}  // namespace

static int nextToken(Value& value, Span& span, TokenFeed& tokens, TreeBuilder& tree, std::size_t stackSize) {
  using Number = Grammar::token;
  const Token token = tokens.next();
  span = token.span;
  // The builder measures a tree when it is complete. This bounds the memory that an unfinished one can take.
  if (stackSize > kParserStackLimit) throw TooDeep{span};
  const Precedence scheme = tokens.edition().precedence;
  switch (token.kind) {
    case TokenKind::Less: return inScheme(scheme, Number::LESS_A, Number::LESS, Number::LESS_C);
    case TokenKind::Greater: return inScheme(scheme, Number::GREATER_A, Number::GREATER, Number::GREATER_C);
    case TokenKind::Not: return inScheme(scheme, Number::NOT, Number::NOT, Number::NOT_C);
    case TokenKind::Illegal: return Number::YYerror;  // It has been reported, and this starts the recovery.
    case TokenKind::Identifier:
    case TokenKind::Object: value.name = tree.name(span); [[fallthrough]];
    default: return numberOf(token.kind);
  }
}

void Grammar::report_syntax_error(const context& stop) const {
  std::array<symbol_kind_type, YYNTOKENS> symbols{};
  TokenSet expected;
  const int count = stop.expected_tokens(symbols.data(), YYNTOKENS);
  for (const symbol_kind_type symbol : std::span(symbols).first(static_cast<std::size_t>(count))) {
    if (symbol < symbol_kind::S_SKIPPED) expected.add(static_cast<TokenKind>(std::max(symbol - 2, 0)));
  }
  tokens.reportSyntaxError(expected);
}

// Bison calls this only for a syntax_error thrown by an action, and none throws one.
void Grammar::error(const Span&, const std::string&) {}

static Program buildTree(const Source& source, TokenFeed& tokens, Diagnostics& diagnostics) {
  TreeBuilder tree(source);
  try {
    if (std::optional<Diagnostic> error = checkEncoding(source)) {
      diagnostics.add(std::move(*error));
    } else {
      Grammar(tokens, tree).parse();
    }
  } catch (const TooDeep& tooDeep) {
    diagnostics.add(tooDeep.explain());
  }
  return tree.finish();
}

}  // namespace djc::parsing

Program djc::parse(const Source& source, const Edition& edition, Diagnostics& diagnostics) {
  parsing::TokenFeed tokens(source, edition, diagnostics);
  return parsing::buildTree(source, tokens, diagnostics);
}

Program djc::salvage(const Source& source, const Edition& edition) {
  Diagnostics unheard = Diagnostics::muted();
  parsing::TokenFeed tokens(source, edition, unheard, parsing::repairBraces(source, edition));
  return parsing::buildTree(source, tokens, unheard);
}
