// No other value of a web is live where one is defined, so its slot is free to be written there.
#include "codegen/dism/registers/early_stores.h"

namespace djc::machine {

void storeEarly(const Context& context, const IdVector<ValueId, Definition>& definitions, Function& function) {
  const ir::Function& source = context.function;
  const auto savedBy = [&](const Instruction& store) {
    return store.is(Operation::StoreSlot) ? ValueId{store.extra} : ir::kNoValue;
  };
  IdVector<ValueId, float> stores(source.values.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& store : block.code) {
      if (savedBy(store) != ir::kNoValue) stores[savedBy(store)] += block.frequency;
    }
  }
  const auto isEarly = [&](ValueId value) {
    return value != ir::kNoValue && stores[value] > 0 && definitions[value].reg != kNoRegister &&
           stores[value] >= context.frequencies[source[value].block] * 0.99F;
  };

  std::vector<ValueId> early;
  Code code;
  for (const BlockId id : function.blocks.ids()) {
    early.clear();
    if (indexOf(id) < source.blocks.size()) std::ranges::copy_if(source[id].code, std::back_inserter(early), isEarly);
    Code& old = function.blocks[id].code;
    if (early.empty()) {
      std::erase_if(old, [&](const Instruction& store) { return isEarly(savedBy(store)); });
      continue;
    }
    std::ranges::stable_sort(early, {}, [&](ValueId value) { return definitions[value].index; });
    code.clear();
    auto next = early.begin();
    for (std::uint32_t index = 0; index < old.size(); ++index) {
      for (; next != early.end() && definitions[*next].index == index; ++next) {
        code.push_back({.operation = Operation::StoreSlot,
                        .a = definitions[*next].reg,
                        .immediate = indexOf(context.webs.of[*next]),
                        .source = source[*next].is(ir::Opcode::Phi) ? old[index].source : *next});
      }
      if (!isEarly(savedBy(old[index]))) code.push_back(old[index]);
    }
    old = code;
  }
}

}  // namespace djc::machine
