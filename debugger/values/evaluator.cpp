// One walk of the expression. Arithmetic wraps at 32 bits, as the machine's addresses do, so that `r7 - 2` is one.
#include "debugger/values/evaluator.h"

#include <fmt/format.h>

#include <algorithm>

#include "debugger/memory/members.h"
#include "support/diagnostics.h"
#include "support/numbers.h"

namespace djc::debugger {
namespace {

using Kind = Expression::Kind;

Value truth(bool holds) { return {.word = holds ? 1U : 0U, .type = Type{Type::Kind::Bool}}; }

std::optional<Value> constantNamed(std::string_view name) {
  if (name == "null") return Value{.type = Type{Type::Kind::Null}};
  return name == "true" || name == "false" ? std::optional(truth(name == "true")) : std::nullopt;
}

Place registerAt(Word index) {
  if (index >= dism::kRegisterCount) throw Refusal("The registers are r0 to r7.");
  return {Place::Kind::Register, index};
}

Place placeNamed(std::string_view name) {
  if (name == "pc") return {Place::Kind::Pc};
  const std::optional<Word> index = toNumber<Word>(name.substr(1));
  if (index && (name[0] == 'r' || name[0] == 'R')) return registerAt(*index);
  throw Refusal(fmt::format("There is no {} here.", quote(name)));
}

class Evaluator {
 public:
  Evaluator(const dism::Machine& machine, const Names* names) : machine_(machine), names_(names) {}

  Value valueOf(const Expression& expression) const {
    switch (expression.kind) {
      case Kind::Number: break;
      case Kind::Name: {
        const std::optional<Value> variable = findVariable(expression.name);
        return variable ? *variable : valueIn(placeNamed(expression.name));
      }
      case Kind::MachineName: return valueIn(placeNamed(expression.name));
      case Kind::Object: return objectAt(expression.name, expression.number);
      case Kind::Member: return valueOfMember(expression.operands[0], expression.name);
      case Kind::Memory: return valueAt(valueOf(expression.operands[0]).word, machine_);
      case Kind::Register: return valueIn(registerAt(valueOf(expression.operands[0]).word));
      case Kind::Binary: return valueOfBinary(expression.operands[0], expression.binary, expression.operands[1]);
    }
    return {expression.number};
  }

 private:
  Value valueIn(Place place) const { return {place.in(machine_), place}; }

  Value typedValueAt(Word address, Type type, std::size_t depth = 0) const {
    Value value = valueAt(address, machine_);
    value.type = type;
    value.depth = depth;
    return value;
  }

  Value valueOfBinary(const Expression& first, Operator binary, const Expression& second) const {
    const Word left = valueOf(first).word;
    if (binary == Operator::Or && left != 0) return truth(true);
    if (binary == Operator::And && left == 0) return truth(false);
    const Word right = valueOf(second).word;
    switch (binary) {
      case Operator::Or:
      case Operator::And: return truth(right != 0);
      case Operator::Equal: return truth(left == right);
      case Operator::NotEqual: return truth(left != right);
      case Operator::AtMost: return truth(left <= right);
      case Operator::AtLeast: return truth(left >= right);
      case Operator::Less: return truth(left < right);
      case Operator::Greater: return truth(left > right);
      case Operator::Plus: return {left + right};
      case Operator::Minus: return {left - right};
      case Operator::Times: break;
    }
    return {left * right};
  }

  // As in DJ: a parameter or a local, and failing that a field of `this`.
  std::optional<Value> findVariable(std::string_view name) const {
    if (names_ == nullptr) return std::nullopt;
    if (const std::optional<Value> constant = constantNamed(name)) return constant;
    if (!names_->call) return std::nullopt;
    const Activation& call = *names_->call;
    const MethodInfo& method = names_->symbols.methods[call.method];
    for (const VariableId id : method.variables.ids()) {
      if (method.variables[id].name != name) continue;
      return typedValueAt(names_->layout.addressOfVariable(call, id), method.variables[id].type, call.depth);
    }
    if (!method.owner) return std::nullopt;
    const Value self = typedValueAt(names_->layout.addressOfThis(call), {Type::Kind::Class, *method.owner}, call.depth);
    if (name == "this") return self;
    if (findField(names_->symbols, *method.owner, name) == nullptr) return std::nullopt;
    return fieldOf(self, "this", name);
  }

  Value valueOfMember(const Expression& holder, std::string_view name) const {
    const bool mayBeClass = names_ != nullptr && holder.kind == Kind::Name && !findVariable(holder.name);
    const std::optional<ClassId> owner = mayBeClass ? findClass(names_->symbols, holder.name) : std::nullopt;
    if (!owner) return fieldOf(valueOf(holder), holder.text, name);
    const FieldInfo* field = findField(names_->symbols, *owner, name);
    if (field == nullptr || !field->isStatic) {
      throw Refusal(fmt::format("Class {} has no static field {}.", holder.name, quote(name)));
    }
    return typedValueAt(names_->layout.addressOfStatic(field->slot), field->type);
  }

  std::optional<ClassId> classOf(Word object) const {
    return names_->heap != nullptr ? classAt(*names_->heap, object) : names_->layout.classInHeader(machine_, object);
  }

  // The object's own class is searched, not only the holder's type, since DJ has no cast to reach the other fields.
  Value fieldOf(const Value& holder, std::string_view text, std::string_view name) const {
    if (!holder.type || holder.type->kind != Type::Kind::Class) {
      throw Refusal(fmt::format("{} is not an object.", quote(text)));
    }
    const std::optional<ClassId> actual = classOf(holder.word);
    const ClassId searched = actual.value_or(holder.type->classId);
    const FieldInfo* field = findField(names_->symbols, searched, name);
    if (field == nullptr) {
      throw Refusal(fmt::format("Class {} has no field {}.", names_->symbols.classes[searched].name, quote(name)));
    }
    if (!field->isStatic && !actual) {
      throw Refusal(holder.word == 0 ? fmt::format("{} is null.", quote(text))
                                     : fmt::format("{} is {}, and no object is there.", quote(text), holder.word));
    }
    return typedValueAt(addressOf(*field, holder.word, names_->layout), field->type);
  }

  Value objectAt(std::string_view className, Word address) const {
    const std::optional<ClassId> named = names_ != nullptr ? findClass(names_->symbols, className) : std::nullopt;
    if (!named) throw Refusal(fmt::format("There is no class {}.", quote(className)));
    return {.word = address, .type = Type{Type::Kind::Class, *named}};
  }

  const dism::Machine& machine_;
  const Names* names_;
};

bool isDeclared(std::string_view name, const SymbolTables& symbols, std::optional<MethodId> id) {
  if (constantNamed(name) || findClass(symbols, name)) return true;
  if (!id) return false;
  const MethodInfo& method = symbols.methods[*id];
  if (std::ranges::count(method.variables, name, &VariableInfo::name) > 0) return true;
  return method.owner && (name == "this" || findField(symbols, *method.owner, name) != nullptr);
}

}  // namespace

Value valueAt(Word address, const dism::Machine& machine) {
  if (address >= dism::kMemorySize) {
    throw Refusal(fmt::format("Address {} is outside memory, which is 0 to {}.", address, dism::kMemorySize - 1));
  }
  return {machine.memory[address], Place{Place::Kind::Memory, address}};
}

Value evaluate(const Expression& expression, const dism::Machine& machine, const Names* names) {
  return Evaluator(machine, names).valueOf(expression);
}

void checkNames(const Expression& expression, const SymbolTables* symbols, std::optional<MethodId> method) {
  for (const Expression& operand : expression.operands) checkNames(operand, symbols, method);
  if (expression.kind == Kind::Name && symbols != nullptr && isDeclared(expression.name, *symbols, method)) return;
  if (expression.kind == Kind::Name || expression.kind == Kind::MachineName) placeNamed(expression.name);
}

}  // namespace djc::debugger
