// The part of register allocation that works within a block. It follows Belady's rule for replacing pages: when no
// register is free, evict the value whose next use is furthest away. With three registers:
//
//     v0 = read                   r1 = read
//     v1 = read                   r2 = read
//     v2 = read                   r3 = read
//                                 spill slot(v0), r1          (v0 is the one that is needed last)
//     v3 = read           =>      r1 = read
//     v4 = add v2, v3             r3 = add r3, r1
//     v5 = add v1, v4             r2 = add r2, r3
//                                 r1 = reload slot(v0)
//     v6 = add v0, v5             r1 = add r1, r2
//
// A value is stored only when it is evicted, and then only once. A constant is never stored: it is made again, which is
// called rematerialisation.
#include "codegen/dism/registers/register_file.h"

#include <bit>

namespace djc::machine {

void RegisterFile::enterBlock(BlockId block, const RegisterState& state, Code& code) {
  block_ = block;
  code_ = &code;
  state_ = state;
  nextUses_.fill(kNever);
  for (const LiveValue& live : context_.liveness.liveIn(block)) {
    const Register reg = state_.find(live.value);
    if (reg != kNoRegister) nextUses_[reg] = context_.liveness.startOf(block) + live.distance;
  }
  const RegisterState& header = joins_.entries[context_.flow.loops[context_.flow.loopOf(block)].header];
  loopRegisters_ = 0;
  for (Register reg = 0; reg < kNoRegister; ++reg) {
    if (!header.isFree(reg)) loopRegisters_ |= setOf(reg);
    if (state_.isFree(reg) || nextUses_[reg] != kNever) continue;
    // A constant may yet come in useful. But the debugger expects each line to stand alone.
    if (!function_.isConstant(state_.values[reg]) || function_.unoptimised) state_.clear(reg);
  }
}

void RegisterFile::enterInstruction(ValueId id) { instruction_ = id; }

RegisterSet RegisterFile::unusedRegisters() const {
  RegisterSet unused = 0;
  for (const Register reg : Members{allocatable_}) {
    if (nextUses_[reg] == kNever) unused |= setOf(reg);
  }
  return unused;
}

// Where a move to the register `target`, or to memory if that is kNoRegister, should take the value from.
Place RegisterFile::placeOf(const RegisterState& state, ValueId value, Register target) const {
  const Register reg = state.find(value);
  // Making a small constant is as cheap as copying it, and waits for no other move.
  const bool isCheap = function_.isConstant(value) && function_[value].immediate <= dism::kLargestImmediate;
  if (reg != kNoRegister && (!isCheap || reg == target || target == kNoRegister)) return Place::inRegister(reg);
  return function_.isConstant(value) ? Place{Place::Kind::Constant, function_[value].immediate} : slotOf(value);
}

Register RegisterFile::chooseVictim(RegisterSet allowed, Register wanted) const {
  const Time now = context_.liveness.timeOf(instruction_);
  const ir::Loop& loop = context_.flow.loops[context_.flow.loopOf(block_)];
  Register victim = kNoRegister;
  Time furthest = -1;
  for (const Register reg : Members{allowed}) {
    Time distance = nextUses_[reg] - now + 1;
    // Evicting it costs one step and not two if it needs no store, or if the store can be made before the loop.
    if (!state_.isDirty(reg) || !context_.flow.contains(loop, function_[state_.values[reg]].block)) distance *= 2;
    // A constant costs a step only on the paths that go on to use it, and nothing on the edges between.
    if (function_.isConstant(state_.values[reg])) distance *= 4;
    if (reg == wanted) distance *= 2;  // Any other register would cost a copy later.
    if (distance <= furthest) continue;
    furthest = distance;
    victim = reg;
  }
  return victim;
}

void RegisterFile::store(ValueId value) {
  const Register reg = state_.find(value);
  if (!state_.isDirty(reg)) return;
  code_->push_back({.operation = Operation::StoreSlot,
                    .a = reg,
                    .immediate = slotOf(value).number,
                    .spilled = value,
                    .source = instruction_});
  state_.set(reg, value, /*isDirty=*/false);
  joins_.noteStore(value, block_, context_.frequencies[block_]);
}

void RegisterFile::evict(Register reg) {
  if (state_.isDirty(reg)) store(state_.values[reg]);
  state_.clear(reg);
  nextUses_[reg] = kNever;
}

// Finds the value a register, and empties it.
Register RegisterFile::take(ValueId value, RegisterSet locked) {
  Register& wanted = joins_.preferred[context_.webs.of[value]];
  const RegisterSet unused = unusedRegisters() & ~locked;
  Register reg = wanted;
  if (unused == 0) {
    reg = chooseVictim(allocatable_ & ~locked, wanted);
  } else if (!contains(unused, wanted)) {
    const RegisterSet unclaimed = unused & ~loopRegisters_;
    // Arguments fill the low registers, so the high ones are less often in the way.
    reg = static_cast<Register>(std::bit_width(unclaimed != 0 ? unclaimed : unused) - 1);
  }
  evict(reg);
  if (wanted == kNoRegister) wanted = reg;
  return reg;
}

Register RegisterFile::load(ValueId value, RegisterSet locked) {
  if (function_.isConstant(value, 1)) return kOne;
  if (state_.holds(value)) return state_.find(value);
  const Register reg = take(value, locked);
  if (function_.isConstant(value)) {
    appendConstant(*code_, reg, function_[value].immediate, instruction_);
  } else {
    code_->push_back(
        {.operation = Operation::LoadSlot, .a = reg, .immediate = slotOf(value).number, .source = instruction_});
  }
  state_.set(reg, value, /*isDirty=*/false);
  return reg;
}

void RegisterFile::noteNextUses() {
  const ir::Operands& operands = function_[instruction_].operands;
  for (std::uint32_t index = 0; index < operands.size(); ++index) {
    const Register reg = state_.find(operands[index]);
    if (reg == kNoRegister) continue;
    nextUses_[reg] = context_.liveness.nextUseAfter(instruction_, index);
    if (nextUses_[reg] == kNever && !function_.isConstant(operands[index])) state_.clear(reg);
  }
}

std::array<Register, 2> RegisterFile::useOperands() {
  const ir::Operands& operands = function_[instruction_].operands;
  std::array<Register, 2> registers{};
  if (operands.empty()) return registers;
  registers[0] = load(operands[0], setOf(state_.find(operands.back())));
  if (operands.size() > 1) registers[1] = load(operands[1], setOf(registers[0]));
  noteNextUses();
  return registers;
}

Register RegisterFile::define(ValueId value, Register reg) {
  if (reg == kNoRegister) reg = take(value, 0);
  nextUses_[reg] = context_.liveness.firstUseOf(value);
  if (nextUses_[reg] != kNever) state_.set(reg, value, /*isDirty=*/true);
  return reg;
}

// A value that would need a store and a load is moved to a register that the callee leaves alone, if one is free.
void RegisterFile::vacate(RegisterSet clobbered) {
  for (const Register reg : Members{static_cast<RegisterSet>(allocatable_ & clobbered)}) {
    const Register safe = lowest(unusedRegisters() & ~clobbered);
    if (state_.isDirty(reg) && safe != kNoRegister) {
      moves_.push_back({Place::inRegister(safe), Place::inRegister(reg)});
      state_.set(safe, state_.values[reg], /*isDirty=*/true);
      nextUses_[safe] = nextUses_[reg];
      state_.clear(reg);
    }
    evict(reg);
  }
}

RegisterSet RegisterFile::prepareCall() {
  const ir::Instruction& call = function_[instruction_];
  const Summary& callee = context_.summaryOf(instruction_);
  RegisterSet clobbered = callee.clobbers | setOf(kReturnAddress) | setOf(resultRegister(call.arguments().size()));
  if (callee.needsStackPointer) clobbered |= setOf(kStack);
  for (std::uint32_t index = 0; index < call.operands.size(); ++index) {
    const auto target = static_cast<Register>(index < call.arguments().size() ? kFirstArgument + index : kClassNumber);
    moves_.push_back({Place::inRegister(target), placeOf(state_, call.operands[index], target)});
    clobbered |= setOf(target);
  }
  noteNextUses();
  vacate(clobbered);
  RegisterSet usable = allocatable_;
  for (Register reg = 0; reg < kNoRegister; ++reg) {
    if (!state_.isFree(reg)) usable &= ~setOf(reg);
  }
  appendMoves(moves_, usable, instruction_, *code_);
  return clobbered;
}

Register RegisterFile::prepareReturn() {
  const ir::Operands& operands = function_[instruction_].operands;
  const Register result = resultRegister(function_.parameterCount);
  // In an optimised function the last operand is the return address. Otherwise the frame has it.
  const bool hasResult = operands.size() > (function_.unoptimised ? 0 : 1);
  if (hasResult) {
    moves_.push_back({Place::inRegister(result), placeOf(state_, operands[0], result)});
  }
  Register address = kReturnAddress;
  if (!function_.unoptimised) {
    address = state_.find(operands.back());
    if (address == kNoRegister || address == result) address = kReturnAddress;
    moves_.push_back({Place::inRegister(address), placeOf(state_, operands.back(), address)});
  }
  appendMoves(moves_, allocatable_, instruction_, *code_);
  return address;
}

void RegisterFile::crossEdge(BlockId from, BlockId to, float frequency, Code& code) {
  const RegisterState& before = joins_.exits[from];
  const RegisterState& after = joins_.entries[to];
  for (const LiveValue& live : context_.liveness.liveIn(to)) {
    const ValueId source = context_.liveness.sourceOf(function_, live.value, from, to);
    const Register reg = after.find(live.value);
    if (reg != kNoRegister) moves_.push_back({Place::inRegister(reg), placeOf(before, source, reg)});
    // The value must also be in its slot, unless the next block takes it to be dirty...
    if (after.isDirty(reg) || function_.isConstant(live.value)) continue;
    // ...and it may be there already.
    const bool sharesSlot = slotOf(source) == slotOf(live.value);
    if (sharesSlot && !before.isDirty(before.find(source))) continue;
    moves_.push_back({.to = slotOf(live.value),
                      .from = placeOf(before, source, kNoRegister),
                      .spilled = sharesSlot ? source : ir::kNoValue});
    if (source == live.value) joins_.noteStore(source, from, frequency);
  }
  appendMoves(moves_, allocatable_, function_[from].code.back(), code);
}

}  // namespace djc::machine
