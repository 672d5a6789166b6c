// Greedy reduction in the manner of C-Reduce (Regehr et al., 2012): try a small edit, keep it if the fault stays, and
// go round until no edit helps. Edits know nothing of types; the caller's test turns down those that break the program.
//
// A program that parses is edited as a tree, largest parts first. One that does not is edited as lines, then tokens.
#include "reference/reducer/reducer.h"

#include <algorithm>
#include <unordered_set>

#include "driver/pipeline.h"
#include "reference/reducer/lists.h"
#include "reference/reducer/reshape.h"
#include "reference/source_printer.h"
#include "support/words.h"

namespace djc::reference {
namespace {

using ast::ExprId;
using ast::Program;

// The best text so far.
class Champion {
 public:
  Champion(std::string text, const ShowsFault& showsFault) : text_(std::move(text)), showsFault_(showsFault) {
    tried_.insert(std::hash<std::string>{}(text_));
  }

  // No text is tried twice, so edits that undo each other cannot go round for ever.
  bool challenge(std::string candidate) {
    if (!tried_.insert(std::hash<std::string>{}(candidate)).second || !showsFault_(candidate)) return false;
    text_ = std::move(candidate);
    return true;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  const ShowsFault& showsFault_;
  std::unordered_set<std::size_t> tried_;
};

// Offers each run of a list for removal, halving the length of the runs from the whole list down to one item.
void removeRuns(std::size_t size, const std::function<bool(std::size_t first, std::size_t count)>& remove) {
  for (std::size_t count = size; count > 0; count /= 2) {
    for (std::size_t end = size; end >= count; end -= count) {
      if (remove(end - count, count)) size -= count;
    }
  }
}

// The parts of an expression.
struct Parts {
  std::vector<ExprId> operands;
  std::vector<ast::ExprList*> blocks;
  ast::ExprList* arguments = nullptr;
};

Parts partsOf(ast::Expr& expr) {
  Parts parts;
  std::visit(
      [&parts](auto& node) {
        if constexpr (requires { node.receiver; }) {
          if (node.receiver) parts.operands.push_back(*node.receiver);
        }
        if constexpr (requires { node.receiver, node.value; }) parts.operands.push_back(node.value);
        if constexpr (requires { node.arguments; }) parts.arguments = &node.arguments;
        if constexpr (requires { node.operand; }) parts.operands = {node.operand};
        if constexpr (requires { node.left; }) parts.operands = {node.left, node.right};
        if constexpr (requires { node.test; }) parts.operands = {node.test};
        if constexpr (requires { node.step; }) parts.operands = {node.start, node.test, node.step};
        if constexpr (requires { node.thenBlock; }) parts.blocks = {&node.thenBlock, &node.elseBlock};
        if constexpr (requires { node.body; }) parts.blocks = {&node.body};
      },
      expr.node);
  return parts;
}

class TreeReducer {
 public:
  TreeReducer(Program program, const Edition& edition, Champion& champion)
      : program_(std::move(program)), edition_(edition), champion_(champion) {}

  void run() {
    reduceBlock(program_.main.exprs);
    removeDeclarations();
    for (ast::Class& declared : program_.classes) {
      for (ast::Method& method : declared.methods) reduceBlock(method.body.exprs);
    }
    removeDeclarations();
  }

 private:
  bool offer() { return champion_.challenge(toSource(program_, edition_.precedence)); }

  // Changes one part of the program, and puts it back unless the fault stays.
  template <typename Part, typename Edit>
  bool attempt(Part& part, const Edit& edit) {
    Part original = part;
    edit(part);
    if (offer()) return true;
    part = std::move(original);
    return false;
  }

  template <typename Item>
  void removeItems(std::vector<Item>& items) {
    removeRuns(items.size(), [&](std::size_t first, std::size_t count) {
      return attempt(items, [&](std::vector<Item>& edited) { replaceRun(edited, first, count); });
    });
  }

  void removeDeclarations() {
    removeItems(program_.main.locals);
    for (ast::Class& declared : program_.classes) {
      removeItems(declared.methods);
      for (ast::Method& method : declared.methods) removeItems(method.body.locals);
    }
    for (ast::Class& declared : program_.classes) {
      removeItems(declared.statics);
      removeItems(declared.fields);
      attempt(declared.isFinal, [](bool& isFinal) { isFinal = false; });
    }
    removeItems(program_.classes);
  }

  // Puts `inserted` in the place of a run of a block's expressions.
  bool splice(ast::ExprList& block, std::size_t first, std::size_t count, const std::vector<ExprId>& inserted = {}) {
    if (block.count + inserted.size() == count) return false;
    const std::size_t used = program_.listItems.size();
    if (attempt(block,
                [&](ast::ExprList& edited) { edited = withRunReplaced(program_, edited, first, count, inserted); })) {
      return true;
    }
    program_.listItems.resize(used);
    return false;
  }

  void reduceBlock(ast::ExprList& block) {
    removeRuns(block.count, [&](std::size_t first, std::size_t count) { return splice(block, first, count); });
    for (std::size_t index = 0; index < block.count;) {
      if (!unwrap(block, index)) reduceExpr(program_[block][index++]);
    }
  }

  // Replaces an expression of a block with the contents of one of its own blocks, or with its operands in a row.
  bool unwrap(ast::ExprList& block, std::size_t index) {
    const Parts parts = partsOf(program_.exprs[program_[block][index]]);
    for (const ast::ExprList* inner : parts.blocks) {
      if (splice(block, index, 1, itemsOf(program_, *inner))) return true;
    }
    const std::vector<ExprId> operands = operandsOf(parts);
    return operands.size() > 1 && splice(block, index, 1, operands);
  }

  std::vector<ExprId> operandsOf(const Parts& parts) const {
    std::vector<ExprId> operands = parts.operands;
    if (parts.arguments != nullptr) std::ranges::copy(program_[*parts.arguments], std::back_inserter(operands));
    return operands;
  }

  void reduceExpr(ExprId id) {
    while (simplify(program_.exprs[id])) {
    }
    const Parts parts = partsOf(program_.exprs[id]);
    for (ast::ExprList* block : parts.blocks) reduceBlock(*block);
    for (const ExprId operand : operandsOf(parts)) reduceExpr(operand);
  }

  bool simplify(ast::Expr& expr) {
    return std::ranges::any_of(simplerThan(expr), [&](const ast::Expr& simpler) {
      return attempt(expr, [&](ast::Expr& edited) { edited = simpler; });
    });
  }

  // Constants first, then what the expression holds, then a new object.
  std::vector<ast::Expr> simplerThan(ast::Expr& expr) {
    if (const auto* literal = std::get_if<ast::NatLiteral>(&expr.node)) {
      std::vector<ast::Expr> smaller;
      for (const std::uint32_t value : {0U, 1U, 2U, literal->value / 2}) {
        if (value < literal->value) smaller.push_back({{}, ast::NatLiteral{value}});
      }
      return smaller;
    }
    if (std::holds_alternative<ast::BoolLiteral>(expr.node) || std::holds_alternative<ast::NullLiteral>(expr.node)) {
      return {};
    }
    std::vector<ast::Expr> simpler = {{{}, ast::NatLiteral{0}}, {{}, ast::NatLiteral{1}}, {{}, ast::NullLiteral{}}};
    if (edition_.has(Feature::Bool)) {
      simpler.push_back({{}, ast::BoolLiteral{false}});
      simpler.push_back({{}, ast::BoolLiteral{true}});
    }
    if (std::holds_alternative<ast::New>(expr.node)) return simpler;
    addDescendants(expr, 2, simpler);
    if (std::holds_alternative<ast::Access>(expr.node) || std::holds_alternative<ast::Call>(expr.node) ||
        std::holds_alternative<ast::This>(expr.node)) {
      for (const ast::Class& declared : program_.classes) simpler.push_back({{}, ast::New{declared.name}});
    }
    return simpler;
  }

  // Going deeper than the operands gets past those of another type: `f(x < y)` may become `x`.
  void addDescendants(ast::Expr& expr, int depth, std::vector<ast::Expr>& found) {
    const Parts parts = partsOf(expr);
    std::vector<ExprId> children = operandsOf(parts);
    for (const ast::ExprList* block : parts.blocks) children.push_back(program_[*block].back());
    for (const ExprId child : children) found.push_back(program_[child]);
    if (depth == 1) return;
    for (const ExprId child : children) addDescendants(program_.exprs[child], depth - 1, found);
  }

  Program program_;
  const Edition& edition_;
  Champion& champion_;
};

// Each piece is a view of `text`. Removing a run of pieces removes what lies between them too.
void removePieces(Champion& champion, std::vector<std::string_view> (*cut)(std::string_view)) {
  constexpr std::size_t kLongestRun = 12;
  std::string text = champion.text();
  std::vector<std::string_view> pieces = cut(text);
  const auto remove = [&](std::size_t first, std::size_t count) {
    if (first + count > pieces.size()) return false;
    const auto begin = static_cast<std::size_t>(pieces[first].data() - text.data());
    const std::size_t next = first + count;
    const std::size_t end =
        next < pieces.size() ? static_cast<std::size_t>(pieces[next].data() - text.data()) : text.size();
    if (!champion.challenge(text.substr(0, begin) + text.substr(end))) return false;
    text = champion.text();
    pieces = cut(text);
    return true;
  };
  removeRuns(pieces.size(), remove);
  // Halving misses the runs that matter most, such as a short block with its braces.
  for (std::size_t first = pieces.size(); first-- > 0;) {
    for (std::size_t count = 2; count <= kLongestRun && !remove(first, count);) ++count;
  }
}

std::vector<std::string_view> linesOf(std::string_view text) { return splitWords(text, "\r\n"); }

}  // namespace

std::string reduce(std::string source, const Edition& edition, const ShowsFault& showsFault) {
  Champion champion(std::move(source), showsFault);
  for (std::string before; before != champion.text();) {
    before = champion.text();
    Outcome<Program> parsed = parseSource(Source("", before), edition);
    // Printing a tree loses comments, spacing and parentheses, and the fault may lie in just those.
    const std::string printed = parsed.value ? toSource(*parsed.value, edition.precedence) : "";
    if (parsed.value && (printed == before || champion.challenge(printed))) {
      TreeReducer(*parsed.value, edition, champion).run();
      const auto accept = [&](const Program& changed) {
        return champion.challenge(toSource(changed, edition.precedence));
      };
      if (before == champion.text()) reshape(*parsed.value, accept);
    } else {
      removePieces(champion, linesOf);
      if (before == champion.text()) removePieces(champion, roughTokens);
    }
  }
  return champion.text();
}

}  // namespace djc::reference
