// One operator for another, with the operands evaluated in the same order as before.
//
//     a < b     =>    b > a                            if it does not matter which is evaluated first
//                     (left = a) * 0 + b > left        if it does
//     a > b     =>    b < a,  or else  0 < a - b
//     a && b    =>    !(!a || !b),  and the reverse
#include "reference/translator/effects.h"
#include "reference/translator/passes.h"
#include "reference/translator/rewriter.h"

namespace djc::reference {
namespace {

using ast::BinaryOperator;
using ast::ExprId;
using enum TokenKind;

class ComparisonRewriter : public Rewriter {
 public:
  ComparisonRewriter(const Source& source, const Edition& edition, BinaryOperator lost)
      : Rewriter(source, edition), lost_(lost), effects_(effectsOf(program())) {}

 private:
  Phrase rewrite(ExprId id) override {
    const auto* old = tree().as<ast::Binary>(id);
    if (old == nullptr || old->op != lost_) return copy(id);
    const Phrase first = rewrite(old->left);
    const Phrase second = rewrite(old->right);
    if (!isValid() || commute(effects_[old->left], effects_[old->right])) {
      return binaryLike(*old, second, lost_ == BinaryOperator::Less ? Greater : Less, first);
    }
    if (lost_ == BinaryOperator::Greater) return binary({"0"}, Less, binaryLike(*old, first, Minus, second));
    if (isBareMain()) return binaryLike(*old, complement(first), Greater, complement(second));
    const std::string left = declareLocal("nat", "left");
    const Phrase saved = binary({left + " = " + first.text, kAssign}, Times, {"0"});
    return binary(binaryLike(*old, saved, Plus, second), Greater, {left});
  }

  // Such a program must stay without variables, or it would belong to a later level of the course.
  bool isBareMain() const { return tree().classes.empty() && tree().main.locals.empty(); }

  // Taking a number from the largest nat reverses the order. That nat is too large for some compilers' literals.
  Phrase complement(const Phrase& number) const {
    return binary(binary(binary({"2147483647"}, Times, {"2"}), Plus, {"1"}), Minus, number);
  }

  BinaryOperator lost_;
  IdVector<ExprId, Effects> effects_;
};

// De Morgan's laws keep the short circuit.
class LogicRewriter : public Rewriter {
 public:
  LogicRewriter(const Source& source, const Edition& edition, BinaryOperator lost)
      : Rewriter(source, edition), lost_(lost), twin_(lost == BinaryOperator::And ? Or : And) {}

 private:
  Phrase rewrite(ExprId id) override {
    const auto* old = tree().as<ast::Binary>(id);
    if (old == nullptr || old->op != lost_) return copy(id);
    if (isValid()) return negation(opposite(id));
    // A wrong operand must still be that of a logical operator, and not of `!`.
    const Phrase left = rewrite(old->left);
    return binaryLike(*old, left, twin_, rewrite(old->right));
  }

  // A test that holds just when the expression does not.
  Phrase opposite(ExprId id) {
    if (const auto* old = tree().as<ast::Binary>(id); old != nullptr && old->op == lost_) {
      const Phrase left = opposite(old->left);
      return binaryLike(*old, left, twin_, opposite(old->right));
    }
    const auto* unary = tree().as<ast::Unary>(id);
    return unary != nullptr && unary->op == ast::UnaryOperator::Not ? rewrite(unary->operand) : negation(rewrite(id));
  }

  BinaryOperator lost_;
  TokenKind twin_;
};

// An assertion that holds yields its operand. One that fails cannot be said, and the reference will notice.
class AssertRemover : public Rewriter {
 public:
  using Rewriter::Rewriter;

 private:
  Phrase rewrite(ExprId id) override {
    const auto* old = tree().as<ast::Unary>(id);
    if (old == nullptr || old->op != ast::UnaryOperator::Assert) return copy(id);
    Phrase phrase = rewrite(old->operand);
    phrase.isCopy = false;
    return phrase;
  }
};

}  // namespace

std::string replaceLessByGreater(const Source& source, const Edition& edition) {
  return ComparisonRewriter(source, edition, BinaryOperator::Less).run();
}

std::string replaceGreaterByLess(const Source& source, const Edition& edition) {
  return ComparisonRewriter(source, edition, BinaryOperator::Greater).run();
}

std::string replaceAndByOr(const Source& source, const Edition& edition) {
  return LogicRewriter(source, edition, BinaryOperator::And).run();
}

std::string replaceOrByAnd(const Source& source, const Edition& edition) {
  return LogicRewriter(source, edition, BinaryOperator::Or).run();
}

std::string removeAssert(const Source& source, const Edition& edition) { return AssertRemover(source, edition).run(); }

std::string parenthesiseFor(Precedence scheme, const Source& source, const Edition& edition) {
  return Rewriter(source, edition, scheme).run();
}

}  // namespace djc::reference
