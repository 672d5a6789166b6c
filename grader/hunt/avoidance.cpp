// Each expression that has an unwanted trait is replaced, at random, by another of its type:
//
//     a * b    =>    a + b    or    b    or    7    or    printNat(b)    or    if (0 == 0) { a * b; } else { 7; }
//
// The last keeps the expression and takes it out of its surroundings. A replacement may be unwanted too, so this goes
// round several times.
#include "grader/hunt/avoidance.h"

#include <vector>

#include "driver/pipeline.h"
#include "grader/hunt/declaration_edits.h"
#include "reference/reducer/lists.h"
#include "reference/source_printer.h"

namespace djc::grader {
namespace {

using ast::ExprId;
using enum ast::BinaryOperator;

constexpr int kRounds = 14;

class Rewriter {
 public:
  Rewriter(CheckedProgram& program, const Edition& edition, reference::Random& random)
      : program_(program), tree_(program.tree), edition_(edition), random_(random) {}

  void rewrite(ExprId id) {
    const Type type = program_.types[id];
    if (type.kind == Type::Kind::Null) return;
    std::vector<ExprId> choices = {constant(type)};
    if (!std::holds_alternative<ast::NatLiteral>(tree_[id].node)) choices.push_back(inABranch(id, type));
    if (const std::optional<ExprId> changed = withAnotherOperator(id)) choices.insert(choices.end(), 2, *changed);
    if (const std::optional<ExprId> changed = withConstantValues(id)) choices.push_back(*changed);
    for (const ExprId part : partsOf(id)) {
      if (program_.types[part] == type) choices.push_back(part);
      if (!type.isReference() && !program_.types[part].isReference()) choices.push_back(printing(part, type));
    }
    tree_.exprs[id].node = tree_[random_.pick(choices)].node;
  }

 private:
  ExprId add(const auto& node) { return tree_.exprs.add({{}, node}); }
  ExprId number(std::uint32_t value) { return add(ast::NatLiteral{value}); }
  ExprId comparison(bool holds) { return add(ast::Binary{Equal, number(0), number(holds ? 0 : 1)}); }
  ast::ExprList block(ExprId item) { return reference::withRunReplaced(tree_, {}, 0, 0, {item}); }

  std::vector<ExprId> partsOf(ExprId id) const {
    std::vector<ExprId> parts;
    const auto collect = [&](ExprId part) { parts.push_back(part); };
    std::visit([&](const auto& node) { tree_.forEachChild(node, collect); }, tree_[id].node);
    return parts;
  }

  // Truth is the rarer, since a loop whose test is always true does not end.
  ExprId constant(Type type) {
    if (type.kind == Type::Kind::Class) {
      const bool isObject = type.classId == kObjectClass;
      return add(ast::New{isObject ? ast::Name{ast::kObjectSymbol} : tree_.classes[indexOf(type.classId) - 1].name});
    }
    const bool isTrue = random_.percent(35);
    if (type.kind == Type::Kind::Nat) return number(isTrue ? random_.between(1, 9) : 0);
    return random_.percent(50) ? add(ast::BoolLiteral{isTrue}) : comparison(isTrue);
  }

  ExprId inABranch(ExprId id, Type type) {
    const ExprId copy = tree_.exprs.add(ast::Expr(tree_[id]));
    return add(ast::If{comparison(true), block(copy), block(constant(type))});
  }

  // This shows a number or a bool in the plainest way, and is itself one.
  ExprId printing(ExprId shown, Type type) {
    const bool isBool = program_.types[shown].kind == Type::Kind::Bool;
    const ExprId value = isBool ? add(ast::If{shown, block(number(1)), block(number(0))}) : shown;
    const ExprId print = add(ast::Unary{ast::UnaryOperator::Print, value});
    return type.kind == Type::Kind::Nat ? print : add(ast::Binary{Equal, print, number(0)});
  }

  // The same assignment or call, with values of just the declared types.
  std::optional<ExprId> withConstantValues(ExprId id) {
    const ast::Expr original = tree_[id];
    if (const auto* assign = std::get_if<ast::Assign>(&original.node)) {
      return add(ast::Assign{assign->receiver, assign->name, constant(program_.types[id])});
    }
    const auto* call = std::get_if<ast::Call>(&original.node);
    if (call == nullptr) return std::nullopt;
    const MethodInfo& method = program_.symbols.methods[std::get<MethodId>(program_.bindings[id])];
    std::vector<ExprId> arguments;
    for (const VariableId parameter : IdRange<VariableId>{0, method.parameterCount}) {
      arguments.push_back(constant(method.variables[parameter].type));
    }
    return add(ast::Call{call->receiver, call->name, reference::withRunReplaced(tree_, {}, 0, 0, arguments)});
  }

  std::optional<ExprId> withAnotherOperator(ExprId id) {
    const auto* original = std::get_if<ast::Binary>(&tree_[id].node);
    if (original == nullptr || program_.types[original->left].kind != Type::Kind::Nat) return std::nullopt;
    ast::Binary binary = *original;
    if (binary.op == Plus || binary.op == Minus || binary.op == Times) {
      binary.op = random_.pick({Plus, Minus, Times});
    } else {
      binary.op = binary.op != Equal ? Equal : edition_.has(Feature::Less) ? Less : Greater;
    }
    return add(binary);
  }

  const CheckedProgram& program_;
  ast::Program& tree_;
  const Edition& edition_;
  reference::Random& random_;
};

}  // namespace

std::optional<std::string> rewriteWithout(const Traits& unwanted, std::string source, const Edition& edition,
                                          reference::Random& random) {
  for (int round = 0; round < kRounds; ++round) {
    std::optional<CheckedProgram> program = checkSource({"", source}, edition).value;
    if (!program) break;
    if (const Traits declared = commonTraits(traitsOfDeclarations(*program), unwanted); !declared.empty()) {
      if (!editDeclarations(*program, *declared.begin())) break;
    } else {
      const std::vector<ExprId> offenders = expressionsWith(unwanted, *program);
      if (offenders.empty()) return source;
      Rewriter rewriter(*program, edition, random);
      for (const ExprId id : offenders) rewriter.rewrite(id);
    }
    source = reference::toSource(program->tree, edition.precedence);
  }
  return std::nullopt;
}

}  // namespace djc::grader
