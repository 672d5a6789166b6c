// Dead-store elimination, within a block: a store is useless if another overwrites it before anything can read it.
// Mostly this removes the zeroing of those fields of a new object that its `init` method goes on to set.
//
//     p1 = allocate Node                    p1 = allocate Node
//     store Node.key p1, 0           =>     store Node.key p1, v0
//     store Node.key p1, v0
//
// It walks each block backward, with a list of the words that are about to be overwritten.
#include "codegen/opt/passes.h"

namespace djc::opt {

bool removeDeadStores(Context& context, ir::Function& function) {
  // Enough for the fields of two new objects. The list is searched at every store, so it must stay short.
  constexpr std::size_t kMostRemembered = 2 * ir::kMostZeroingStores;
  bool changed = false;
  std::vector<std::pair<FieldId, ValueId>> overwritten;
  for (const ir::Block& block : function.blocks) {
    overwritten.clear();
    for (std::uint32_t index = block.code.size(); index-- > 0;) {
      const ir::Instruction& instruction = function[block.code[index]];
      if (!instruction.is(Opcode::Store)) {
        const FieldSet read = context.effects.of(function, instruction).reads;
        if (read != 0) std::erase_if(overwritten, [&](const auto& word) { return (read & setOf(word.first)) != 0; });
        continue;
      }
      const std::pair word(instruction.field(), instruction.operands[0]);
      if (std::ranges::find(overwritten, word) != overwritten.end()) {
        function.remove(block.code[index]);
        changed = true;
        continue;
      }
      if (overwritten.size() == kMostRemembered) overwritten.erase(overwritten.begin());
      overwritten.push_back(word);
    }
  }
  return changed;
}

}  // namespace djc::opt
