// Declarations are read from the tree beside the symbol tables, and uses from the checker's bindings.
#include "editor/language/dj_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "typecheck/declarations.h"

namespace djc::editor {
namespace {

class MentionFinder {
 public:
  explicit MentionFinder(const CheckedProgram& program)
      : program_(program), tree_(program.tree), symbols_(program.symbols) {}

  std::vector<Mention> run() && {
    for (const ClassId id : declaredClasses(tree_)) addClass(id, declarationOf(tree_, id));
    addBody(symbols_.main(), {}, tree_.main);
    std::sort(mentions_.begin(), mentions_.end(),
              [](const Mention& one, const Mention& other) { return one.span.begin < other.span.begin; });
    return std::move(mentions_);
  }

 private:
  void add(const ast::Name& name, const Meaning& meaning, bool isDeclaration = false) {
    if (!name.span.empty()) mentions_.push_back({name.span, meaning, isDeclaration});
  }

  void addType(const ast::TypeName& name, Type type) {
    if (name.kind == ast::TypeName::Kind::Class)
      add(name.name, type.kind == Type::Kind::Class ? type.classId : Meaning());
  }

  void addClass(ClassId id, const ast::Class& declaration) {
    const ClassInfo& info = symbols_.classes[id];
    add(declaration.name, id, true);
    // A class whose superclass is wrong has been hung from Object.
    const ClassId superclass = info.superclass.value();
    const bool isAsWritten = symbols_.classes[superclass].name == tree_.spellings[declaration.superclass.symbol];
    add(declaration.superclass, isAsWritten ? superclass : Meaning());

    std::uint32_t index = info.fields.first;
    for (const ast::Variable& field : declaration.statics) addField(FieldId{index++}, field);
    for (const ast::Variable& field : declaration.fields) addField(FieldId{index++}, field);
    for (const MethodId method : info.methods) addMethod(method, declarationOf(tree_, symbols_, method));
  }

  void addField(FieldId id, const ast::Variable& field) {
    addType(field.type, symbols_.fields[id].type);
    add(field.name, id, true);
  }

  void addMethod(MethodId id, const ast::Method& method) {
    addType(method.result, symbols_.methods[id].result);
    add(method.name, id, true);
    addBody(id, method.parameters, method.body);
  }

  void addBody(MethodId method, std::span<const ast::Variable> parameters, const ast::Body& body) {
    std::uint32_t index = 0;
    for (const ast::Variable& parameter : parameters) addVariable({method, VariableId{index++}}, parameter);
    for (const ast::Variable& local : body.locals) addVariable({method, VariableId{index++}}, local);
    for (const ast::ExprId id : tree_[body.exprs]) addExpression(method, id);
  }

  void addVariable(LocalId id, const ast::Variable& variable) {
    addType(variable.type, symbols_.methods[id.method].variables[id.variable].type);
    add(variable.name, id, true);
  }

  void addExpression(MethodId method, ast::ExprId id) {
    const Meaning meaning = meaningOf(program_.bindings[id], method);
    std::visit(
        [&](const auto& node) {
          if constexpr (requires { node.name; }) this->add(node.name, meaning);
          if constexpr (requires { node.className; }) this->add(node.className, meaning);
        },
        tree_[id].node);
    tree_.forEachChildOf(id, [&](ast::ExprId child) { addExpression(method, child); });
  }

  static Meaning meaningOf(const Binding& binding, MethodId method) {
    Meaning meaning;
    if (const auto* variable = std::get_if<VariableId>(&binding)) meaning = LocalId{method, *variable};
    if (const auto* field = std::get_if<FieldId>(&binding)) meaning = *field;
    if (const auto* callee = std::get_if<MethodId>(&binding)) meaning = *callee;
    if (const auto* named = std::get_if<ClassId>(&binding)) meaning = *named;
    return meaning;
  }

  const CheckedProgram& program_;
  const ast::Program& tree_;
  const SymbolTables& symbols_;
  std::vector<Mention> mentions_;
};

const MethodInfo& firstInFamily(const SymbolTables& symbols, MethodId id) {
  while (const std::optional<MethodId> overridden = symbols.methods[id].overrides) id = *overridden;
  return symbols.methods[id];
}

bool isInFamily(const SymbolTables& symbols, const Meaning& meaning, const MethodInfo& first) {
  const auto* id = std::get_if<MethodId>(&meaning);
  if (id == nullptr) return false;
  const MethodInfo& method = symbols.methods[*id];
  return method.name == first.name && symbols.isSubclass(method.owner.value(), first.owner.value());
}

Hover describeClass(const SymbolTables& symbols, ClassId id) {
  const ClassInfo& info = symbols.classes[id];
  if (!info.superclass)
    return {.code = "class Object", .explanation = "The superclass of every class. It has no members."};
  return {.code = fmt::format("{}class {} extends {}", info.isFinal ? "final " : "", info.name,
                              symbols.classes[*info.superclass].name)};
}

Hover describeField(const SymbolTables& symbols, FieldId id) {
  const FieldInfo& field = symbols.fields[id];
  return {.code = (field.isStatic ? "static " : "") + declarationText(symbols, field),
          .explanation = fmt::format("A field of class `{}`.", symbols.classes[field.owner].name)};
}

Hover describeMethod(const SymbolTables& symbols, MethodId id) {
  const MethodInfo& method = symbols.methods[id];
  Hover hover{.code = (method.isFinal ? "final " : "") + signatureOf(symbols, id).text,
              .explanation = fmt::format("A method of class `{}`.", symbols.classes[method.owner.value()].name)};
  if (method.overrides) hover.explanation += fmt::format(" It overrides `{}`.", symbols.fullNameOf(*method.overrides));
  return hover;
}

Hover describeLocal(const SymbolTables& symbols, LocalId id) {
  const MethodInfo& method = symbols.methods[id.method];
  const bool isParameter = indexOf(id.variable) < method.parameterCount;
  return {.code = declarationText(symbols, method.variables[id.variable]),
          .explanation = fmt::format("A {} of `{}`.", isParameter ? "parameter" : "local variable",
                                     symbols.fullNameOf(id.method))};
}

}  // namespace

std::vector<Mention> findMentions(const CheckedProgram& program) { return MentionFinder(program).run(); }

std::vector<Occurrence> occurrencesOf(const Meaning& meaning, const std::vector<Mention>& mentions,
                                      const SymbolTables& symbols) {
  const auto* method = std::get_if<MethodId>(&meaning);
  const MethodInfo* family = method != nullptr ? &firstInFamily(symbols, *method) : nullptr;
  std::vector<Occurrence> occurrences;
  for (const Mention& mention : mentions) {
    if (family != nullptr ? isInFamily(symbols, mention.meaning, *family) : mention.meaning == meaning) {
      occurrences.push_back({mention.span, mention.isDeclaration});
    }
  }
  return occurrences;
}

std::optional<MethodId> methodAround(const SymbolTables& symbols, std::uint32_t offset) {
  for (const MethodId id : symbols.methods.ids()) {
    const Span body = symbols.methods[id].bodySpan;
    if (touches(body, offset)) return id;
  }
  return std::nullopt;
}

std::string declarationText(const SymbolTables& symbols, const VariableInfo& variable) {
  return fmt::format("{} {}", symbols.nameOf(variable.type), variable.name);
}

Signature signatureOf(const SymbolTables& symbols, MethodId id) {
  const MethodInfo& method = symbols.methods[id];
  Signature signature{fmt::format("{} {}(", symbols.nameOf(method.result), method.name)};
  for (const VariableId parameter : IdRange<VariableId>{0, method.parameterCount}) {
    if (indexOf(parameter) > 0) signature.text += ", ";
    const auto begin = static_cast<std::uint32_t>(signature.text.size());
    signature.text += declarationText(symbols, method.variables[parameter]);
    signature.parameters.push_back({begin, static_cast<std::uint32_t>(signature.text.size())});
  }
  signature.text += ")";
  return signature;
}

Hover describe(const SymbolTables& symbols, const Mention& mention) {
  Hover hover;
  if (const auto* named = std::get_if<ClassId>(&mention.meaning)) hover = describeClass(symbols, *named);
  if (const auto* field = std::get_if<FieldId>(&mention.meaning)) hover = describeField(symbols, *field);
  if (const auto* method = std::get_if<MethodId>(&mention.meaning)) hover = describeMethod(symbols, *method);
  if (const auto* local = std::get_if<LocalId>(&mention.meaning)) hover = describeLocal(symbols, *local);
  hover.span = mention.span;
  return hover;
}

}  // namespace djc::editor
