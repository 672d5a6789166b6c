// The requests that show and change values. The client unfolds them one container at a time, and each is read from
// memory afresh, so they are right after any move, backwards too.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "codegen/course/layout.h"
#include "editor/debug/requests.h"
#include "support/diagnostics.h"

namespace djc::editor::dap {
namespace {

using debugger::Describer;
using debugger::MemoryView;
using debugger::Slot;
using debugger::Value;
using Kind = Container::Kind;

struct Variable {
  std::string name;
  Value value;
  std::string expression;  // It gives the value, if any does.
};

bool hasOwnLayout(const Context& context) { return context.target().followsSource() && !context.launch.followsCourse; }

// ---- What each container holds ----

std::vector<Variable> listLocals(const Context& context, const MemoryView& memory, std::size_t index) {
  std::vector<Variable> variables;
  if (context.returned && index == 0) {
    variables.push_back(
        {memory.symbols().fullNameOf(context.returned->method) + " returned", context.returned->result});
  }
  if (index >= memory.frames().size() || !memory.frames()[index].call) return variables;
  const debugger::Frame& frame = memory.frames()[index];
  for (const Slot& slot : frame.slots) {
    if (!slot.type) continue;
    variables.push_back({slot.name, memory.valueIn(slot), slot.name});
    variables.back().value.depth = frame.call->depth;
  }
  return variables;
}

std::vector<Variable> listSlots(const MemoryView& memory, const std::vector<Slot>& slots, const std::string& prefix) {
  std::vector<Variable> variables;
  for (const Slot& slot : slots) variables.push_back({slot.name, memory.valueIn(slot), prefix + slot.name});
  return variables;
}

std::string nameOfObject(const MemoryView& memory, Word address, ClassId classId) {
  return fmt::format("{}@{}", memory.symbols().classes[classId].name, address);
}

std::vector<Variable> listFields(const MemoryView& memory, const Value& object) {
  const std::optional<std::vector<Slot>> fields = memory.fieldsOf(object);
  if (!fields) return {};
  return listSlots(memory, *fields, nameOfObject(memory, object.word, *classAt(memory.heap(), object.word)) + ".");
}

std::vector<Variable> listObjects(const MemoryView& memory) {
  std::vector<Variable> variables;
  for (const debugger::HeapItem& item : memory.heap().items) {
    if (!item.classId) continue;
    const Value object{.word = item.address, .type = Type{Type::Kind::Class, *item.classId}};
    variables.push_back({std::to_string(item.address), object, nameOfObject(memory, item.address, *item.classId)});
  }
  return variables;
}

std::vector<Variable> listRegisters(const Context& context) {
  using debugger::Place;
  std::vector<Variable> variables;
  for (Word index = 0; index < dism::kRegisterCount; ++index) {
    const std::string_view role = roleOfRegister(context, index);
    variables.push_back({role.empty() ? fmt::format("r{}", index) : fmt::format("r{} ({})", index, role),
                         {context.machine().registers[index], Place{Place::Kind::Register, index}},
                         fmt::format("$r{}", index)});
  }
  variables.push_back({"pc", {context.machine().pc, Place{Place::Kind::Pc}}, "$pc"});
  return variables;
}

std::vector<Variable> listWords(const Context& context, const Describer& describer) {
  const WordNames names = nameWords(context, describer);
  std::vector<Variable> variables;
  for (const Word address : usedAddresses(context.machine(), names)) {
    const auto named = names.find(address);
    const std::string word = fmt::format("M[{}]", address);
    variables.push_back(
        {named == names.end() ? word : fmt::format("{} {} {}", word, named->second.owner, named->second.slot.name),
         debugger::valueAt(address, context.machine()), word});
  }
  return variables;
}

std::vector<Variable> list(const Context& context, const Describer& describer, const Container& container) {
  switch (container.kind) {
    case Kind::Locals: return listLocals(context, describer.memory(), container.frame);
    case Kind::Statics: return listSlots(describer.memory(), describer.memory().statics(), "");
    case Kind::Object: return listFields(describer.memory(), container.object);
    case Kind::Heap: return listObjects(describer.memory());
    case Kind::Registers: return listRegisters(context);
    case Kind::Memory: break;
  }
  return listWords(context, describer);
}

// ---- References ----

std::size_t referTo(Context& context, const Container& container) {
  context.containers.push_back(container);
  return context.containers.size();
}

Container containerIn(const Context& context, const Arguments& arguments) {
  const std::uint64_t reference = arguments.requiredCount("variablesReference");
  if (reference == 0 || reference > context.containers.size()) throw Refusal("The program has moved since then.");
  return context.containers[reference - 1];
}

// The fields that the protocol gives every value. Its text is under the name `textField`.
Json toJson(Context& context, Describer& describer, const Value& value, const char* textField = "value") {
  Json result = {{textField, describer.describeInFull(value)}, {"variablesReference", 0}};
  if (!value.type || !context.target().hasSource()) return result;
  result["type"] = context.target().symbols().nameOf(*value.type);
  if (const std::optional<std::vector<Slot>> fields = describer.memory().fieldsOf(value); fields && !fields->empty()) {
    result["variablesReference"] = referTo(context, {.kind = Kind::Object, .object = value});
  }
  return result;
}

// ---- The requests ----

Json listScopes(Context& context, const Arguments& arguments) {
  const Describer describer = context.session.describer();
  Json scopes = Json::array();
  const auto add = [&](const char* name, const Container& container) -> Json& {
    scopes.push_back({{"name", name}, {"variablesReference", referTo(context, container)}, {"expensive", false}});
    return scopes.back();
  };
  // These may have thousands of entries, which a client then asks for a page at a time.
  const auto addLong = [&](const char* name, Kind kind) {
    Json& scope = add(name, {kind});
    scope["indexedVariables"] = list(context, describer, {kind}).size();
    scope["expensive"] = context.target().hasSource();
  };
  if (context.target().hasSource()) {
    add("Locals", {Kind::Locals, frameIn(arguments)})["presentationHint"] = "locals";
    if (context.target().symbols().staticCount > 0) add("Statics", {Kind::Statics});
    addLong("Heap", Kind::Heap);
  }
  add("Registers", {Kind::Registers})["presentationHint"] = "registers";
  addLong("Memory", Kind::Memory);
  return {{"scopes", std::move(scopes)}};
}

Json listVariables(Context& context, const Arguments& arguments) {
  const Container container = containerIn(context, arguments);
  Json variables = Json::array();
  const bool isIndexed = container.kind == Kind::Heap || container.kind == Kind::Memory;
  if (arguments.text("filter") == (isIndexed ? "named" : "indexed")) return {{"variables", variables}};

  Describer describer = context.session.describer();
  const std::vector<Variable> all = list(context, describer, container);
  const std::uint64_t first = arguments.count("start").value_or(0);
  const std::uint64_t count = arguments.count("count").value_or(0);  // 0 means all.
  for (std::uint64_t index = first; index < all.size() && (count == 0 || index < first + count); ++index) {
    Json variable = toJson(context, describer, all[index].value);
    variable["name"] = all[index].name;
    if (!all[index].expression.empty()) variable["evaluateName"] = all[index].expression;
    variables.push_back(std::move(variable));
  }
  return {{"variables", std::move(variables)}};
}

Json evaluate(Context& context, const Arguments& arguments) {
  const std::string expression = arguments.requiredText("expression");
  if (arguments.text("context") == "repl" && offerInput(context, expression)) {
    return {{"result", ""}, {"variablesReference", 0}};
  }
  if (!context.launch.debugs) throw Refusal("Without the debugger, only numbers can be typed here, when it asks.");
  const Value value = context.session.evaluate(expression, frameIn(arguments));
  Describer describer = context.session.describer();
  return toJson(context, describer, value, "result");
}

Json assign(Context& context, Value changed, std::string_view name, const std::string& expression, std::size_t frame) {
  if (context.phase == Context::Phase::Running) throw Refusal("Pause the program first.");
  if (!changed.place) throw Refusal(fmt::format("{} cannot be changed.", quote(name)));
  changed.word = context.session.evaluate(expression, frame).word;
  context.session.assign(*changed.place, changed.word);
  context.endStep.reset();
  // The same word may be on show under other names, and the PC or a pointer may change the whole stack.
  if (context.client.understandsInvalidation()) context.client.sendEvent("invalidated");
  Describer describer = context.session.describer();
  return toJson(context, describer, changed);
}

Json setVariable(Context& context, const Arguments& arguments) {
  const Value changed = findVariable(context, arguments);
  const std::size_t frame = containerIn(context, arguments).frame;
  return assign(context, changed, arguments.requiredText("name"), arguments.requiredText("value"), frame);
}

Json setExpression(Context& context, const Arguments& arguments) {
  const std::string name = arguments.requiredText("expression");
  const std::size_t frame = frameIn(arguments);
  return assign(context, context.session.evaluate(name, frame), name, arguments.requiredText("value"), frame);
}

}  // namespace

Value findVariable(const Context& context, const Arguments& arguments) {
  const std::string name = arguments.requiredText("name");
  const Container container = containerIn(context, arguments);
  const std::vector<Variable> all = list(context, context.session.describer(), container);
  const auto found = std::ranges::find(all, name, &Variable::name);
  if (found == all.end()) throw Refusal(fmt::format("There is no {} here.", quote(name)));
  return found->value;
}

std::string_view roleOfRegister(const Context& context, Word index) {
  if (!context.target().hasSource()) return "";
  if (hasOwnLayout(context)) return index == layout::kStackRegister ? "SP" : "";
  if (index == course::kHeapRegister) return "HP";
  if (index == course::kStackRegister) return "SP";
  return index == course::kFrameRegister ? "FP" : "";
}

WordNames nameWords(const Context& context, const Describer& describer) {
  if (!context.target().hasSource()) return {};
  WordNames names = describer.memory().namedWords();
  constexpr Word kPointer = layout::kHeapPointerAddress;
  if (hasOwnLayout(context)) names[kPointer] = {.owner = "heap", .slot = {kPointer, "(next free word)"}};
  return names;
}

std::vector<Word> usedAddresses(const dism::Machine& machine, const WordNames& names) {
  std::array<bool, dism::kMemorySize> isUsed = machine.written;
  for (const auto& named : names) isUsed[named.first] = true;
  std::vector<Word> addresses;
  for (Word address = 0; address < dism::kMemorySize; ++address) {
    if (isUsed[address] || machine.memory[address] != 0) addresses.push_back(address);
  }
  return addresses;
}

std::span<const Request> variableRequests() {
  using enum Request::Kind;
  static constexpr auto kRequests = std::to_array<Request>({
      {"scopes", listScopes},
      {"variables", listVariables},
      {"evaluate", evaluate, Always},
      {"setVariable", setVariable, Action},
      {"setExpression", setExpression, Action},
  });
  return kRequests;
}

}  // namespace djc::editor::dap
