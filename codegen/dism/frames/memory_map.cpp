// An object begins with its class number only if something asks for the class of an object in its part of the
// hierarchy. DJ has no casts, so the declared class of the object asked about settles which part that is.
#include "codegen/dism/frames/memory_map.h"

namespace djc::machine {

MemoryMap::MemoryMap(const ir::Module& module, const ir::CallGraph& graph, bool everywhereUsesStack)
    : hasStack(everywhereUsesStack || std::ranges::any_of(graph.components, &ir::Component::isRecursive)),
      symbols_(module.symbols),
      hasHeader_(symbols_.classes.size()) {
  findRoots(module.hierarchy);
  for (const ir::Function& function : module.functions) {
    if (!function.exists()) continue;
    argumentWords =
        std::max(argumentWords, function.parameterCount - std::min(function.parameterCount, kArgumentRegisters));
    if (function.unoptimised) hasHeader_[kObjectClass] = true;  // For the debugger.
    function.forEachValue([&](ValueId id) {
      if (function[id].is(ir::Opcode::ClassOf)) hasHeader_[roots_[ClassId{function[id].immediate}]] = true;
      if (function[id].is(ir::Opcode::Allocate)) hasHeap = true;
    });
  }
  if (hasHeader_[kObjectClass]) hasHeader_.assign(hasHeader_.size(), true);
}

void MemoryMap::findRoots(const ir::Hierarchy& hierarchy) {
  roots_.resize(symbols_.classes.size());
  for (const ClassId id : hierarchy.classesInPreorder()) {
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
