// Each type is shown by its name and, in parentheses, its number:
//
//     class Counter (1) extends Object (0)
//       field count: nat (-1)
//       method 0 add: nat (-1)
//         parameter amount: nat (-1)
#include "typecheck/symbol_dump.h"

#include <fmt/core.h>

namespace djc {
namespace {

class SymbolPrinter {
 public:
  SymbolPrinter(const ast::Program& tree, const Declarations& declarations, const Edition& edition)
      : tree_(tree), declarations_(declarations), unknownNumber_(edition.has(Feature::Bool) ? -5 : -4) {}

  std::string print() {
    text_ = fmt::format("class Object (0) extends nothing ({})\n", unknownNumber_ + 1);
    for (const ClassId id : declaredClasses(tree_)) printClass(declarationOf(tree_, id), id);
    text_ += "main\n";
    printVariables("  local", tree_.main.locals);
    return std::move(text_);
  }

 private:
  void printClass(const ast::Class& declaration, ClassId id) {
    text_ += fmt::format("{}class {} ({}) extends {}\n", declaration.isFinal ? "final " : "",
                         tree_.spellings[declaration.name.symbol], indexOf(id),
                         describe({ast::TypeName::Kind::Class, declaration.superclass}));
    printVariables("  static field", declaration.statics);
    printVariables("  field", declaration.fields);
    int number = 0;
    for (const ast::Method& method : declaration.methods) {
      text_ += fmt::format("  {}method {} {}: {}\n", method.isFinal ? "final " : "", number++,
                           tree_.spellings[method.name.symbol], describe(method.result));
      printVariables("    parameter", method.parameters);
      printVariables("    local", method.body.locals);
    }
  }

  void printVariables(std::string_view kind, const std::vector<ast::Variable>& variables) {
    for (const ast::Variable& variable : variables) {
      text_ += fmt::format("{} {}: {}\n", kind, tree_.spellings[variable.name.symbol], describe(variable.type));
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
  int unknownNumber_;
  std::string text_;
};

}  // namespace

std::string toSymbolDump(const ast::Program& tree, const Declarations& declarations, const Edition& edition) {
  return SymbolPrinter(tree, declarations, edition).print();
}

}  // namespace djc
