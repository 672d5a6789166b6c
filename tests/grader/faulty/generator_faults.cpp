// Faults of a code generator, each as the change to the program that has the same effect.
#include <algorithm>

#include "tests/grader/faulty/mock.h"

namespace djc::testing {
namespace {

using ast::BinaryOperator;
using ast::ExprId;
using enum ast::BinaryOperator;

// Replaces each node of one kind for which `edit` gives a replacement.
template <typename Node>
auto replaceEach(std::optional<ExprId> (*edit)(TreeEditor&, const CheckedProgram&, ExprId, Node)) {
  return [edit](TreeEditor& editor, const CheckedProgram& program) {
    editor.forEach<Node>([&](ExprId id, Node node) {
      if (const std::optional<ExprId> replacement = edit(editor, program, id, node)) editor.replace(id, *replacement);
    });
  };
}

using Replacement = std::optional<ExprId>;

template <BinaryOperator Op>
Replacement evaluateBothSides(TreeEditor& editor, const CheckedProgram&, ExprId, ast::Binary binary) {
  if (binary.op != Op) return std::nullopt;
  const ExprId sum = editor.binary(Plus, editor.asNumber(binary.left), editor.asNumber(binary.right));
  if (Op == And) return editor.binary(Equal, sum, editor.number(2));
  return editor.add(ast::Unary{ast::UnaryOperator::Not, editor.binary(Equal, sum, editor.number(0))});
}

// The inner operator takes the outer one's label, so the outer right operand is never reached.
Replacement shareLabels(TreeEditor& editor, const CheckedProgram&, ExprId, ast::Binary binary) {
  const auto* left = std::get_if<ast::Binary>(&editor.tree[binary.left].node);
  const bool isNested = (binary.op == And || binary.op == Or) && left != nullptr && left->op == binary.op;
  return isNested ? Replacement(binary.left) : std::nullopt;
}

// `a && b` yields b itself, and not 1.
Replacement yieldOperand(TreeEditor& editor, const CheckedProgram&, ExprId, ast::Binary binary) {
  if (binary.op == And) return editor.choice(binary.left, binary.right, editor.number(0));
  return binary.op == Or ? Replacement(editor.choice(binary.left, editor.number(1), binary.right)) : std::nullopt;
}

Replacement evaluateRightFirst(TreeEditor& editor, const CheckedProgram&, ExprId, ast::Binary binary) {
  return binary.op == Times ? Replacement(editor.binary(Times, binary.right, binary.left)) : std::nullopt;
}

Replacement orderEqualNumbers(TreeEditor& editor, const CheckedProgram&, ExprId, ast::Binary binary) {
  if (binary.op != Less && binary.op != Greater) return std::nullopt;
  ExprId& larger = binary.op == Less ? binary.right : binary.left;
  larger = editor.binary(Plus, larger, editor.number(1));
  return editor.add(binary);
}

// A loop leaves an extra word on the stack, which is then taken for the operand that was waiting.
Replacement leakAWord(TreeEditor& editor, const CheckedProgram&, ExprId, ast::Binary binary) {
  const auto& right = editor.tree[binary.right].node;
  if (!std::holds_alternative<ast::For>(right) && !std::holds_alternative<ast::While>(right)) return std::nullopt;
  return editor.binary(binary.op, editor.sequence(binary.left, editor.number(0)), binary.right);
}

// The value of the body is never popped, so a long loop runs out of memory.
template <typename Loop>
Replacement leakEachRound(TreeEditor& editor, const CheckedProgram&, ExprId, Loop loop) {
  std::vector<ExprId> body = editor.itemsOf(loop.body);
  body.push_back(editor.add(ast::New{{ast::kObjectSymbol}}));
  loop.body = editor.block(body);
  return editor.add(loop);
}

template <typename Loop>
Replacement yieldOne(TreeEditor& editor, const CheckedProgram&, ExprId, Loop loop) {
  return editor.binary(Plus, editor.add(loop), editor.number(1));
}

template <ast::UnaryOperator Op>
Replacement yieldZero(TreeEditor& editor, const CheckedProgram&, ExprId, ast::Unary unary) {
  return unary.op == Op ? Replacement(editor.sequence(editor.add(unary), editor.number(0))) : std::nullopt;
}

Replacement skipAssertion(TreeEditor&, const CheckedProgram&, ExprId, ast::Unary unary) {
  return unary.op == ast::UnaryOperator::Assert ? Replacement(unary.operand) : std::nullopt;
}

Replacement loseAssignedValue(TreeEditor& editor, const CheckedProgram& program, ExprId id, ast::Assign assign) {
  if (!assign.receiver || program.types[id].kind != Type::Kind::Nat) return std::nullopt;
  return editor.sequence(editor.add(assign), editor.number(0));
}

// Only `variable.member` of type nat goes unchecked, which is harder to find than no check at all.
template <typename Node>
Replacement skipNullCheck(TreeEditor& editor, const CheckedProgram& program, ExprId id, Node node) {
  const auto* field = std::get_if<FieldId>(&program.bindings[id]);
  if (!node.receiver || program.types[id].kind != Type::Kind::Nat ||
      !std::holds_alternative<VariableId>(program.bindings[*node.receiver]) ||
      (field != nullptr && program.symbols.fields[*field].isStatic)) {
    return std::nullopt;
  }
  const ExprId isNull = editor.binary(Equal, *node.receiver, editor.add(ast::NullLiteral{}));
  return editor.choice(isNull, editor.number(0), editor.add(node));
}

Replacement countNullAsInstance(TreeEditor& editor, const CheckedProgram& program, ExprId, ast::InstanceOf test) {
  if (!std::holds_alternative<VariableId>(program.bindings[test.operand])) return std::nullopt;
  const ExprId isNull = editor.binary(Equal, test.operand, editor.add(ast::NullLiteral{}));
  return editor.choice(isNull, isNull, editor.add(test));
}

Replacement reverseArguments(TreeEditor& editor, const CheckedProgram&, ExprId, ast::Call call) {
  if (call.arguments.count < 2) return std::nullopt;
  std::vector<ExprId> arguments = editor.itemsOf(call.arguments);
  std::ranges::reverse(arguments);
  call.arguments = editor.block(arguments);
  return editor.add(call);
}

// A class that inherits an override gets the method that was overridden.
void missInheritedOverrides(TreeEditor& editor, const CheckedProgram& program) {
  const SymbolTables& symbols = program.symbols;
  const auto declarationOf = [&](ClassId id) -> ast::Class& { return editor.tree.classes[indexOf(id) - 1]; };
  for (const MethodInfo& method : symbols.methods) {
    if (!method.overrides) continue;
    const ClassId origin = *symbols.methods[*method.overrides].owner;
    const ast::Method overridden =
        declarationOf(origin).methods[indexOf(*method.overrides) - symbols.classes[origin].methods.first];
    const auto hasThatName = [&](const ast::Method& other) { return other.name.symbol == overridden.name.symbol; };
    for (const ClassId heir : symbols.classes.ids()) {
      if (symbols.classes[heir].superclass != method.owner) continue;
      std::vector<ast::Method>& methods = declarationOf(heir).methods;
      if (std::ranges::none_of(methods, hasThatName)) methods.push_back(overridden);
      editor.isChanged = true;
    }
  }
}

// A method's nat locals start as whatever was on the stack.
void leaveLocalsDirty(TreeEditor& editor, const CheckedProgram&) {
  for (ast::Class& declared : editor.tree.classes) {
    for (ast::Method& method : declared.methods) {
      std::vector<ExprId> body = editor.itemsOf(method.body.exprs);
      for (const ast::Variable& local : method.body.locals) {
        if (local.type.kind != ast::TypeName::Kind::Nat) continue;
        body.insert(body.begin(), editor.add(ast::Assign{std::nullopt, local.name, editor.number(1)}));
        editor.isChanged = true;
      }
      method.body.exprs = editor.block(body);
    }
  }
}

// Each object has its own copy of a static field.
void copyStatics(TreeEditor& editor, const CheckedProgram&) {
  for (ast::Class& declared : editor.tree.classes) {
    editor.isChanged |= !declared.statics.empty();
    declared.fields.insert(declared.fields.end(), declared.statics.begin(), declared.statics.end());
    declared.statics.clear();
  }
}

// A class numbers its fields from 0, forgetting those that it inherits.
void shareSlots(SymbolTables& symbols) {
  for (FieldInfo& field : symbols.fields) {
    if (!field.isStatic) field.slot -= symbols.classes[*symbols.classes[field.owner].superclass].objectFieldCount;
  }
}

// Each class numbers its static fields from 0.
void shareStaticSlots(SymbolTables& symbols) {
  for (const FieldId id : symbols.fields.ids()) {
    FieldInfo& field = symbols.fields[id];
    if (field.isStatic) field.slot = indexOf(id) - symbols.classes[field.owner].fields.first;
  }
}

bool makesAPlainObject(const CheckedProgram& program) {
  return anyNode<ast::New>(program.tree,
                           [](ExprId, const ast::New& node) { return node.className.symbol == ast::kObjectSymbol; });
}

}  // namespace

std::vector<PlantedFault> generatorFaults() {
  const auto anyEdition = [](const Edition&) { return true; };
  const auto fault = [](const char* name, const auto& appliesTo, const auto& edit) {
    return PlantedFault{.name = name, .appliesTo = appliesTo, .editCheckedTree = edit};
  };
  return {
      fault("eager-and", with(Feature::And), replaceEach(evaluateBothSides<And>)),
      fault("eager-or", with(Feature::Or), replaceEach(evaluateBothSides<Or>)),
      fault("nested-logic", anyEdition, replaceEach(shareLabels)),
      fault("logic-yields-operand", without(Feature::Bool), replaceEach(yieldOperand)),
      fault("right-operand-first", anyEdition, replaceEach(evaluateRightFirst)),
      fault("or-equal", anyEdition, replaceEach(orderEqualNumbers)),
      fault("loop-leak", anyEdition, replaceEach(leakAWord)),
      fault("for-round-leak", with(Feature::For), replaceEach(leakEachRound<ast::For>)),
      fault("while-round-leak", with(Feature::While), replaceEach(leakEachRound<ast::While>)),
      fault("loop-value", with(Feature::For), replaceEach(yieldOne<ast::For>)),
      fault("while-value", with(Feature::While), replaceEach(yieldOne<ast::While>)),
      fault("print-value", anyEdition, replaceEach(yieldZero<ast::UnaryOperator::Print>)),
      fault("assignment-value", anyEdition, replaceEach(loseAssignedValue)),
      fault("no-assert", with(Feature::Assert), replaceEach(skipAssertion)),
      fault("no-null-check", anyEdition, replaceEach(skipNullCheck<ast::Access>)),
      fault("no-null-check-in-assignment", anyEdition, replaceEach(skipNullCheck<ast::Assign>)),
      fault("no-null-check-in-call", anyEdition, replaceEach(skipNullCheck<ast::Call>)),
      fault("null-is-an-instance", with(Feature::InstanceOf), replaceEach(countNullAsInstance)),
      fault("reversed-arguments", with(Feature::ParameterLists), replaceEach(reverseArguments)),
      fault("missed-override", anyEdition, missInheritedOverrides),
      fault("dirty-locals", anyEdition, leaveLocalsDirty),
      fault("copied-statics", with(Feature::Static), copyStatics),
      {.name = "shared-slot", .editLayout = shareSlots},
      {.name = "shared-static-slot", .appliesTo = with(Feature::Static), .editLayout = shareStaticSlots},
      {.name = "crash-on-object", .crashesOn = makesAPlainObject},
  };
}

}  // namespace djc::testing
