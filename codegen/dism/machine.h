// A function after register allocation: DISM instructions in blocks, with a few that stand for more until frames.cpp
// and assemble.cpp expand them. docs/conventions.md describes the use of registers and memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "codegen/ir/ir.h"

namespace djc::machine {

using dism::Word;
using ir::BlockId;
using ir::ValueId;

using Register = std::uint8_t;
using RegisterSet = std::uint8_t;  // Bit n stands for register n.

// DISM has no immediate operands and no copy. One register that always holds 1 gives a copy (multiply by it), a test
// for null or zero (less than it), a step for counters, and a base for every fixed address.
constexpr Register kOne = 0;
constexpr Register kFirstArgument = 1;
constexpr std::uint32_t kArgumentRegisters = 4;
constexpr Register kClassNumber = 5;  // Of a dispatch's receiver.
constexpr Register kReturnAddress = 6;
constexpr Register kStack = layout::kStackRegister;
constexpr Register kNoRegister = dism::kRegisterCount;

constexpr RegisterSet setOf(unsigned reg) { return static_cast<RegisterSet>(1U << reg); }

// kNoRegister if the set is empty.
constexpr Register lowest(RegisterSet set) { return static_cast<Register>(std::countr_zero(set)); }

constexpr RegisterSet argumentRegisters(std::size_t argumentCount) {
  return static_cast<RegisterSet>((setOf(std::min<std::size_t>(argumentCount, kArgumentRegisters)) - 1)
                                  << kFirstArgument);
}

// A result comes back where the last argument went in, as it so often becomes that argument of the next call.
constexpr Register resultRegister(std::size_t argumentCount) {
  return static_cast<Register>(std::clamp<std::size_t>(argumentCount, 1, kArgumentRegisters));
}

// `a`, `b` and `c` are registers, and `#` is the immediate.
enum class Operation : std::uint8_t {
  Add,       // a = b + c
  Subtract,  // a = b - c
  Multiply,  // a = b * c
  Move,      // a = #
  Load,      // a = M[b + #]
  Store,     // M[b + #] = a
  Read,      // a
  Print,     // a
  Check,     // Halts with code # if a < b.
  Call,      // #method. The result is in c, and `extra` is the set of registers that are lost.
  Dispatch,  // Likewise, on the class number in a.

  // Until frames are laid out.
  LoadSlot,       // a = the slot of web #
  StoreSlot,      // The slot of web # = a. If that only saves a value of the web, `extra` is the value.
  LoadVariable,   // a = variable #
  StoreVariable,  // Variable # = a
  CheckHeap,      // Halts if the heap's end, a, has met the stack.

  // Terminators, as in the IR.
  Jump,
  BranchLess,   // a < b
  BranchEqual,  // a == b
  Switch,       // On a; # and `extra` are as in the IR.
  Return,       // To a. The result is in b.
  Halt,         // #code
};

// Which of an operation's registers it reads and writes.
struct Fields {
  bool writesA = false;
  bool readsA = false;
  bool readsB = false;
  bool readsC = false;
};

constexpr Fields fieldsOf(Operation operation) {
  switch (operation) {
    case Operation::Add:
    case Operation::Subtract:
    case Operation::Multiply: return {.writesA = true, .readsB = true, .readsC = true};
    case Operation::Load: return {.writesA = true, .readsB = true};
    case Operation::Move:
    case Operation::Read:
    case Operation::LoadSlot:
    case Operation::LoadVariable: return {.writesA = true};
    case Operation::Store:
    case Operation::Check:
    case Operation::BranchLess:
    case Operation::BranchEqual: return {.readsA = true, .readsB = true};
    case Operation::Call:
    case Operation::Jump:
    case Operation::Halt: return {};
    default: return {.readsA = true};
  }
}

struct Instruction {
  Operation operation = Operation::Jump;
  Register a = 0;
  Register b = 0;
  Register c = 0;
  // A test of `a < 1` whose operand need not be told apart from 1, so that `1 < a` is its opposite.
  bool reversible = false;
  Role role = Role::Plain;
  RegisterSet liveAfter = 0;  // Only while recolouring.
  Word immediate = 0;
  // As each operation above says. A call's becomes its frame's depth once frames are laid out, and a Store with the
  // role Allocate has the object's size.
  Word extra = 0;
  ValueId source = ir::kNoValue;  // The IR instruction that it is part of.

  bool is(Operation other) const { return operation == other; }
  bool isCopy() const { return is(Operation::Multiply) && c == kOne; }
  bool isCall() const { return is(Operation::Call) || is(Operation::Dispatch); }
  bool isBranch() const { return is(Operation::BranchLess) || is(Operation::BranchEqual); }
};

using Code = std::vector<Instruction>;

struct Block {
  Code code;
  ir::SmallVector<BlockId> successors;
  float frequency = 0;
  float chance = 1;  // That it goes on to its first successor.
};

struct Function {
  IdVector<BlockId, Block> blocks;  // Those of the IR keep their ids.
  std::vector<BlockId> order;
  Word frameSize = 0;  // Of a plain function.
};

// The offset from kOne of a fixed address.
constexpr Word fromOne(Word address) { return address - 1; }

// Puts any 32-bit number into a register, though `mov` takes only 31 bits.
inline void appendConstant(Code& code, Register to, Word number, ValueId source) {
  const bool fits = number <= dism::kLargestImmediate;
  code.push_back({.operation = Operation::Move, .a = to, .immediate = fits ? number : number / 2, .source = source});
  if (fits) return;
  code.push_back({.operation = Operation::Add, .a = to, .b = to, .c = to, .source = source});
  if (number % 2 != 0) code.push_back({.operation = Operation::Add, .a = to, .b = to, .c = kOne, .source = source});
}

}  // namespace djc::machine
