// Object layout. An object is its fields, after a header of one word if the program needs one.
//
// DJ has no casts, so a reference declared below one child of Object never points to an object below another. Each of
// those parts of the hierarchy therefore gets the cheapest header that serves it:
//
//     what the program asks of its objects      the header
//     nothing about their class                 none
//     only to dispatch one method               the address of the object's version, which saves going through a table
//     anything else                             the class's number
#include "codegen/dism/frames/memory_map.h"

namespace djc::machine {

MemoryMap::MemoryMap(const ir::Module& module, const ir::CallGraph& graph, bool everywhereUsesStack)
    : hasStack(everywhereUsesStack || std::ranges::any_of(graph.components, &ir::Component::isRecursive)),
      symbols_(module.symbols),
      hierarchy_(module.hierarchy),
      headers_(symbols_.classes.size()) {
  findRoots();
  for (const ir::Function& function : module.functions) {
    if (!function.exists() || !graph.isReachable(function.method)) continue;
    const Word inRegisters = std::min(function.parameterCount, kArgumentRegisters);
    argumentWords = std::max(argumentWords, function.parameterCount - inRegisters);
    if (function.unoptimised) needClassNumber(kObjectClass);  // For the debugger.
    function.forEachValue([&](ValueId id) {
      hasHeap |= function[id].is(ir::Opcode::Allocate);
      noteHeaderUses(function, function[id]);
    });
  }
  // What is asked of an Object can be asked of any object.
  if (hasHeader(kObjectClass)) headers_.assign(headers_.size(), {.kind = Header::Kind::ClassNumber});
}

void MemoryMap::noteHeaderUses(const ir::Function& function, const ir::Instruction& user) {
  for (const ValueId operand : user.arguments()) {
    if (function[operand].is(ir::Opcode::ClassOf)) needClassNumber(ClassId{function[operand].immediate});
  }
  if (!user.is(ir::Opcode::Dispatch)) return;
  // The optimiser may have made a phi or a constant of the class, or shared it with a test of an Object.
  const ir::Instruction& header = function[user.operands.back()];
  if (!header.is(ir::Opcode::ClassOf)) return needClassNumber(*symbols_.methods[user.method()].owner);
  if (ClassId{header.immediate} == kObjectClass) return needClassNumber(kObjectClass);
  needMethod(user.method());
}

void MemoryMap::needMethod(MethodId method) {
  const MethodId family = hierarchy_.familyOf(method);
  Header& header = headers_[roots_[*symbols_.methods[method].owner]];
  if (header.kind == Header::Kind::None) header = {.kind = Header::Kind::MethodAddress, .family = family};
  if (header.family != family) header.kind = Header::Kind::ClassNumber;
}

bool MemoryMap::anyHoldsAddress() const {
  return std::ranges::find(headers_, Header::Kind::MethodAddress, &Header::kind) != headers_.end();
}

std::optional<MethodId> MemoryMap::methodInHeader(ClassId id) const {
  const Word number = symbols_.classes[id].preorder;
  const std::span<const ir::Run> runs = hierarchy_.runsOf(headers_[roots_[id]].family, {number, number});
  return runs.empty() ? std::nullopt : std::optional(runs.front().target);
}

void MemoryMap::findRoots() {
  roots_.resize(symbols_.classes.size());
  for (const ClassId id : hierarchy_.classesInPreorder()) {
    const ClassId parent = symbols_.classes[id].superclass.value_or(kObjectClass);
    roots_[id] = parent == kObjectClass ? id : roots_[parent];
  }
}

// Even an empty object takes a word, so that it has an address of its own and memory runs out in the end.
Word MemoryMap::sizeOf(ClassId id) const {
  return std::max(1U, symbols_.classes[id].objectFieldCount + (hasHeader(id) ? 1 : 0));
}

Word MemoryMap::offsetOf(FieldId id) const {
  const FieldInfo& field = symbols_.fields[id];
  if (field.isStatic) return layout::kFirstStaticAddress + field.slot;
  return field.slot + (hasHeader(field.owner) ? 1 : 0);
}

}  // namespace djc::machine
