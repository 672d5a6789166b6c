// Spill store elimination, as in Wimmer and Mössenböck, "Optimized Interval Splitting in a Linear Scan Register
// Allocator".
//
// The allocator stores a value where it is evicted, which may be on several paths. A value never changes, so one store
// straight after its definition would do for them all. That is chosen if it runs no more often than they do together:
//
//          r1 = read                               r1 = read
//          if-less r2, r3 -> b1 b2                 spill slot(v0), r1
//     b1:  spill slot(v0), r1          =>          if-less r2, r3 -> b1 b2
//          r1 = call A.f()                    b1:  r1 = call A.f()
//     b2:  spill slot(v0), r1                 b2:  r1 = call A.g()
//          r1 = call A.g()
//
// It is safe because no other value of a web is live where one is defined, so the slot is free to be written there.
#include "codegen/dism/registers/early_stores.h"

#include <iterator>

namespace djc::machine {
namespace {

// A tie goes to the early store, which is less code and frees the register sooner. This allows for rounding in a tie.
constexpr float kNearlyAsOften = 0.99F;

class EarlyStorer {
 public:
  EarlyStorer(const Context& context, const IdVector<ValueId, Definition>& definitions, Function& function)
      : context_(context), definitions_(definitions), function_(function), stores_(context.function.values.size()) {}

  void run() {
    for (const Block& block : function_.blocks) {
      for (const Instruction& instruction : block.code) {
        if (instruction.spilled != ir::kNoValue) stores_[instruction.spilled] += block.frequency;
      }
    }
    for (const BlockId block : function_.blocks.ids()) {
      Code& code = function_.blocks[block].code;
      const bool isOnEdge = indexOf(block) >= context_.function.blocks.size();  // Such a block defines nothing.
      if (!isOnEdge) addStores(context_.function[block], code);
      std::erase_if(code, [&](const Instruction& instruction) { return isStoredEarly(instruction.spilled); });
    }
  }

 private:
  bool isStoredEarly(ValueId value) const {
    if (value == ir::kNoValue || stores_[value] == 0 || definitions_[value].reg == kNoRegister) return false;
    return stores_[value] >= context_.frequencies[context_.function[value].block] * kNearlyAsOften;
  }

  void addStores(const ir::Block& block, Code& code) const {
    std::vector<ValueId> values;
    std::ranges::copy_if(block.code, std::back_inserter(values), [&](ValueId value) { return isStoredEarly(value); });
    if (values.empty()) return;
    Code merged;
    auto next = values.begin();
    for (std::uint32_t index = 0; index < code.size(); ++index) {
      for (; next != values.end() && definitions_[*next].index == index; ++next) {
        const bool isPhi = context_.function[*next].is(ir::Opcode::Phi);  // A phi has no place in the source.
        merged.push_back({.operation = Operation::StoreSlot,
                          .a = definitions_[*next].reg,
                          .immediate = indexOf(context_.webs.of[*next]),
                          .source = isPhi ? code[index].source : *next});
      }
      merged.push_back(code[index]);
    }
    code = std::move(merged);
  }

  const Context& context_;
  const IdVector<ValueId, Definition>& definitions_;
  Function& function_;
  IdVector<ValueId, float> stores_;  // How often the allocator's stores of each value run.
};

}  // namespace

void storeEarly(const Context& context, const IdVector<ValueId, Definition>& definitions, Function& function) {
  EarlyStorer(context, definitions, function).run();
}

}  // namespace djc::machine
