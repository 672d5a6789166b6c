// The small edits that passes are made of. Each keeps phi operands in step with predecessors.
#include "codegen/ir/ir.h"

namespace djc::ir {

std::uint32_t Function::size(BlockId block) const {
  std::uint32_t total = 0;
  for (const ValueId id : blocks[block].code) {
    switch (values[id].opcode) {
      case Opcode::Parameter:
      case Opcode::Phi:
      case Opcode::Copy:
      case Opcode::Jump:
      case Opcode::Return: break;
      case Opcode::Allocate:
      case Opcode::Call:
      case Opcode::Dispatch: total += kSizeOfCall; break;
      case Opcode::Switch: total += 1 + blocks[block].successors.size(); break;
      default: ++total;
    }
  }
  return total;
}

std::uint32_t Function::size() const {
  std::uint32_t total = 0;
  for (const BlockId block : blocks.ids()) total += size(block);
  return total;
}

ValueId Function::constant(Word number, Kind kind) {
  const std::uint64_t key = std::uint64_t{number} * 2 + (kind == Kind::Reference ? 1 : 0);
  const auto [place, isNew] = constants.try_emplace(key, values.nextId());
  if (isNew) values.add({.opcode = Opcode::Constant, .kind = kind, .immediate = number});
  return place->second;
}

ValueId Function::create(BlockId block, Instruction instruction) {
  instruction.block = block;
  return values.add(std::move(instruction));
}

ValueId Function::append(BlockId block, Instruction instruction) {
  instruction.block = block;
  blocks[block].code.add(values.nextId());
  values.push_back(std::move(instruction));
  return blocks[block].code.back();
}

ValueId Function::prepend(BlockId block, Instruction instruction) {
  const ValueId id = create(block, std::move(instruction));
  blocks[block].code.insert(static_cast<std::uint32_t>(phis(block).size()), id);
  return id;
}

ValueId Function::insertBeforeTerminator(BlockId block, Instruction instruction) {
  const ValueId id = create(block, std::move(instruction));
  blocks[block].code.insert(blocks[block].code.size() - 1, id);
  return id;
}

void Function::appendJump(BlockId from, BlockId to, Origin origin) {
  append(from, {.opcode = Opcode::Jump, .origin = origin});
  addEdge(from, to);
}

BlockId Function::splitEdge(BlockId from, BlockId to) {
  const BlockId middle = addBlock();
  append(middle, {.opcode = Opcode::Jump, .origin = terminator(from).origin});
  blocks[middle].predecessors = {from};
  blocks[middle].successors = {to};
  blocks[from].successors[blocks[from].successors.find(to)] = middle;
  blocks[to].predecessors[blocks[to].predecessors.find(from)] = middle;
  return middle;
}

BlockId Function::splitBlock(BlockId block, std::uint32_t index) {
  const BlockId rest = addBlock();
  moveCode(block, index, rest);
  return rest;
}

void Function::moveCode(BlockId from, std::uint32_t index, BlockId to) {
  for (const ValueId id : std::span(blocks[from].code).subspan(index)) {
    values[id].block = to;
    blocks[to].code.add(id);
  }
  blocks[from].code.truncate(index);
  blocks[to].successors = std::move(blocks[from].successors);
  for (const BlockId successor : blocks[to].successors) {
    blocks[successor].predecessors[blocks[successor].predecessors.find(from)] = to;
  }
}

void Function::replace(ValueId id, ValueId replacement) {
  values[id].opcode = Opcode::Copy;
  values[id].operands = {replacement};
}

void Function::addEdge(BlockId from, BlockId to) {
  blocks[from].successors.add(to);
  blocks[to].predecessors.add(from);
}

void Function::addPredecessorLike(BlockId to, BlockId from, BlockId like) {
  for (const ValueId id : phis(to)) {
    Instruction& phi = values[id];
    if (phi.is(Opcode::Phi)) phi.operands.add(phi.operands[blocks[to].predecessors.find(like)]);
  }
  blocks[to].predecessors.add(from);
}

void Function::removePredecessor(BlockId to, BlockId from) {
  const std::uint32_t index = blocks[to].predecessors.find(from);
  for (const ValueId id : phis(to)) {
    if (values[id].is(Opcode::Phi)) values[id].operands.removeUnordered(index);
  }
  blocks[to].predecessors.removeUnordered(index);
}

void Function::removeSuccessors(BlockId block) {
  for (const BlockId successor : blocks[block].successors) removePredecessor(successor, block);
  blocks[block].successors = {};
}

void Function::keepOnlySuccessor(BlockId block, BlockId kept) {
  for (const BlockId successor : blocks[block].successors) {
    if (successor != kept) removePredecessor(successor, block);
  }
  blocks[block].successors = {kept};
  terminator(block).opcode = Opcode::Jump;
  terminator(block).operands = {};
}

Module::Module(const CheckedProgram& checked, Fallbacks fallbacksSoFar)
    : symbols(checked.symbols),
      hierarchy(checked),
      fallbacks(std::move(fallbacksSoFar)),
      functions(symbols.methods.size()),
      heapStart(layout::kFirstStaticAddress + symbols.staticCount) {
  for (const MethodId method : symbols.methods.ids()) scopes.add({.method = method});
}

const StaticObject* Module::staticObjectAt(Word address) const {
  const auto found = std::ranges::lower_bound(staticObjects, address, {}, &StaticObject::address);
  return found != staticObjects.end() && found->address == address ? &*found : nullptr;
}

// On a path that is never taken, a constant object may be null or of the wrong class.
bool Module::hasFixedAddress(const Function& function, const Instruction& access) const {
  const FieldInfo& field = symbols.fields[access.field()];
  const Instruction& object = function[access.operands[0]];
  if (field.isStatic || !object.is(Opcode::Constant)) return field.isStatic;
  const StaticObject* target = staticObjectAt(object.immediate);
  return target != nullptr && symbols.isSubclass(target->classId, field.owner);
}

}  // namespace djc::ir
