// Tail-call elimination: a call to itself whose result a method returns at once becomes a jump back to its start.
//
//     down:  v0 = parameter 1                   down:  v0 = parameter 1
//            if-equal v0, 0 -> b1 b2                   v1 = free-words
//     b1:    return 7                           loop:  v2 = phi v0, v4
//     b2:    v1 = subtract v0, 1         =>            v3 = phi v1, v5
//            v2 = call down v1                         if-equal v2, 0 -> b1 b2
//            return v2                          b1:    return 7
//                                               b2:    v4 = subtract v2, 1
//                                                      v5 = count-depth v3, 1
//                                                      jump loop
//
// DJ's memory rule gives every call in progress a word, so the loop counts its rounds against the memory that was free
// when it began. The count is only a number in a register, which the stack and the heap know nothing of. So a method
// that also takes real memory, for objects or for other recursive calls, keeps its tail calls. There is one exception,
// which wordsForFirstCall() explains.
#include "codegen/course/layout.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// The red zone and the fixed slots are over 300 words that no call and no object gets. So the memory rule still holds
// if a few words, or a few levels of a recursion, are not counted.
constexpr Word kMostUncountedWords = 64;

using Tails = std::vector<BlockId>;  // The blocks that end in a tail call.

ValueId returnedBy(const ir::Function& function, BlockId tail) { return function.terminator(tail).operands[0]; }

bool endsInTailCall(const ir::Function& function, const ir::Block& block) {
  if (block.code.size() < 2) return false;
  const ValueId call = block.code[block.code.size() - 2];
  const ir::Instruction& last = function[block.code.back()];
  return last.is(Opcode::Return) && last.operands[0] == call && function.callsItself(call);
}

IdVector<BlockId, bool> blocksLeadingTo(const ir::Function& function, Tails pending) {
  IdVector<BlockId, bool> leads(function.blocks.size());
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (leads[block]) continue;
    leads[block] = true;
    pending.insert(pending.end(), function[block].predecessors.begin(), function[block].predecessors.end());
  }
  return leads;
}

// Whether the tail calls are all that takes memory, but for a few words of objects on the way out.
bool onlyTailCallsTakeMemory(const Context& context, const ir::Function& function, const Tails& tails) {
  const ir::Flow flow(function);
  const IdVector<BlockId, bool> isInNewLoop = blocksLeadingTo(function, tails);
  std::size_t calls = 0;
  std::size_t objectWords = 0;
  bool allocatesRepeatedly = false;
  function.forEachValue([&](ValueId id) {
    const ir::Instruction& instruction = function[id];
    if (instruction.isCall() && context.effects.of(function, instruction).claimsMemory) ++calls;
    if (!instruction.is(Opcode::Allocate)) return;
    objectWords += 1 + context.module.symbols.classes[ClassId{instruction.immediate}].objectFieldCount;
    allocatesRepeatedly |= isInNewLoop[instruction.block] || flow.loopOf(instruction.block) != ir::kNoLoop;
  });
  return calls == tails.size() && !allocatesRepeatedly && objectWords <= kMostUncountedWords;
}

// The constant that a call takes off a parameter to make the same argument, or 0 if it does anything else.
Word decrementOf(const ir::Function& function, ValueId call, ValueId parameter) {
  const ir::Instruction& argument = function[function[call].operands[function[parameter].immediate]];
  if (!argument.is(Opcode::Subtract) || argument.operands[0] != parameter) return 0;
  return function.isConstant(argument.operands[1]) ? function[argument.operands[1]].immediate : 0;
}

// Whether only comparisons of the parameter with small constants decide that the block runs.
bool dependsOnlyOn(const ir::Function& function, BlockId block, ValueId parameter) {
  const auto isAllowed = [&](ValueId id) {
    return id == parameter || (function.isConstant(id) && function[id].immediate <= kMostUncountedWords);
  };
  while (function[block].predecessors.size() == 1) {
    block = function[block].predecessors[0];
    const ir::Instruction& test = function.terminator(block);
    if (!test.isBranch() || !std::ranges::all_of(test.operands, isAllowed)) return false;
  }
  return block == ir::kEntry;
}

// In a recursion like f(n - 1) + f(n - 2), n alone decides whether to go on, and every call makes it smaller. So no
// chain of calls is longer than n divided by the smallest decrement. The first call of each level is no tail call, and
// that chain runs before anything else. If its frames take a word for each level of the longest chain, memory runs out
// whenever it should, and the tail calls need no count at all.
//
// Returns the words that the first call must take for that, or nothing if the recursion is not of this form.
std::optional<Word> wordsForFirstCall(const ir::Function& function, const std::vector<ValueId>& calls,
                                      ValueId parameter) {
  if (!dependsOnlyOn(function, function[calls[0]].block, parameter)) return std::nullopt;
  Word smallest = ~0U;
  for (const ValueId call : calls) smallest = std::min(smallest, decrementOf(function, call, parameter));
  if (smallest == 0) return std::nullopt;
  const Word words = 1 + (decrementOf(function, calls[0], parameter) - 1) / smallest;
  if (words > course::kFrameHeaderWords) return std::nullopt;  // More than the course's own frame might take.
  return words;
}

// Applies wordsForFirstCall(), if all that takes memory is the method's direct calls to itself, in the one tail.
bool chargeDepthToFirstCall(const Context& context, ir::Function& function, const Tails& tails) {
  std::vector<ValueId> calls;
  bool isSuitable = tails.size() == 1;
  function.forEachValue([&](ValueId id) {
    const ir::Instruction& instruction = function[id];
    if (function.callsItself(id) && instruction.block == tails[0] && instruction.fewestWords == 1) {
      calls.push_back(id);
    } else if (instruction.is(Opcode::FreeWords) || context.effects.of(function, instruction).claimsMemory) {
      isSuitable = false;
    }
  });
  if (!isSuitable || calls.size() < 2) return false;
  for (const ValueId id : function[ir::kEntry].code) {
    if (!function[id].is(Opcode::Parameter)) continue;
    if (const std::optional<Word> words = wordsForFirstCall(function, calls, id)) {
      function[calls[0]].fewestWords = *words;
      return true;
    }
  }
  return false;
}

// Moves all the code into a new block, the loop's header. Each parameter becomes a phi there, fed at first by a new
// parameter. Returns the header.
BlockId openLoop(ir::Function& function) {
  ir::Code& code = function[ir::kEntry].code;
  const auto isParameter = [&](ValueId id) { return function[id].is(Opcode::Parameter); };
  const std::vector<ValueId> parameters(code.begin(), std::stable_partition(code.begin(), code.end(), isParameter));
  const BlockId header = function.splitBlock(ir::kEntry, 0);
  for (const ValueId id : parameters) {
    const ValueId incoming = function.append(ir::kEntry, function[id]);
    function[id].opcode = Opcode::Phi;
    function[id].operands = {incoming};
  }
  function.appendJump(ir::kEntry, header);
  return header;
}

// Returns a phi for the words that are still free. A loop that was inlined into this one counts on from it.
ValueId addFreeWords(ir::Function& function, BlockId header) {
  const ValueId free = function.prepend(header, {.opcode = Opcode::Phi, .kind = ir::Kind::Number});
  function.forEachValue([&](ValueId id) {
    if (function[id].is(Opcode::FreeWords)) function.replace(id, free);
  });
  const ValueId atFirst =
      function.insertBeforeTerminator(ir::kEntry, {.opcode = Opcode::FreeWords, .kind = ir::Kind::Number});
  function[free].operands = {atFirst};
  return free;
}

// Replaces the call and the return with a jump. `free` is the phi that counts, if there is one.
void closeLoop(ir::Function& function, BlockId tail, BlockId header, std::optional<ValueId> free) {
  const ir::Instruction call = function[returnedBy(function, tail)];
  function[tail].code.truncate(function[tail].code.size() - 2);
  for (const ValueId phi : function.phis(header)) {
    if (function[phi].is(Opcode::Phi) && phi != free) {
      function[phi].operands.add(call.operands[function[phi].immediate]);
    }
  }
  if (free) {
    const ValueId words = function.constant(call.fewestWords);
    const ValueId left = function.append(
        tail,
        {.opcode = Opcode::CountDepth, .kind = ir::Kind::Number, .origin = call.origin, .operands = {*free, words}});
    function[*free].operands.add(left);
  }
  function.appendJump(tail, header, call.origin);
}

}  // namespace

bool loopTailCalls(Context& context, ir::Function& function) {
  Tails tails;
  for (const BlockId block : function.blocks.ids()) {
    if (endsInTailCall(function, function[block])) tails.push_back(block);
  }
  if (tails.empty()) return false;
  const bool counts = onlyTailCallsTakeMemory(context, function, tails);
  if (!counts && !chargeDepthToFirstCall(context, function, tails)) return false;

  context.module.scopes[ScopeId{indexOf(function.method)}].loops = true;
  const BlockId header = openLoop(function);
  std::optional<ValueId> free;
  if (counts) free = addFreeWords(function, header);
  for (const BlockId tail : tails) closeLoop(function, tail == ir::kEntry ? header : tail, header, free);
  return true;
}

}  // namespace djc::opt
