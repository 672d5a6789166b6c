// Nearly every large program has some of these traits. If such programs were thrown away, only small ones would be
// left, and the faults that take several classes to show would never be reached.
#include "grader/hunt/declaration_edits.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "grader/hunt/expression_traits.h"
#include "reference/reducer/lists.h"

namespace djc::grader {
namespace {

void makeFields(ast::Class& owner, std::vector<ast::Variable>& variables) {
  owner.fields.insert(owner.fields.end(), variables.begin(), variables.end());
  variables.clear();
}

void makeFieldsOfStatics(CheckedProgram& program) {
  for (ast::Class& owner : program.tree.classes) makeFields(owner, owner.statics);
}

void makeFieldsOfLocals(CheckedProgram& program) {
  for (ast::Class& owner : program.tree.classes) {
    for (ast::Method& method : owner.methods) makeFields(owner, method.body.locals);
  }
}

void dropFinal(CheckedProgram& program) {
  for (ast::Class& owner : program.tree.classes) {
    owner.isFinal = false;
    for (ast::Method& method : owner.methods) method.isFinal = false;
  }
}

void putSuperclassesFirst(CheckedProgram& program) {
  std::vector<ast::Class> sorted(program.tree.classes.size());
  for (std::uint32_t index = 0; index < sorted.size(); ++index) {
    // Object is the first class of both numberings.
    sorted[program.symbols.classes[ClassId{index + 1}].preorder - 1] = std::move(program.tree.classes[index]);
  }
  program.tree.classes = std::move(sorted);
}

void renameFields(CheckedProgram& program) {
  ast::Program& tree = program.tree;
  std::map<ast::Symbol, ast::Symbol> renamed;
  const auto rename = [&](ast::Name& name) {
    if (!renamed.contains(name.symbol)) renamed[name.symbol] = tree.spellings.add("my" + tree.spellings[name.symbol]);
    name.symbol = renamed[name.symbol];
  };
  for (ast::Class& owner : tree.classes) {
    for (ast::Variable& field : owner.statics) rename(field.name);
    for (ast::Variable& field : owner.fields) rename(field.name);
  }
  for (const ast::ExprId id : tree.exprs.ids()) {
    if (!std::holds_alternative<FieldId>(program.bindings[id])) continue;
    auto* access = std::get_if<ast::Access>(&tree.exprs[id].node);
    rename(access != nullptr ? access->name : std::get<ast::Assign>(tree.exprs[id].node).name);
  }
}

void yieldDeclaredTypes(CheckedProgram& program) {
  ast::Program& tree = program.tree;
  std::uint32_t count = 0;
  for (ast::Class& owner : tree.classes) {
    for (ast::Method& method : owner.methods) {
      ast::ExprList& body = method.body.exprs;
      if (program.types[tree[body].back()] == program.symbols.methods[MethodId{count++}].result) continue;
      body =
          reference::withRunReplaced(tree, body, body.count, 0, {tree.exprs.add({{}, ast::New{method.result.name}})});
    }
  }
}

}  // namespace

bool editDeclarations(CheckedProgram& program, const Trait& unwanted) {
  const std::map<std::string, void (*)(CheckedProgram&)> edits = {
      {traitOfSpelling("static").name, makeFieldsOfStatics},
      {traitOfSpelling("final").name, dropFinal},
      {std::string(kMethodLocal), makeFieldsOfLocals},
      {std::string(kEarlySubclass), putSuperclassesFirst},
      {std::string(kHiddenField), renameFields},
      {std::string(kSubtypeResult), yieldDeclaredTypes},
  };
  const auto edit = edits.find(unwanted.name);
  if (edit != edits.end()) edit->second(program);
  return edit != edits.end();
}

}  // namespace djc::grader
