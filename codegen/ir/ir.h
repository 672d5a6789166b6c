// The intermediate representation: each method is a graph of blocks of instructions, in static single assignment form.
//
// An instruction and the value that it yields share one id. Constants belong to no block. A block holds its phis, then
// other instructions, then one terminator. The rules that every pass keeps are those that verifier.cpp checks.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "codegen/debug_info.h"
#include "codegen/fallbacks.h"
#include "codegen/ir/hierarchy.h"
#include "codegen/ir/small_vector.h"

namespace djc::ir {

using dism::Word;

enum class ValueId : std::uint32_t {};  // Indexes Function::values.
enum class BlockId : std::uint32_t {};  // Indexes Function::blocks.

constexpr ValueId kNoValue{~0U};
constexpr BlockId kNoBlock{~0U};
constexpr BlockId kEntry{0};

// Operands are in parentheses, and `#` is Instruction::immediate.
enum class Opcode : std::uint8_t {
  Constant,   // #: that number. As a reference, null or the address of a static object.
  Parameter,  // #: that argument, counting the receiver.
  Phi,        // (one for each predecessor): the one for the edge taken.
  Copy,       // (value): what a replaced instruction turns into, until tidy() removes it.

  Add,       // (left, right): wraps.
  Subtract,  // (left, right): stops at zero.
  Multiply,  // (left, right): wraps.

  GetVariable,  // #variable. Variables are frame slots at -O0; otherwise buildSsa() removes them.
  SetVariable,  // #variable (value)

  Allocate,    // #class: a new object. Stores follow that zero it, unless it has over kMostZeroingStores fields.
  ClassOf,     // #declared class (object): the pre-order number of its real class, or 0 for null.
  Load,        // #field (object): the object is not null, except that a static field's is.
  Store,       // #field (object, value)
  CheckNull,   // (object): stops the program if it is null.
  FreeWords,   // How many words of memory lie between the heap and the stack.
  CountDepth,  // (free, words): free - words, or stops the program as out of stack if that leaves nothing.

  Call,       // #method (arguments)
  Dispatch,   // #method (arguments, class number): calls that class's version of the method.
  Read,       // The next number of the input.
  Print,      // (number)
  Statement,  // At -O0, marks where the debugger's `step` stops.

  // Only after instruction selection.
  ReturnAddress,  // Where the caller goes on.
  MethodAddress,  // #method: where its code begins.
  LoadWord,       // #offset (address)
  StoreWord,      // #offset (address, value)
  CheckHeap,      // (end of the heap, [limit]): stops the program if it is past the limit, or else the stack.

  // Terminators. A branch goes to its first successor if the test holds.
  Jump,
  BranchLess,   // (left, right)
  BranchEqual,  // (left, right)
  Switch,       // #method (class number): successor n is for run `firstRun + n` of Hierarchy::runsOf(method).
  Return,       // ([value]), and after selection the return address as well.
  Halt,         // #code
};

struct OpcodeInfo {
  std::string_view name;
  bool hasEffect = false;  // It must run even if nothing uses its value.
};

constexpr auto kOpcodes = std::to_array<OpcodeInfo>({
    {.name = "constant"},
    {.name = "parameter"},
    {.name = "phi"},
    {.name = "copy"},
    {.name = "add"},
    {.name = "subtract"},
    {.name = "multiply"},
    {.name = "get"},
    {.name = "set", .hasEffect = true},
    {.name = "allocate", .hasEffect = true},
    {.name = "class-of"},
    {.name = "load"},
    {.name = "store", .hasEffect = true},
    {.name = "check-null", .hasEffect = true},
    {.name = "free-words"},
    {.name = "count-depth", .hasEffect = true},
    {.name = "call", .hasEffect = true},
    {.name = "dispatch", .hasEffect = true},
    {.name = "read", .hasEffect = true},
    {.name = "print", .hasEffect = true},
    {.name = "statement", .hasEffect = true},
    {.name = "return-address"},
    {.name = "method-address"},
    {.name = "load-word"},
    {.name = "store-word", .hasEffect = true},
    {.name = "check-heap", .hasEffect = true},
    {.name = "jump", .hasEffect = true},
    {.name = "if-less", .hasEffect = true},
    {.name = "if-equal", .hasEffect = true},
    {.name = "switch", .hasEffect = true},
    {.name = "return", .hasEffect = true},
    {.name = "halt", .hasEffect = true},
});
static_assert(kOpcodes.size() == static_cast<std::size_t>(Opcode::Halt) + 1);

constexpr const OpcodeInfo& infoOf(Opcode opcode) { return kOpcodes[static_cast<std::size_t>(opcode)]; }

// A call takes about this many DISM instructions: its arguments, the return address, the jump and the result.
constexpr std::uint32_t kSizeOfCall = 5;
constexpr std::uint32_t kTrackedArguments = 8;  // The bits of Instruction::nonNullArguments.
// No call's Instruction::fewestWords is above this, so that a frame fits in the red zone with room for its values.
constexpr Word kMostFewestWords = 64;

enum class Kind : std::uint8_t { None, Number, Reference };

// What a pass knows of how often a branch goes to its first successor, where the graph no longer shows it.
enum class Likelihood : std::uint8_t {
  Unknown,
  Rare,      // As rare as a failed check.
  Unlikely,  // As the exit of a loop.
  Likely,    // As staying in a loop.
};

using Operands = SmallVector<ValueId>;

struct Instruction {
  Opcode opcode = Opcode::Constant;
  Kind kind = Kind::None;
  bool nonNull : 1 = false;                     // The value is never null, wherever it is used.
  bool nonNullLater : 1 = false;                // A loop's phi that is not null after the first round. Only a hint.
  bool checksNull : 1 = false;                  // A Switch whose table has an entry for null.
  bool zeroes : 1 = false;                      // A Store that clears a field of a new object.
  Likelihood likelihood = Likelihood::Unknown;  // For a branch.
  std::uint8_t nonNullArguments = 0;            // For a call, bit n is set if argument n is known not to be null.
  Word immediate = 0;
  // For a call: the words of stack that the course's layout would hold for this method while the call runs, and for
  // those that it was inlined into. Our frame may not be larger.
  Word courseWords = 0;
  // For a call: the fewest words that our frame may have if the call is recursive. It is one for this method and one
  // for each that it was inlined into, since the memory rule gives every call in progress a word.
  Word fewestWords = 0;
  Word firstRun = 0;      // For a Switch: which of Hierarchy::runsOf(method) its first successor is for.
  Word claimedWords = 0;  // For the StoreWord that moves the heap pointer: the size of the new object.
  BlockId block = kNoBlock;
  Origin origin;
  Operands operands;

  bool is(Opcode other) const { return opcode == other; }
  bool isCall() const { return is(Opcode::Call) || is(Opcode::Dispatch); }
  bool isBranch() const { return is(Opcode::BranchLess) || is(Opcode::BranchEqual); }
  bool isArithmetic() const { return is(Opcode::Add) || is(Opcode::Subtract) || is(Opcode::Multiply); }
  bool isTerminator() const { return opcode >= Opcode::Jump; }
  bool accessesField() const { return is(Opcode::Load) || is(Opcode::Store); }
  MethodId method() const { return MethodId{immediate}; }
  FieldId field() const { return FieldId{immediate}; }
  std::span<const ValueId> arguments() const {
    return {operands.begin(), operands.size() - (is(Opcode::Dispatch) ? 1U : 0U)};
  }
};

using Code = SmallVector<ValueId, 7>;

struct Block {
  Code code;
  SmallVector<BlockId> predecessors;
  SmallVector<BlockId> successors;  // No block appears twice.
};

struct Function {
  MethodId method{};
  bool isMain = false;
  // An unoptimised function is compiled as at -O0, and keeps its variables in its frame.
  bool unoptimised = false;
  std::uint32_t parameterCount = 0;
  std::uint32_t variableCount = 0;
  std::uint32_t inliningDepth = 0;  // The longest chain of calls that has been inlined into it.
  IdVector<ValueId, Instruction> values;
  IdVector<BlockId, Block> blocks;  // A deleted block has no code.
  std::unordered_map<std::uint64_t, ValueId> constants;

  Instruction& operator[](ValueId id) { return values[id]; }
  const Instruction& operator[](ValueId id) const { return values[id]; }
  Block& operator[](BlockId id) { return blocks[id]; }
  const Block& operator[](BlockId id) const { return blocks[id]; }

  bool exists() const { return !blocks.empty(); }
  Instruction& terminator(BlockId block) { return values[blocks[block].code.back()]; }
  const Instruction& terminator(BlockId block) const { return values[blocks[block].code.back()]; }
  std::span<const ValueId> phis(BlockId block) const;
  // About as many as the DISM instructions that it needs.
  std::uint32_t size(BlockId block) const;
  std::uint32_t size() const;

  bool callsItself(ValueId id) const { return values[id].is(Opcode::Call) && values[id].method() == method; }

  ValueId constant(Word number, Kind kind = Kind::Number);
  bool isConstant(ValueId id) const { return values[id].is(Opcode::Constant); }
  bool isConstant(ValueId id, Word number) const { return isConstant(id) && values[id].immediate == number; }

  // The value that `id` stands for, looking through copies.
  ValueId resolve(ValueId id) const {
    while (values[id].is(Opcode::Copy)) id = values[id].operands[0];
    return id;
  }

  // These may move the instructions and blocks, so hold ids across them and not references.
  BlockId addBlock() { return blocks.add({}); }
  ValueId create(BlockId block, Instruction instruction);  // For the caller to place in the block.
  ValueId append(BlockId block, Instruction instruction);
  ValueId prepend(BlockId block, Instruction instruction);  // After the phis.
  ValueId insertBeforeTerminator(BlockId block, Instruction instruction);
  void appendJump(BlockId from, BlockId to, Origin origin = {});
  BlockId splitEdge(BlockId from, BlockId to);
  // Moves the code from `index` on, and the outgoing edges, to a new block.
  BlockId splitBlock(BlockId block, std::uint32_t index);

  // Appends the code of `from`, starting at `index`, to `to`, which takes over its outgoing edges.
  void moveCode(BlockId from, std::uint32_t index, BlockId to);
  void replace(ValueId id, ValueId replacement);
  void remove(ValueId id) { replace(id, constant(0)); }
  // The caller gives the phis of `to` their new operand.
  void addEdge(BlockId from, BlockId to);
  // Gives `to` the predecessor `from`, with the phi operands of its predecessor `like`.
  void addPredecessorLike(BlockId to, BlockId from, BlockId like);
  void removePredecessor(BlockId to, BlockId from);
  void removeSuccessors(BlockId block);
  // Turns the block's terminator into a jump to one of its successors.
  void keepOnlySuccessor(BlockId block, BlockId kept);

  // Calls `visit(id)` for each instruction in a block. It may add values, but not change the blocks.
  template <typename Visitor>
  void forEachValue(Visitor visit) const {
    for (const Block& block : blocks) {
      for (const ValueId id : block.code) visit(id);
    }
  }
};

inline std::span<const ValueId> Function::phis(BlockId block) const {
  const Code& code = blocks[block].code;
  std::uint32_t count = 0;
  // A phi that was just replaced is a copy among the phis.
  for (std::uint32_t index = 0; index < code.size(); ++index) {
    const Instruction& instruction = values[code[index]];
    if (instruction.is(Opcode::Phi)) {
      count = index + 1;
    } else if (!instruction.is(Opcode::Copy)) {
      break;
    }
  }
  return {code.begin(), count};
}

// An object whose `new` runs at most once, so that its address is known at compile time.
struct StaticObject {
  Word address;
  ClassId classId;
};

struct Module {
  Module(const CheckedProgram& checked, Fallbacks fallbacksSoFar);

  const SymbolTables& symbols;
  Hierarchy hierarchy;
  Fallbacks fallbacks;                     // Why each unoptimised function is so, for the printer to say.
  IdVector<MethodId, Function> functions;  // A method that is never called has a function that does not exist().
  IdVector<ScopeId, Scope> scopes;
  std::vector<StaticObject> staticObjects;  // In order of address.
  Word heapStart;                           // After the static fields and objects.

  // The source has a chain of calls so long that it matters to the memory rule even without a recursion. Then every
  // call takes its Instruction::fewestWords of stack.
  bool callsGoDeep = false;

  const StaticObject* staticObjectAt(Word address) const;
  // Whether a load or store is of a static field, or of a field of a static object.
  bool hasFixedAddress(const Function& function, const Instruction& access) const;
};

inline Kind kindOf(Type type) { return type.isReference() ? Kind::Reference : Kind::Number; }

// `this` is variable 0, and the method's own variables follow.
inline Kind kindOfVariable(const MethodInfo& method, Word variable) {
  return variable == 0 ? Kind::Reference : kindOf(method.variables[VariableId{variable - 1}].type);
}

}  // namespace djc::ir
