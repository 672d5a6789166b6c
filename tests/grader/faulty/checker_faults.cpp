// Faults of a checker: it forgets a rule, does not look in some place, or refuses what the language allows.
#include <algorithm>

#include "tests/grader/faulty/mock.h"
#include "typecheck/rules.h"

namespace djc::testing {
namespace {

using ast::ExprId;

PlantedFault forgets(const RuleInfo& rule) {
  return {.name = "forgets-" + std::string(rule.name),
          .appliesTo = [&rule](const Edition& edition) { return isRuleOf(rule, edition); },
          .overlooks = [&rule](const Diagnostic& error, const ast::Program&) { return error.rule == rule.name; }};
}

bool isWithin(const Diagnostic& error, Span span) {
  return span.begin <= error.span.begin && error.span.end <= span.end;
}

bool isWithin(const Diagnostic& error, const ast::Program& tree, ast::ExprList list) {
  return std::ranges::any_of(tree[list], [&](ExprId id) { return isWithin(error, tree[id].span); });
}

template <typename Node>
auto skips(ExprId Node::*part) {
  return [part](const Diagnostic& error, const ast::Program& tree) {
    return anyNode<Node>(tree, [&](ExprId, const Node& node) { return isWithin(error, tree[node.*part].span); });
  };
}

template <typename Node>
auto skips(ast::ExprList Node::*part) {
  return [part](const Diagnostic& error, const ast::Program& tree) {
    return anyNode<Node>(tree, [&](ExprId, const Node& node) { return isWithin(error, tree, node.*part); });
  };
}

bool extendsALaterClass(const CheckedProgram& program) {
  for (const ClassId id : program.symbols.classes.ids()) {
    if (program.symbols.classes[id].superclass > id) return true;
  }
  return false;
}

bool hidesAField(const CheckedProgram& program) {
  return std::ranges::any_of(program.symbols.fields, [&](const FieldInfo& field) {
    return std::ranges::any_of(program.symbols.methods, [&](const MethodInfo& method) {
      return method.owner == field.owner && std::ranges::count(method.variables, field.name, &VariableInfo::name) > 0;
    });
  });
}

bool passesASubtype(const CheckedProgram& program) {
  return anyNode<ast::Call>(program.tree, [&](ExprId id, const ast::Call& call) {
    const MethodInfo& method = program.symbols.methods[std::get<MethodId>(program.bindings[id])];
    if (call.arguments.count == 0) return false;
    const Type argument = program.types[program.tree[call.arguments].front()];
    return argument.kind == Type::Kind::Class && argument != method.variables.front().type;
  });
}

bool yieldsASubtype(const CheckedProgram& program) {
  return std::ranges::any_of(program.symbols.methods, [&](const MethodInfo& method) {
    return program.types[program.tree[method.body].back()] != method.result;
  });
}

bool joinsTwoClasses(const CheckedProgram& program) {
  return anyNode<ast::If>(program.tree, [&](ExprId id, const ast::If& choice) {
    const auto differs = [&](ast::ExprList block) {
      return program.types[program.tree[block].back()] != program.types[id];
    };
    return differs(choice.thenBlock) && differs(choice.elseBlock);
  });
}

// The search for a method stops at the superclass.
bool callsADistantMethod(const CheckedProgram& program) {
  return anyNode<ast::Call>(program.tree, [&](ExprId id, const ast::Call& call) {
    if (!call.receiver) return false;
    const ClassId receiver = program.types[*call.receiver].classId;
    const std::optional<ClassId> owner = program.symbols.methods[std::get<MethodId>(program.bindings[id])].owner;
    return owner != receiver && owner != program.symbols.classes[receiver].superclass;
  });
}

bool comparesNullOnTheLeft(const CheckedProgram& program) {
  return anyNode<ast::Binary>(program.tree, [&](ExprId, const ast::Binary& binary) {
    return program.types[binary.left].kind == Type::Kind::Null && program.types[binary.right].kind == Type::Kind::Class;
  });
}

}  // namespace

std::vector<PlantedFault> checkerFaults() {
  std::vector<PlantedFault> faults = {
      {.name = "skips-right-operands", .overlooks = skips(&ast::Binary::right)},
      {.name = "skips-left-operands", .overlooks = skips(&ast::Binary::left)},
      {.name = "skips-else", .overlooks = skips(&ast::If::elseBlock)},
      {.name = "skips-for-step", .appliesTo = with(Feature::For), .overlooks = skips(&ast::For::step)},
      {.name = "skips-for-body", .appliesTo = with(Feature::For), .overlooks = skips(&ast::For::body)},
      {.name = "skips-while-body", .appliesTo = with(Feature::While), .overlooks = skips(&ast::While::body)},
      {.name = "no-forward-classes", .refuses = extendsALaterClass},
      {.name = "no-hiding", .refuses = hidesAField},
      {.name = "exact-arguments", .refuses = passesASubtype},
      {.name = "exact-results", .refuses = yieldsASubtype},
      {.name = "no-join", .refuses = joinsTwoClasses},
      {.name = "call-not-found", .refuses = callsADistantMethod},
      {.name = "one-way-equality", .refuses = comparesNullOnTheLeft},
  };
  for (const RuleInfo& rule : kRules) faults.push_back(forgets(rule));
  return faults;
}

}  // namespace djc::testing
