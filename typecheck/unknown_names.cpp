// The name may be a word of Java or of another edition, a thing of another kind, or a slip of the fingers.
// Each search runs over the program at most once, and none runs after the limit on errors, so the cost stays linear.
#include "typecheck/unknown_names.h"

#include <fmt/format.h>

#include "lexer/advice.h"
#include "support/spelling.h"

namespace djc::checking {
namespace {

// True if there is no more to say.
bool reportForeignWord(const Context& context, const ast::Name& name, WordUse use, Rule rule) {
  if (context.diagnostics.overflowed()) return true;
  std::optional<Advice> advice = adviseOnWord(context.source, name.span, use, context.edition);
  if (advice) context.error(rule, *advice);
  return advice.has_value();
}

void considerMembers(const Context& context, std::optional<ClassId> owner, MemberKind kind,
                     SpellingCorrector& corrector) {
  const SymbolTables& symbols = context.symbols;
  for (; owner; owner = symbols.classes[*owner].superclass) {
    if (kind == MemberKind::Field) {
      for (const FieldId id : symbols.classes[*owner].fields) corrector.consider(symbols.fields[id].name);
    } else {
      for (const MethodId id : symbols.classes[*owner].methods) corrector.consider(symbols.methods[id].name);
    }
  }
}

// For a field that is called, or a method that is not.
std::optional<Note> noteOtherKind(const Context& context, const ast::Name& name, std::optional<ClassId> owner,
                                  MemberKind wanted) {
  if (!owner) return std::nullopt;
  const std::uint32_t preorder = context.symbols.classes[*owner].preorder;
  if (wanted == MemberKind::Field) {
    if (const auto id = context.declarations.methods.find(name.symbol, preorder)) {
      return Note{context.symbols.methods[*id].span,
                  fmt::format("{} is a method; a call needs parentheses", context.quoted(name))};
    }
  } else if (const auto id = context.declarations.fields.find(name.symbol, preorder)) {
    return Note{context.symbols.fields[*id].span,
                fmt::format("{} is a field, so it cannot be called", context.quoted(name))};
  }
  return std::nullopt;
}

// The first member of that name in the class or any class below it.
template <typename Members>
std::optional<Note> noteInSubclass(const Context& context, const ast::Name& name, ClassId upper,
                                   const Members& members) {
  for (const auto& member : members) {
    const std::optional<ClassId> owner = member.owner;
    if (owner && member.name == context.tree.spellings[name.symbol] && context.symbols.isSubclass(*owner, upper)) {
      return Note{member.span, fmt::format("it is declared in {}", context.quoted(typeOf(*owner)))};
    }
  }
  return std::nullopt;
}

}  // namespace

void reportUnknownClass(const Context& context, const ast::Name& name, Rule rule) {
  if (reportForeignWord(context, name, WordUse::Type, rule)) return;
  const bool isType = rule == Rule::KnownType;
  SpellingCorrector corrector(context.tree.spellings[name.symbol]);
  if (isType) corrector.consider("nat");
  if (isType && context.edition.has(Feature::Bool)) corrector.consider("bool");
  for (const ClassInfo& info : context.symbols.classes) corrector.consider(info.name);
  const std::string message = fmt::format("there is no {} named {}", isType ? "type" : "class", context.quoted(name));
  context.error(rule, adviseOnSpelling(name.span, message, corrector));
}

void reportUnknownVariable(const Context& context, const ast::Name& name, const MethodInfo& method) {
  if (context.declarations.classNamed[name.symbol]) {
    const std::string_view help = context.edition.has(Feature::Static)
                                      ? "reach a member through an object: declare a variable of type {}, which for "
                                        "a `static` field may stay null"
                                      : "reach a member through an object: declare a variable of type {}";
    context.error(Rule::KnownVariable, name.span, fmt::format("{} is a class, not a variable", context.quoted(name)),
                  fmt::format(fmt::runtime(help), context.quoted(name)));
    return;
  }
  if (reportForeignWord(context, name, WordUse::Value, Rule::KnownVariable)) return;

  const std::string message = fmt::format("{} is not declared", context.quoted(name));
  if (const auto note = noteOtherKind(context, name, method.owner, MemberKind::Field)) {
    return context.error(Rule::KnownVariable, name.span, message, "", {*note});
  }
  SpellingCorrector corrector(context.tree.spellings[name.symbol]);
  for (const VariableInfo& variable : method.variables) corrector.consider(variable.name);
  considerMembers(context, method.owner, MemberKind::Field, corrector);
  corrector.consider("null");
  if (method.owner) corrector.consider("this");
  if (context.edition.has(Feature::Bool)) {
    corrector.consider("true");
    corrector.consider("false");
  }
  context.error(Rule::KnownVariable, adviseOnSpelling(name.span, message, corrector));
}

void reportUnknownBareCall(const Context& context, const ast::Name& name, const MethodInfo& method) {
  const Rule rule = method.owner ? Rule::KnownMethod : Rule::CallInClass;
  if (reportForeignWord(context, name, WordUse::Value, rule)) return;
  SpellingCorrector builtIn(context.tree.spellings[name.symbol]);
  builtIn.consider("printNat");
  builtIn.consider("readNat");
  if (!builtIn.suggestion().empty()) {
    context.error(
        rule, adviseOnSpelling(name.span, fmt::format("there is no method named {}", context.quoted(name)), builtIn));
  } else if (method.owner) {
    reportUnknownMember(context, name, *method.owner, MemberKind::Method);
  } else {
    context.error(
        rule, name.span,
        fmt::format("`main` is not inside a class, so {} needs an object to be called on", context.quoted(name)),
        "write the call as `object.method(...)`");
  }
}

void reportUnknownMember(const Context& context, const ast::Name& name, ClassId owner, MemberKind kind) {
  if (context.diagnostics.overflowed()) return;
  const bool isField = kind == MemberKind::Field;
  const Rule rule = isField ? Rule::KnownField : Rule::KnownMethod;
  const std::string message = fmt::format("class {} has no {} named {}", context.quoted(typeOf(owner)),
                                          isField ? "field" : "method", context.quoted(name));
  if (const auto note = noteOtherKind(context, name, owner, kind)) {
    return context.error(rule, name.span, message, "", {*note});
  }
  if (const auto note = isField ? noteInSubclass(context, name, owner, context.symbols.fields)
                                : noteInSubclass(context, name, owner, context.symbols.methods)) {
    return context.error(rule, name.span, message, "only the declared type of an object counts, and DJ has no casts",
                         {*note});
  }
  SpellingCorrector corrector(context.tree.spellings[name.symbol]);
  considerMembers(context, owner, kind, corrector);
  context.error(rule, adviseOnSpelling(name.span, message, corrector));
}

}  // namespace djc::checking
