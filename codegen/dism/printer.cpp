// Machine code is printed in the style of the IR, and not as DISM, whose idioms hide what an instruction is for:
// `r1 = copy r2` is easier to read than `mul 1 2 0`.
#include "codegen/dism/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "codegen/ir/printer.h"

namespace djc::machine {
namespace {

std::string addressOf(const Instruction& access) {
  if (access.b == kOne) return fmt::format("[{}]", access.immediate + 1);
  return fmt::format("[r{} + {}]", access.b, access.immediate);
}

std::string listOf(RegisterSet set) {
  std::vector<std::string> names;
  for (const Register reg : Members{set}) names.push_back(fmt::format("r{}", reg));
  return fmt::format("({})", fmt::join(names, ", "));
}

std::string describe(const Instruction& instruction, const Names& names) {
  const Register a = instruction.a;
  const Register b = instruction.b;
  const Register c = instruction.c;
  const Word immediate = instruction.immediate;
  const auto callee = [&] { return names.ofMethod(MethodId{immediate}) + listOf(instruction.conventionalReads); };
  switch (instruction.operation) {
    case Operation::Add: return fmt::format("r{} = add r{}, r{}", a, b, c);
    case Operation::Subtract: return fmt::format("r{} = subtract r{}, r{}", a, b, c);
    case Operation::Multiply:
      return instruction.isCopy() ? fmt::format("r{} = copy r{}", a, b)
                                  : fmt::format("r{} = multiply r{}, r{}", a, b, c);
    case Operation::Move: return fmt::format("r{} = {}", a, immediate);
    case Operation::MoveAddress: return fmt::format("r{} = address of {}", a, names.ofMethod(MethodId{immediate}));
    case Operation::Load: return fmt::format("r{} = load {}", a, addressOf(instruction));
    case Operation::Store: return fmt::format("store {}, r{}", addressOf(instruction), a);
    case Operation::Read: return fmt::format("r{} = read", a);
    case Operation::Print: return fmt::format("print r{}", a);
    case Operation::Check: return fmt::format("halt {} if-less r{}, r{}", immediate, a, b);
    case Operation::Call: return fmt::format("r{} = call {}", c, callee());
    case Operation::Dispatch: return fmt::format("r{} = dispatch {} on r{}", c, callee(), a);
    case Operation::LoadSlot: return fmt::format("r{} = reload {}", a, names.ofSlot(WebId{immediate}));
    case Operation::StoreSlot: return fmt::format("spill {}, r{}", names.ofSlot(WebId{immediate}), a);
    case Operation::LoadVariable: return fmt::format("r{} = get variable {}", a, immediate);
    case Operation::StoreVariable: return fmt::format("set variable {}, r{}", immediate, a);
    case Operation::CheckHeap: return fmt::format("check-heap r{}", a);
    case Operation::Jump: return "jump";
    case Operation::BranchLess: return fmt::format("if-less r{}, r{} ->", a, b);
    case Operation::BranchEqual: return fmt::format("if-equal r{}, r{} ->", a, b);
    case Operation::Switch: return fmt::format("switch r{} ->", a);
    case Operation::Return: return fmt::format("return {} to r{}", listOf(instruction.conventionalReads), a);
    default: return fmt::format("halt {}", immediate);
  }
}

// The names of each web's values, in the order in which they are defined.
IdVector<WebId, std::vector<std::string>> membersOfWebs(const Context& context) {
  const IdVector<ValueId, std::string> names = ir::nameValues(context.function, context.flow);
  IdVector<WebId, std::vector<std::string>> members(context.webs.count);
  for (const BlockId block : context.flow.order) {
    for (const ValueId id : context.function[block].code) {
      if (!names[id].empty()) members[context.webs.of[id]].push_back(names[id]);
    }
  }
  return members;
}

// The blocks that the machine passes add are numbered after those of the IR.
std::string nameOf(const Context& context, BlockId block) {
  const std::size_t firstAdded = context.function.blocks.size();
  if (indexOf(block) < firstAdded) return fmt::format("b{}", context.flow.positionOf(block));
  return fmt::format("b{}", context.flow.order.size() + indexOf(block) - firstAdded);
}

}  // namespace

std::string toText(const Code& code, const Names& names) {
  std::string text;
  for (const Instruction& instruction : code) text += fmt::format("  {}\n", describe(instruction, names));
  return text;
}

std::vector<ListingLine> list(const Context& context, const Function& function) {
  const auto members = membersOfWebs(context);
  const Names names{.ofSlot = [&](WebId web) { return fmt::format("slot({})", members[web].front()); },
                    .ofMethod = [&](MethodId method) { return ir::nameOf(context.module.symbols, method); }};
  const MethodId method = context.function.method;
  std::vector<ListingLine> lines{{names.ofMethod(method) + ":", context.module.symbols.methods[method].span}};
  for (const BlockId block : function.order) {
    if (block != ir::kEntry) lines.push_back({nameOf(context, block) + ":", {}});
    for (const Instruction& instruction : function.blocks[block].code) {
      lines.push_back({"  " + describe(instruction, names), context.function[instruction.source].origin.span});
    }
    // The successors go on the terminator's line.
    for (const BlockId next : function.blocks[block].successors) lines.back().text += " " + nameOf(context, next);
  }
  return lines;
}

std::vector<ListingLine> listWithWebs(const Context& context) {
  std::vector<ListingLine> lines = ir::list(context.module, context.function);
  for (const std::vector<std::string>& values : membersOfWebs(context)) {
    if (values.size() > 1) lines.push_back({fmt::format("web: {}", fmt::join(values, ", ")), {}});
  }
  return lines;
}

}  // namespace djc::machine
