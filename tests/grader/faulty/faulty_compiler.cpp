// A compiler with one of five faults that public DJ compilers have: `faulty-compiler FAULT NAME.dj`.
//
// Each fault changes the checked program. Our own back end then compiles that faithfully.
#include <algorithm>
#include <map>

#include "codegen/codegen.h"
#include "driver/pipeline.h"
#include "platform/files.h"
#include "platform/stack.h"
#include "reference/source_printer.h"

namespace djc {
namespace {

using ast::BinaryOperator;
using ast::ExprId;

struct Editor {
  CheckedProgram& program;
  ast::Program& tree = program.tree;

  template <typename Node>
  ExprId add(Node node) {
    return tree.exprs.add({{}, node});
  }
  ExprId number(std::uint32_t value) { return add(ast::NatLiteral{value}); }
  ast::ExprList blockOf(ExprId id) {
    tree.listItems.push_back(id);
    return {static_cast<std::uint32_t>(tree.listItems.size() - 1), 1};
  }
  ExprId asNumber(ExprId test) { return add(ast::If{test, blockOf(number(1)), blockOf(number(0))}); }

  // Calls `edit` with each of the program's own nodes of one kind.
  template <typename Node, typename Edit>
  void forEach(Edit edit) {
    for (const ExprId id : program.types.ids()) {
      if (const auto* node = std::get_if<Node>(&tree[id].node)) edit(id, Node(*node));
    }
  }
  void replace(ExprId id, ExprId replacement) { tree.exprs[id] = tree[replacement]; }
};

void evaluateBothSidesOfAnd(Editor editor) {
  editor.forEach<ast::Binary>([&](ExprId id, ast::Binary binary) {
    if (binary.op != BinaryOperator::And) return;
    const ExprId sum =
        editor.add(ast::Binary{BinaryOperator::Plus, editor.asNumber(binary.left), editor.asNumber(binary.right)});
    editor.replace(id, editor.add(ast::Binary{BinaryOperator::Equal, sum, editor.number(2)}));
  });
}

// A class that inherits an override gets the method that was overridden.
void missInheritedOverrides(Editor editor) {
  const SymbolTables& symbols = editor.program.symbols;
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
    }
  }
}

void yieldOneFromLoops(Editor editor) {
  editor.forEach<ast::For>([&](ExprId id, ast::For loop) {
    editor.replace(id, editor.add(ast::Binary{BinaryOperator::Plus, editor.add(loop), editor.number(1)}));
  });
}

// Only `variable.field` with a nat field goes unchecked, which is harder to find than no check at all.
void readFieldsOfNull(Editor editor) {
  const CheckedProgram& program = editor.program;
  editor.forEach<ast::Access>([&](ExprId id, ast::Access access) {
    if (!access.receiver || program.types[id].kind != Type::Kind::Nat ||
        !std::holds_alternative<VariableId>(program.bindings[*access.receiver]) ||
        program.symbols.fields[std::get<FieldId>(program.bindings[id])].isStatic) {
      return;
    }
    const ExprId isNull =
        editor.add(ast::Binary{BinaryOperator::Equal, *access.receiver, editor.add(ast::NullLiteral{})});
    editor.replace(id,
                   editor.add(ast::If{isNull, editor.blockOf(editor.number(0)), editor.blockOf(editor.add(access))}));
  });
}

// A class numbers its fields from 0, forgetting those that it inherits.
void shareSlots(SymbolTables& symbols) {
  for (FieldInfo& field : symbols.fields) {
    if (!field.isStatic) field.slot -= symbols.classes[*symbols.classes[field.owner].superclass].objectFieldCount;
  }
}

int compile(const std::string& fault, const std::string& path) {
  const Edition edition = defaultEdition();
  Source source = readSource(path);
  Outcome<CheckedProgram> checked = checkSource(source, edition);
  if (!checked.value) return 255;
  const std::map<std::string, void (*)(Editor)> treeFaults = {{"eager-and", evaluateBothSidesOfAnd},
                                                              {"missed-override", missInheritedOverrides},
                                                              {"loop-value", yieldOneFromLoops},
                                                              {"no-null-check", readFieldsOfNull}};
  if (fault == "shared-slot") {
    shareSlots(checked.value->symbols);
  } else {
    treeFaults.at(fault)({*checked.value});
    const Source edited(path, reference::toSource(checked.value->tree, edition.precedence));
    // A method that is copied into a subclass may not be well typed there. Such a program is compiled rightly.
    if (checkSource(edited, edition).value) source = edited;
    checked = checkSource(source, edition);
  }
  writeFile(path.substr(0, path.rfind('.')) + ".dism",
            toDismText(generateCode(*checked.value, {.optimise = false}), source));
  return 0;
}

}  // namespace
}  // namespace djc

int main(int argc, char** argv) {
  return argc != 3 ? 2 : djc::runOnLargeStack([&] { return djc::compile(argv[1], argv[2]); });
}
