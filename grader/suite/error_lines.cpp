// The reference points at the very word that is wrong. Other compilers name the line on which the construct around it
// begins, or that on which it ends, or the other one of two declarations that clash. None of them is mistaken.
//
// So each error is widened to its construct, which depends on the rule that is broken. A checker may make its passes
// in any order, so every error of the program counts, and not only the reference's first.
#include "grader/suite/error_lines.h"

#include <algorithm>
#include <initializer_list>
#include <map>

#include "driver/pipeline.h"
#include "support/words.h"
#include "typecheck/rules.h"

namespace djc::grader {
namespace {

bool contains(Span outer, Span inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }

bool breaksOneOf(const Diagnostic& error, std::initializer_list<Rule> rules) {
  return std::ranges::any_of(rules, [&](Rule rule) { return infoOf(rule).name == error.rule; });
}

Span headerOf(const ast::Method& method) { return {method.result.name.span.begin, method.body.span.begin + 1}; }
Span wholeOf(const ast::Method& method) { return {method.result.name.span.begin, method.body.span.end}; }

class LineFinder {
 public:
  explicit LineFinder(const Source& source) : source_(source) {}

  void addError(const Diagnostic& error) {
    add(error.span);
    for (const Note& note : error.notes) add(note.span);
    // A parser that meets the end of the file has read past any blank lines.
    if (error.stage == Stage::Parse && error.culprit.empty()) addLines(source_.lineOf(error.span.begin), lastLine());
  }

  void addConstruct(const Diagnostic& error, const ast::Program& tree) {
    using enum Rule;
    const Span other = error.notes.empty() ? error.span : error.notes.front().span;
    if (breaksOneOf(error, {NoCycle})) {
      addCycle(tree, error.span);
    } else if (breaksOneOf(error, {UniqueClass, PredeclaredObject, KnownSuperclass, FinalClass})) {
      addClass(tree, error.span);
      if (breaksOneOf(error, {UniqueClass})) addClass(tree, other);
    } else if (breaksOneOf(error, {UniqueMethod, FinalMethod, Override, ParameterLimit})) {
      for (const Span name : {error.span, other}) add(wholeOf(methodAround(tree, name)));
    } else if (breaksOneOf(error, {KnownType, UniqueField, InheritedField, UniqueVariable})) {
      for (const Span name : {error.span, other}) addDeclaration(tree, name);
    } else if (breaksOneOf(error, {Result})) {
      const ast::Method& method = methodAround(tree, error.span);
      add(headerOf(method));
      add({error.span.begin, method.body.span.end});
    } else {
      // The reference points at an operand of the wrong type, and the construct is what it is an operand of.
      const bool isOperand = breaksOneOf(
          error, {Assignment, Argument, Arithmetic, Ordering, Logic, Not, Print, Assert, InstanceOf, IfTest, LoopTest});
      addExpression(tree, error.span, isOperand);
    }
  }

  std::set<std::uint32_t> lines() const { return lines_; }

 private:
  std::uint32_t lastLine() const { return source_.lineOf(static_cast<std::uint32_t>(source_.text().size())); }

  void addLines(std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t line = first; line <= last; ++line) lines_.insert(line);
  }

  void add(Span span) { addLines(source_.lineOf(span.begin), source_.lineOf(span.empty() ? span.end : span.end - 1)); }

  static const ast::Class& classAround(const ast::Program& tree, Span place) {
    return *std::ranges::find_if(tree.classes, [&](const ast::Class& one) { return contains(one.span, place); });
  }

  static const ast::Method& methodAround(const ast::Program& tree, Span place) {
    const std::vector<ast::Method>& methods = classAround(tree, place).methods;
    return *std::ranges::find_if(methods, [&](const ast::Method& one) { return contains(wholeOf(one), place); });
  }

  void addClass(const ast::Program& tree, Span place) { add(classAround(tree, place).span); }

  // The notes of the error list only the first few classes of a long cycle.
  void addCycle(const ast::Program& tree, Span place) {
    std::map<ast::Symbol, const ast::Class*> unvisited;
    for (const ast::Class& one : tree.classes) unvisited.try_emplace(one.name.symbol, &one);
    ast::Symbol name = classAround(tree, place).name.symbol;
    while (const auto link = unvisited.extract(name)) {
      add(link.mapped()->span);
      name = link.mapped()->superclass.symbol;
    }
  }

  // That of a variable, or else the header of a method.
  void addDeclaration(const ast::Program& tree, Span place) {
    const auto addVariable = [&](const std::vector<ast::Variable>& variables) {
      for (const ast::Variable& variable : variables) {
        const Span declaration{variable.type.name.span.begin, variable.name.span.end};
        if (contains(declaration, place)) add(declaration);
      }
    };
    addVariable(tree.main.locals);
    for (const ast::Class& declaration : tree.classes) {
      addVariable(declaration.statics);
      addVariable(declaration.fields);
      for (const ast::Method& method : declaration.methods) {
        addVariable(method.body.locals);
        if (contains(headerOf(method), place)) add(headerOf(method));
      }
    }
  }

  void addExpression(const ast::Program& tree, Span place, bool isOperand) {
    // An expression comes after its parts, so the first that is around the place is the smallest.
    const auto around = std::ranges::find_if(tree.exprs, [&](const ast::Expr& expr) {
      return contains(expr.span, place) && !(isOperand && expr.span == place);
    });
    Span smallest = around != tree.exprs.end() ? around->span : place;
    // A parser made with Bison notes the line of an expression after it has read the next token.
    const std::vector<std::string_view> following = roughTokens(source_.text().substr(smallest.end, kLookahead));
    if (!following.empty()) smallest.end = static_cast<std::uint32_t>(following[0].data() - source_.text().data()) + 1;
    add(smallest);
  }

  static constexpr std::size_t kLookahead = 1000;  // In bytes: room for a comment or two.
  const Source& source_;
  std::set<std::uint32_t> lines_;
};

}  // namespace

std::set<std::uint32_t> acceptableLines(const Source& source, const Edition& edition, const Diagnostics& diagnostics) {
  LineFinder finder(source);
  const std::vector<Diagnostic>& errors = diagnostics.all();
  if (const std::optional<ast::Program> tree = parseSource(source, edition).value) {
    for (const Diagnostic& error : errors) {
      finder.addError(error);
      finder.addConstruct(error, *tree);
    }
    return finder.lines();
  }
  // A parser must notice the first syntax error. But a compiler may scan the whole file before it parses any.
  finder.addError(errors.front());
  const Outcome<std::string> tokens = compileTo(source, edition, Product::Tokens);
  if (!tokens.value) finder.addError(tokens.diagnostics.all().front());
  return finder.lines();
}

}  // namespace djc::grader
