// Each type is shown by its name and, in parentheses, its number:
//
//     class Counter (1) extends Object (0)
//       field count: nat (-1)
//       method 0 add: nat (-1)
//         parameter amount: nat (-1)
#include "typecheck/symbol_dump.h"

#include <fmt/format.h>

namespace djc {
namespace {

class SymbolPrinter {
 public:
  SymbolPrinter(const ast::Program& tree, const Declarations& declarations, const Edition& edition,
                const SymbolVisitor& visit)
      : tree_(tree), declarations_(declarations), visit_(visit), unknownNumber_(edition.has(Feature::Bool) ? -5 : -4) {}

  void print() {
    visit_(fmt::format("class Object (0) extends nothing ({})", unknownNumber_ + 1), {});
    for (const ClassId id : declaredClasses(tree_)) printClass(declarationOf(tree_, id), id);
    visit_("main", tree_.main.span);
    printVariables("  local", tree_.main.locals);
  }

 private:
  void printClass(const ast::Class& declaration, ClassId id) {
    visit_(fmt::format("{}class {} ({}) extends {}", declaration.isFinal ? "final " : "",
                       tree_.spellings[declaration.name.symbol], indexOf(id),
                       describe({ast::TypeName::Kind::Class, declaration.superclass})),
           declaration.name.span);
    printVariables("  static field", declaration.statics);
    printVariables("  field", declaration.fields);
    int number = 0;
    for (const ast::Method& method : declaration.methods) {
      visit_(fmt::format("  {}method {} {}: {}", method.isFinal ? "final " : "", number++,
                         tree_.spellings[method.name.symbol], describe(method.result)),
             method.name.span);
      printVariables("    parameter", method.parameters);
      printVariables("    local", method.body.locals);
    }
  }

  void printVariables(std::string_view kind, const std::vector<ast::Variable>& variables) {
    for (const ast::Variable& variable : variables) {
      visit_(fmt::format("{} {}: {}", kind, tree_.spellings[variable.name.symbol], describe(variable.type)),
             variable.name.span);
    }
  }

  std::string describe(const ast::TypeName& type) const {
    if (type.kind == ast::TypeName::Kind::Nat) return "nat (-1)";
    if (type.kind == ast::TypeName::Kind::Bool) return "bool (-2)";
    const std::optional<ClassId> id = declarations_.classNamed[type.name.symbol];
    return fmt::format("{} ({})", tree_.spellings[type.name.symbol], id ? static_cast<int>(*id) : unknownNumber_);
  }

  const ast::Program& tree_;
  const Declarations& declarations_;
  const SymbolVisitor& visit_;
  int unknownNumber_;
};

}  // namespace

void walkSymbolDump(const ast::Program& tree, const Declarations& declarations, const Edition& edition,
                    const SymbolVisitor& visit) {
  SymbolPrinter(tree, declarations, edition, visit).print();
}

std::string toSymbolDump(const ast::Program& tree, const Declarations& declarations, const Edition& edition) {
  std::string dump;
  walkSymbolDump(tree, declarations, edition, [&](std::string_view line, Span) { dump.append(line) += '\n'; });
  return dump;
}

}  // namespace djc
