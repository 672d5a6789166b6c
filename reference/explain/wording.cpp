// Small phrases, from which the diagnosis builds its sentences.
#include "reference/explain/wording.h"

#include <fmt/format.h>

#include "runtime/reports/fault_report.h"

namespace djc::reference::lockstep {
namespace {

struct KindName {
  bool isField;

  std::string_view operator()(const ast::NatLiteral&) const { return "number"; }
  std::string_view operator()(const ast::BoolLiteral& literal) const { return literal.value ? "`true`" : "`false`"; }
  std::string_view operator()(const ast::NullLiteral&) const { return "`null`"; }
  std::string_view operator()(const ast::Error&) const { return "expression"; }
  std::string_view operator()(const ast::This&) const { return "`this`"; }
  std::string_view operator()(const ast::Read&) const { return "`readNat`"; }
  std::string_view operator()(const ast::New&) const { return "`new`"; }
  std::string_view operator()(const ast::Access&) const { return isField ? "field" : "variable"; }
  std::string_view operator()(const ast::Assign&) const { return isField ? "assignment to a field" : "assignment"; }
  std::string_view operator()(const ast::Call&) const { return "call"; }
  std::string_view operator()(const ast::InstanceOf&) const { return "`instanceof`"; }
  std::string_view operator()(const ast::If&) const { return "`if`"; }
  std::string_view operator()(const ast::For&) const { return "`for`"; }
  std::string_view operator()(const ast::While&) const { return "`while`"; }
  std::string_view operator()(const ast::Unary& unary) const {
    constexpr std::array<std::string_view, 3> kNames = {"`!`", "`printNat`", "`assert`"};
    return kNames[indexOf(unary.op)];
  }
  std::string_view operator()(const ast::Binary& binary) const {
    constexpr std::array<std::string_view, 8> kNames = {"`+`", "`-`", "`*`", "`==`", "`<`", "`>`", "`&&`", "`||`"};
    return kNames[indexOf(binary.op)];
  }
};

std::optional<std::string> roleInFrame(const SymbolTables& symbols, const Ledger& ledger, const Frame& frame,
                                       Word address) {
  const MethodInfo& method = symbols.methods[frame.method];
  const std::string owner =
      &frame == &ledger.frames.back() ? "" : fmt::format(" in `{}`", symbols.fullNameOf(frame.method));
  for (const VariableId id : method.variables.ids()) {
    if (ledger.variables[frame.firstVariable + indexOf(id)].home == address) {
      return fmt::format("the word of `{}`{}", method.variables[id].name, owner);
    }
  }
  if (!method.owner) return std::nullopt;
  if (address == frame.self.home) return "the word of `this`" + owner;
  if (address == frame.base) return "the return address" + owner;
  if (address == frame.lowest) return "the caller's FP" + owner;
  return std::nullopt;
}

std::optional<std::string> roleInObject(const SymbolTables& symbols, const Object& object, Word address) {
  const std::string whose = fmt::format("the `{}` at {}", symbols.classes[object.classId].name, object.address);
  if (address == object.address) return "the class number of " + whose;
  for (std::optional<ClassId> owner = object.classId; owner; owner = symbols.classes[*owner].superclass) {
    for (const FieldId id : symbols.classes[*owner].fields) {
      const FieldInfo& field = symbols.fields[id];
      if (!field.isStatic && course::addressOfField(object.address, field.slot) == address) {
        return fmt::format("the field `{}` of {}", field.name, whose);
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> roleOf(const SymbolTables& symbols, const Ledger& ledger, Word address) {
  for (std::size_t index = ledger.frames.size(); index-- > 0;) {
    if (auto role = roleInFrame(symbols, ledger, ledger.frames[index], address)) return role;
  }
  for (const FieldInfo& field : symbols.fields) {
    if (field.isStatic && course::addressOfStatic(field.slot) == address) {
      return fmt::format("the static field `{}`", field.name);
    }
  }
  // An object's words lie at and below its address.
  const Object* nearest = nullptr;
  for (const auto& [at, object] : ledger.objects) {
    if (at >= address && (nearest == nullptr || at < nearest->address)) nearest = &object;
  }
  return nearest != nullptr ? roleInObject(symbols, *nearest, address) : std::nullopt;
}

}  // namespace

std::string kindNameOf(const CheckedProgram& program, ast::ExprId id) {
  return std::string(
      std::visit(KindName{std::holds_alternative<FieldId>(program.bindings[id])}, program.tree[id].node));
}

std::string placeNameOf(const CheckedProgram& program, ast::ExprId id) {
  const auto& node = program.tree[id].node;
  const auto* access = std::get_if<ast::Access>(&node);
  const auto* assign = std::get_if<ast::Assign>(&node);
  if (access == nullptr && assign == nullptr) return "`this`";
  return fmt::format("`{}`", program.tree.spellings[(access != nullptr ? access->name : assign->name).symbol]);
}

std::string nameOf(const CheckedProgram& program, ast::ExprId id) {
  const auto& node = program.tree[id].node;
  if (std::holds_alternative<ast::Access>(node)) return placeNameOf(program, id);
  if (std::holds_alternative<ast::Assign>(node)) return "assignment to " + placeNameOf(program, id);
  return kindNameOf(program, id);
}

std::string describeValue(const CheckedProgram& program, const Ledger& ledger, ast::ExprId id, Word value) {
  const Type type = program.types[id];
  if (type.kind == Type::Kind::Bool) return value != 0 ? "true (1)" : "false (0)";
  if (type.isReference() && value == 0) return "null (0)";
  const auto object = ledger.objects.find(value);
  if (!type.isReference() || object == ledger.objects.end()) return std::to_string(value);
  return fmt::format("the `{}` at {}", program.symbols.classes[object->second.classId].name, value);
}

std::string describeWord(const CheckedProgram& program, const Ledger& ledger, Word address) {
  const std::optional<std::string> role = roleOf(program.symbols, ledger, address);
  return role ? fmt::format("M[{}] ({})", address, *role) : fmt::format("M[{}]", address);
}

std::string countWords(std::uint64_t count) {
  constexpr std::array<std::string_view, 10> kNames = {"no",   "one", "two",   "three", "four",
                                                       "five", "six", "seven", "eight", "nine"};
  return fmt::format("{} word{}", count < kNames.size() ? std::string(kNames[count]) : std::to_string(count),
                     count == 1 ? "" : "s");
}

std::string describeEvent(const Comparison& comparison, const Event& event, const StudentRun& run) {
  switch (event.kind) {
    case Event::Kind::Top: return fmt::format("{} {}", event.isPush ? "pushes" : "computes", event.value);
    case Event::Kind::Print: return fmt::format("prints {}", event.value);
    case Event::Kind::Halt: return fmt::format("halts with code {}", event.value);
    case Event::Kind::Fault: return "faults: " + dism::explain(run.fault(), comparison.trial.dism, run.machine());
    default: return std::string(verbOf(event));
  }
}

std::string_view verbOf(const Event& event) {
  switch (event.kind) {
    case Event::Kind::Top: return event.isPush ? "pushes another value" : "computes another value";
    case Event::Kind::Read: return "reads a number";
    case Event::Kind::Print: return "prints";
    case Event::Kind::Halt: return "halts";
    case Event::Kind::Fault: return "faults";
    default: return "goes round in a loop";
  }
}

}  // namespace djc::reference::lockstep
