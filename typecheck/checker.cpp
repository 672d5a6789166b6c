// The checker's seven passes, in the order of docs/language.md. All of them run, whatever the earlier ones found.
#include "typecheck/checker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <string_view>
#include <vector>

#include "typecheck/body_checker.h"
#include "typecheck/unknown_names.h"

namespace djc {
namespace checking {
namespace {

class Checker : Context {
 public:
  explicit Checker(const Context& context) : Context(context) {}

  void run() {
    constexpr std::array kPasses = {
        &Checker::checkClassNames, &Checker::checkDeclaredTypes, &Checker::checkInheritance, &Checker::checkFields,
        &Checker::checkMethods,    &Checker::checkMainLocals,    &Checker::checkMainBody,
    };
    for (const auto pass : kPasses) (this->*pass)();
  }

  BodyChecker& bodies() { return bodies_; }

 private:
  // 1. Class names are unique, and Object is predeclared.
  void checkClassNames() {
    for (const ClassId id : declaredClasses(tree)) {
      const ast::Name& name = declarationOf(tree, id).name;
      const ClassId first = declarations.classNamed[name.symbol].value();
      if (first == kObjectClass) {
        error(Rule::PredeclaredObject, name.span, "class `Object` is predeclared", "choose another name");
      } else if (first != id) {
        error(Rule::UniqueClass, name.span, fmt::format("class {} is declared twice", quoted(name)), "",
              {{symbols.classes[first].span, "it was first declared here"}});
      }
    }
  }

  // 2. Every superclass and every declared type exists.
  void checkDeclaredTypes() {
    for (const ast::Class& declaration : tree.classes) {
      if (!declarations.classNamed[declaration.superclass.symbol]) {
        reportUnknownClass(*this, declaration.superclass, Rule::KnownSuperclass);
      }
      checkTypesOf(declaration.statics);
      checkTypesOf(declaration.fields);
      for (const ast::Method& method : declaration.methods) {
        checkType(method.result);
        checkTypesOf(method.parameters);
        checkTypesOf(method.body.locals);
      }
    }
    checkTypesOf(tree.main.locals);
  }

  void checkTypesOf(const std::vector<ast::Variable>& variables) {
    for (const ast::Variable& variable : variables) checkType(variable.type);
  }

  void checkType(const ast::TypeName& type) {
    if (declarations.resolve(type) == kError) reportUnknownClass(*this, type.name, Rule::KnownType);
  }

  // 3. Inheritance has no cycle, and no class extends a final one.
  void checkInheritance() {
    for (const ClassId id : declaredClasses(tree)) {
      const ClassInfo& superclass = symbols.classes[symbols.classes[id].superclass.value()];
      if (declarations.lineages[id].beginsCycle) {
        reportCycle(id);
      } else if (superclass.isFinal) {
        error(Rule::FinalClass, declarationOf(tree, id).superclass.span,
              fmt::format("class {} is final, so it cannot be extended", quote(superclass.name)), "",
              {{superclass.span, "it is declared final here"}});
      }
    }
  }

  void reportCycle(ClassId first) {
    constexpr std::size_t kMostNotes = 5;
    const auto next = [&](ClassId id) {
      return declarations.classNamed[declarationOf(tree, id).superclass.symbol].value();
    };
    std::vector<Note> notes;
    for (ClassId id = next(first); id != first && notes.size() < kMostNotes; id = next(id)) {
      const ast::Class& link = declarationOf(tree, id);
      notes.push_back({link.superclass.span, fmt::format("{} extends {}", quoted(link.name), quoted(link.superclass))});
    }
    const ast::Class& declaration = declarationOf(tree, first);
    error(Rule::NoCycle, declaration.superclass.span,
          fmt::format("class {} inherits from itself", quoted(declaration.name)),
          "a chain of superclasses must end at `Object`, with no cycle", std::move(notes));
  }

  // 4. A field's name is unique among the fields of its class and all its superclasses.
  void checkFields() {
    for (const FieldId id : symbols.fields.ids()) {
      const std::optional<FieldId> hidden = declarations.fields.hiddenBy(id);
      if (!hidden) continue;
      const FieldInfo& field = symbols.fields[id];
      const FieldInfo& other = symbols.fields[*hidden];
      if (other.owner == field.owner) {
        error(Rule::UniqueField, field.span,
              fmt::format("field {} is declared twice in class {}", quote(field.name), quoted(typeOf(field.owner))), "",
              {{other.span, "it is already declared here"}});
      } else {
        error(Rule::InheritedField, field.span,
              fmt::format("field {} is already declared in superclass {}", quote(field.name),
                          quoted(typeOf(other.owner))),
              "a field cannot hide an inherited one; use that, or choose another name",
              {{other.span, "it is declared here"}});
      }
    }
  }

  // 5. A method's name is unique in its class, an override keeps the signature, its variables have distinct names,
  //    and its body's type is a subtype of its result type.
  void checkMethods() {
    std::uint32_t count = 0;
    for (const ast::Class& declaration : tree.classes) {
      for (const ast::Method& method : declaration.methods) {
        const MethodId id{count++};
        const MethodInfo& info = symbols.methods[id];
        if (info.overrides && !diagnostics.overflowed()) checkOverride(info, symbols.methods[*info.overrides]);
        if (info.parameterCount > kParameterLimit) {
          error(Rule::ParameterLimit, info.span,
                fmt::format("this method has more parameters than the limit of {}", kParameterLimit),
                "pass them in an object");
        }
        bodies_.declareVariables(id, method.parameters, method.body);
        checkResult(method, info.result, bodies_.checkExpressions());
      }
    }
  }

  void checkOverride(const MethodInfo& method, const MethodInfo& other) {
    if (other.owner == method.owner) {
      error(Rule::UniqueMethod, method.span,
            fmt::format("method {} is declared twice in class {}", quote(method.name),
                        quoted(typeOf(method.owner.value()))),
            "DJ has no overloading; choose another name", {{other.span, "it is already declared here"}});
    } else if (other.isFinal) {
      error(Rule::FinalMethod, method.span,
            fmt::format("method {} is final in class {}, so it cannot be overridden", quote(method.name),
                        quoted(typeOf(other.owner.value()))),
            "", {{other.span, "it is declared final here"}});
    } else if (!haveSameSignature(method, other)) {
      error(Rule::Override, method.span,
            fmt::format("{} does not match {}, which it overrides", signatureOf(method), signatureOf(other)),
            "an override has exactly the same parameter and result types",
            {{other.span, fmt::format("it is declared here, in class {}", quoted(typeOf(other.owner.value())))}});
    }
  }

  std::string signatureOf(const MethodInfo& method) const {
    std::vector<std::string_view> parameters;
    for (const VariableId id : IdRange<VariableId>{0, method.parameterCount}) {
      parameters.push_back(symbols.nameOf(method.variables[id].type));
    }
    return quote(fmt::format("{} {}({})", symbols.nameOf(method.result), method.name, fmt::join(parameters, ", ")));
  }

  void checkResult(const ast::Method& method, Type declared, Type actual) {
    if (isSubtype(actual, declared)) return;
    error(Rule::Result, tree[tree[method.body.exprs].back()].span,
          fmt::format("{} must yield {}, but its last expression has type {}", quoted(method.name), quoted(declared),
                      quoted(actual)),
          "", {{method.result.name.span, "the result type is declared here"}});
  }

  // 6. The locals of main have distinct names.
  void checkMainLocals() { bodies_.declareVariables(symbols.main(), {}, tree.main); }

  // 7. The body of main is well typed.
  void checkMainBody() { bodies_.checkExpressions(); }

  BodyChecker bodies_{*this};
};

}  // namespace
}  // namespace checking

CheckedProgram check(ast::Program tree, Declarations declarations, const Source& source, const Edition& edition,
                     Diagnostics& diagnostics) {
  checking::Checker checker({tree, declarations, source, edition, diagnostics});
  checker.run();
  CheckedProgram checked{std::move(tree), std::move(declarations.symbols), checker.bodies().takeTypes(),
                         checker.bodies().takeBindings()};
  // Main declares no result type, so it has that of its body.
  MethodInfo& main = checked.symbols.methods.back();
  if (main.body.count > 0) main.result = checked.types[checked.tree[main.body].back()];
  return checked;
}

}  // namespace djc
