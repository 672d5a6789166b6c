// From an edition in which tests are nats to one in which they are bools. Every variable stays a nat. A number is
// converted where it is used as a test, and a test where it is used as a number.
//
//     while (n) { … }         =>    while (!(n == 0)) { … }
//     printNat(a < b)         =>    printNat(if (a < b) { 1; } else { 0; })
#include "reference/translator/passes.h"
#include "reference/translator/rewriter.h"

namespace djc::reference {
namespace {

using ast::ExprId;

// What the place of an expression wants of it.
enum class Use : std::uint8_t { Value, Test, Nothing };

class BoolIntroducer : public Rewriter {
 public:
  BoolIntroducer(const Source& source, const Edition& edition)
      : Rewriter(source, edition), uses_(tree().exprs.size(), Use::Value) {
    for (const ast::Class& declared : tree().classes) {
      for (const ast::Method& method : declared.methods) noteBlock(method.body.exprs, Use::Value);
    }
    noteBlock(tree().main.exprs, Use::Nothing);
    for (const ast::Expr& expr : tree().exprs)
      std::visit([this](const auto& node) { this->noteUses(node); }, expr.node);
  }

 private:
  void noteBlock(ast::ExprList block, Use last) {
    for (const ExprId id : tree()[block]) uses_[id] = Use::Nothing;
    uses_[tree()[block].back()] = last;
  }

  void noteUses(const auto&) {}
  void noteUses(const ast::Unary& node) {
    if (node.op != ast::UnaryOperator::Print) uses_[node.operand] = Use::Test;
  }
  void noteUses(const ast::Binary& node) {
    if (isLogical(node)) uses_[node.left] = uses_[node.right] = Use::Test;
  }
  void noteUses(const ast::If& node) {
    uses_[node.test] = Use::Test;
    noteBlock(node.thenBlock, Use::Value);
    noteBlock(node.elseBlock, Use::Value);
  }
  void noteUses(const ast::While& node) {
    uses_[node.test] = Use::Test;
    noteBlock(node.body, Use::Nothing);
  }
  void noteUses(const ast::For& node) {
    noteUses(ast::While{node.test, node.body});
    uses_[node.start] = uses_[node.step] = Use::Nothing;
  }

  static bool isLogical(const ast::Binary& node) {
    return node.op == ast::BinaryOperator::And || node.op == ast::BinaryOperator::Or;
  }

  bool becomesBool(ExprId id) const {
    if (const auto* node = tree().as<ast::Binary>(id)) return isLogical(*node) || isComparison(signOf(node->op));
    if (const auto* node = tree().as<ast::Unary>(id)) return node->op != ast::UnaryOperator::Print;
    return tree().as<ast::InstanceOf>(id) != nullptr;
  }

  Phrase rewrite(ExprId id) override {
    if (uses_[id] == Use::Value && becomesBool(id)) return asNumber(id);
    // An object where a test belongs is an error, and stays one.
    if (uses_[id] == Use::Test && !becomesBool(id) && !program().types[id].isReference()) return asTest(id);
    return copy(id);
  }

  Phrase asTest(ExprId id) {
    if (const auto* literal = tree().as<ast::NatLiteral>(id)) return {literal->value != 0 ? "true" : "false"};
    return isNotZero(copy(id));
  }

  Phrase isNotZero(const Phrase& number) const { return negation(binary(number, TokenKind::Equal, {"0"})); }

  Phrase asNumber(ExprId id) {
    const auto* assertion = tree().as<ast::Unary>(id);
    if (!isValid() || assertion == nullptr || assertion->op != ast::UnaryOperator::Assert) {
      return choice(copy(id).text, "1", "0");
    }
    // `assert 5` yields 5, and not 1.
    uses_[assertion->operand] = Use::Value;
    const std::string value = declareLocal("nat", "asserted");
    const Phrase saved{value + " = " + rewrite(assertion->operand).text, kAssign};
    return choice("assert " + isNotZero(saved).text, value, "0");
  }

  IdVector<ExprId, Use> uses_;
};

}  // namespace

std::string introduceBools(const Source& source, const Edition& edition) {
  return BoolIntroducer(source, edition).run();
}

}  // namespace djc::reference
