// Machine code: what a function is from register allocation onward.
//
// It is a graph of blocks, like the IR, but its instructions name registers and there are no phis. Most operations are
// one DISM instruction. A few stand for several, until frames/frames.cpp or emission/assemble.cpp expands them.
// docs/conventions.md describes how registers and memory are used.
#pragma once

#include <algorithm>
#include <array>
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

constexpr RegisterSet kAllRegisters = 0xFF;

// The set of one register, or the empty set for kNoRegister.
constexpr RegisterSet setOf(unsigned reg) { return static_cast<RegisterSet>(1U << reg); }

constexpr bool contains(RegisterSet set, unsigned reg) { return (set & setOf(reg)) != 0; }

// kNoRegister if the set is empty.
constexpr Register lowest(RegisterSet set) { return static_cast<Register>(std::countr_zero(set)); }

// The registers of a set, lowest first: `for (const Register reg : Members{set})`. It is its own iterator.
struct Members {
  RegisterSet rest;

  Members begin() const { return *this; }
  static Members end() { return {0}; }
  Register operator*() const { return lowest(rest); }
  void operator++() { rest &= ~setOf(lowest(rest)); }
  bool operator==(const Members&) const = default;
};

constexpr RegisterSet argumentRegisters(std::size_t argumentCount) {
  const std::size_t count = std::min<std::size_t>(argumentCount, kArgumentRegisters);
  return static_cast<RegisterSet>(((1U << count) - 1) << kFirstArgument);
}

// A result comes back where the last argument went in, as it so often becomes that argument of the next call.
constexpr Register resultRegister(std::size_t argumentCount) {
  return static_cast<Register>(std::clamp<std::size_t>(argumentCount, 1, kArgumentRegisters));
}

// `a`, `b` and `c` are registers, and `#` is the immediate.
enum class Operation : std::uint8_t {
  Add,          // a = b + c
  Subtract,     // a = b - c
  Multiply,     // a = b * c
  Move,         // a = #
  MoveAddress,  // a = the address of method #
  Load,         // a = M[b + #]
  Store,        // M[b + #] = a
  Read,         // a = the next number of the input
  Print,        // Prints a.
  Check,        // Halts with code # if a < b.
  Call,         // Calls method #, whose result comes back in c.
  Dispatch,     // Likewise, but calls the version of the method for the object whose header is in a.

  // Only until frames are laid out.
  LoadSlot,       // a = the spill slot of web #
  StoreSlot,      // The spill slot of web # = a
  LoadVariable,   // a = variable #
  StoreVariable,  // Variable # = a
  CheckHeap,      // Halts if the heap's end, a, has met the stack.

  // Terminators, as in the IR. A branch goes to its first successor if the test holds.
  Jump,
  BranchLess,   // a < b
  BranchEqual,  // a == b
  Switch,       // On the class number in a. The IR instruction says which classes each successor is for.
  Return,       // Jumps to the address in a.
  Halt,         // With code #.
};

// Which of an operation's register fields it reads and writes.
struct Fields {
  bool writesA = false;
  bool readsA = false;
  bool readsB = false;
  bool readsC = false;
};

constexpr Fields findFields(Operation operation) {
  switch (operation) {
    case Operation::Add:
    case Operation::Subtract:
    case Operation::Multiply: return {.writesA = true, .readsB = true, .readsC = true};
    case Operation::Load: return {.writesA = true, .readsB = true};
    case Operation::Move:
    case Operation::MoveAddress:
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

// Nearly every pass asks this of every instruction, and a table spares it a branch that is hard to predict.
inline Fields fieldsOf(Operation operation) {
  static constexpr auto kTable = [] {
    std::array<Fields, indexOf(Operation::Halt) + 1> table{};
    for (std::size_t index = 0; index < table.size(); ++index) table[index] = findFields(static_cast<Operation>(index));
    return table;
  }();
  return kTable[indexOf(operation)];
}

struct Instruction {
  Operation operation = Operation::Jump;
  Register a = 0;
  Register b = 0;
  Register c = 0;
  // DISM has no "not less", but swapping this test's operands gives its opposite. That holds for `p < 1`, the test for
  // null, as no object has the address 1. It is near enough for a count of depth, which then runs out one word early.
  bool reversible = false;
  Role role = Role::Plain;  // For the debugger.
  // What a call or a return reads by convention: the arguments, or the result. No pass may rename these.
  RegisterSet conventionalReads = 0;
  RegisterSet clobbers = 0;   // What a call may overwrite.
  RegisterSet liveAfter = 0;  // As findLiveRegisters() last left it.
  Word immediate = 0;
  Word frameDepth = 0;  // How far the function has moved the stack pointer at a call.
  // The value that a StoreSlot spills. It has none if it gives a phi its value.
  ValueId spilled = ir::kNoValue;
  ValueId source = ir::kNoValue;  // The IR instruction that it is part of.

  bool is(Operation other) const { return operation == other; }
  bool isCopy() const { return is(Operation::Multiply) && c == kOne; }
  bool isCall() const { return is(Operation::Call) || is(Operation::Dispatch); }
  bool isBranch() const { return is(Operation::BranchLess) || is(Operation::BranchEqual); }
  // Whether it does nothing but write its register.
  bool isPure() const { return fieldsOf(operation).writesA && !is(Operation::Read); }

  RegisterSet writes() const { return fieldsOf(operation).writesA ? setOf(a) : clobbers; }
  RegisterSet reads() const {
    const Fields fields = fieldsOf(operation);
    return conventionalReads | (fields.readsA ? setOf(a) : 0) | (fields.readsB ? setOf(b) : 0) |
           (fields.readsC ? setOf(c) : 0);
  }

  // Replaces each register that it reads through a field with `rename(register)`.
  template <typename Rename>
  void renameReads(Rename rename) {
    const Fields fields = fieldsOf(operation);
    if (fields.readsA) a = rename(a);
    if (fields.readsB) b = rename(b);
    if (fields.readsC) c = rename(c);
  }
};

using Code = std::vector<Instruction>;

struct Block {
  Code code;  // It ends in a terminator.
  ir::SmallVector<BlockId> successors;
  float frequency = 0;  // A guess at how often it runs in one call of its function.
  float chance = 1;     // That it goes on to its first successor.
};

struct Function {
  IdVector<BlockId, Block> blocks;  // Those of the IR keep their ids.
  std::vector<BlockId> order;       // The blocks that are in use, the entry first.
  Word frameSize = 0;               // Of an unoptimised function.
};

// The offset from kOne of a fixed address.
constexpr Word fromOne(Word address) { return address - 1; }

inline Instruction copyOf(Register to, Register from, ValueId source) {
  return {.operation = Operation::Multiply, .a = to, .b = from, .c = kOne, .source = source};
}

// Puts any 32-bit number into a register, though `mov` takes only 31 bits.
inline void appendConstant(Code& code, Register to, Word number, ValueId source) {
  const bool fits = number <= dism::kLargestImmediate;
  code.push_back({.operation = Operation::Move, .a = to, .immediate = fits ? number : number / 2, .source = source});
  if (fits) return;
  code.push_back({.operation = Operation::Add, .a = to, .b = to, .c = to, .source = source});
  if (number % 2 != 0) code.push_back({.operation = Operation::Add, .a = to, .b = to, .c = kOne, .source = source});
}

}  // namespace djc::machine
