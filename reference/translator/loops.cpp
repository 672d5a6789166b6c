// One loop for the other. Both yield 0.
//
//     for (start; test; step) { body; }    =>    start; while (test) { body; step; }
//     while (test) { body; }               =>    for (0; test; 0) { body; }
#include <fmt/format.h>

#include <set>

#include "reference/translator/passes.h"
#include "reference/translator/rewriter.h"
#include "support/text.h"

namespace djc::reference {
namespace {

using ast::ExprId;

class LoopRewriter : public Rewriter {
 public:
  using Rewriter::Rewriter;

 protected:
  // All that follows the `)` of a loop's head.
  std::string bodyOf(ExprId loop, ast::ExprList body) {
    const std::size_t brace = editor().tokenAt(startOf(body)) - 1;
    return copy({editor().tokens()[brace - 1].span.end, tree()[loop].span.end}, body);
  }
};

class WhileToFor : public LoopRewriter {
 public:
  using LoopRewriter::LoopRewriter;

 private:
  Phrase rewrite(ExprId id) override {
    const auto* loop = tree().as<ast::While>(id);
    if (loop == nullptr) return copy(id);
    const std::string test = rewrite(loop->test).text;
    return {fmt::format("for (0; {}; 0){}", test, bodyOf(id, loop->body))};
  }
};

class ForToWhile : public LoopRewriter {
 public:
  using LoopRewriter::LoopRewriter;

 private:
  Phrase rewrite(ExprId id) override {
    const auto* loop = tree().as<ast::For>(id);
    if (loop == nullptr) return copy(id);
    const std::string test = rewrite(loop->test).text;
    std::string text = fmt::format("while ({}){}", test, bodyOf(id, loop->body));
    if (!isLiteral(loop->step)) appendStep(text, *loop);
    if (isLiteral(loop->start)) return {text};
    const std::string start = rewrite(loop->start).text;
    if (isStatement(id)) return {start + ";" + editor().separatorAt(tree()[id].span.begin) + text};
    return sequence(start + "; " + text, "0");
  }

  // The step goes last in the block, after any comment there.
  void appendStep(std::string& text, const ast::For& loop) {
    const std::size_t end = text.find_last_not_of(kWhiteSpace, text.size() - 2) + 1;
    const bool braceHasOwnLine = text.find_first_of("\r\n", end) != std::string::npos;
    std::string separator = braceHasOwnLine ? editor().separatorAt(startOf(loop.body)) : " ";
    if (braceHasOwnLine && separator == " ") separator = "\n";
    text.insert(end, separator + rewrite(loop.step).text + ";");
  }

  bool isLiteral(ExprId id) const {
    return tree().as<ast::NatLiteral>(id) != nullptr || tree().as<ast::BoolLiteral>(id) != nullptr ||
           tree().as<ast::NullLiteral>(id) != nullptr;
  }

  // Whether the loop is a whole item of a block, so that another item may be put before it.
  bool isStatement(ExprId id) {
    const Span span = tree()[id].span;
    const bool beginsItem =
        TokenSet{TokenKind::LeftBrace, TokenKind::Semicolon}.has(editor().kindAt(editor().tokenAt(span.begin) - 1));
    return beginsItem && editor().kindAt(editor().tokenAt(span.end)) == TokenKind::Semicolon && !tests_.contains(id);
  }

  // The test of a `for` lies between semicolons too.
  std::set<ExprId> findTests() const {
    std::set<ExprId> tests;
    for (const ast::Expr& expr : tree().exprs) {
      if (const auto* loop = std::get_if<ast::For>(&expr.node)) tests.insert(loop->test);
    }
    return tests;
  }

  std::set<ExprId> tests_ = findTests();
};

}  // namespace

std::string replaceForByWhile(const Source& source, const Edition& edition) {
  return ForToWhile(source, edition).run();
}
std::string replaceWhileByFor(const Source& source, const Edition& edition) {
  return WhileToFor(source, edition).run();
}

}  // namespace djc::reference
