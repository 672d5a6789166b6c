// Register allocation, in the manner of Traub, Holloway and Smith's "second-chance binpacking": one forward walk gives
// out registers and writes the machine code, so a value may be in different places at different times.
//
// register_file.cpp makes the choices within a block, and joins.cpp those where blocks meet. Afterwards each edge gets
// the moves that reconcile its two ends. That step is called resolution, and it also does away with the phis:
//
//          v0 = read                                   r7 = read
//          jump b1                                     r6 = 0                  (the phi's first operand)
//     b1:  v1 = phi b0: 0, b1: v2                      jump b1
//          v2 = add v1, 1                 =>      b1:  r6 = add r6, r0
//          if-less v2, v0 -> b1 b2                     if-less r6, r7 -> b1 b2
//
// If a loop turns out to have begun with the wrong values in registers, the walk is made once more.
#include "codegen/dism/registers/registers.h"

#include <utility>

#include "codegen/dism/dispatch.h"
#include "codegen/dism/registers/register_file.h"

namespace djc::machine {
namespace {

using ir::Opcode;

// Room for this many more instructions than the IR has saves most blocks from growing.
constexpr std::size_t kUsualMoves = 3;

class Allocator {
 public:
  Allocator(const Context& context, IdVector<ValueId, Definition>& definitions)
      : context_(context),
        function_(context.function),
        joins_(context),
        registers_(context, joins_),
        definitions_(definitions) {}

  Function run() && {
    if (!function_.unoptimised) definitions_.resize(function_.values.size());
    walk();
    if (!function_.unoptimised && joins_.review()) walk();
    return std::move(result_);
  }

 private:
  void walk() {
    result_.blocks.resize(function_.blocks.size());
    result_.order.clear();
    preferConventions();
    for (const BlockId block : context_.flow.order) allocateBlock(block);
    for (const BlockId block : context_.flow.order) {
      result_.order.push_back(block);
      for (std::uint32_t index = 0; index < function_[block].successors.size(); ++index) resolve(block, index);
    }
  }

  bool hasResult(const ir::Instruction& exit) const {
    return !exit.operands.empty() && !function_[exit.operands[0]].is(Opcode::ReturnAddress);
  }

  // A value that is passed or returned is best computed in the register where it must end up.
  void preferConventions() {
    joins_.preferred.assign(context_.webs.count, kNoRegister);
    const auto prefer = [&](ValueId value, std::size_t reg) {
      Register& preference = joins_.preferred[context_.webs.of[value]];
      if (preference == kNoRegister && !function_.isConstant(value)) preference = static_cast<Register>(reg);
    };
    for (const BlockId block : context_.flow.order) {
      for (const ValueId id : function_[block].code) {
        const ir::Instruction& instruction = function_[id];
        if (instruction.is(Opcode::Return) && hasResult(instruction)) {
          prefer(instruction.operands[0], resultRegister(function_.parameterCount));
        }
        if (!instruction.isCall()) continue;
        for (std::size_t index = 0; index < instruction.arguments().size(); ++index) {
          prefer(instruction.operands[index], kFirstArgument + index);
        }
        if (instruction.is(Opcode::Dispatch)) prefer(instruction.operands.back(), kClassNumber);
      }
    }
  }

  void allocateBlock(BlockId id) {
    Block& block = result_.blocks[id];
    block.code.clear();
    block.code.reserve(function_[id].code.size() + kUsualMoves);
    block.successors = function_[id].successors;
    block.frequency = context_.frequencies[id];
    block.chance = context_.frequencies.chance(id, 0);
    block_ = &block;
    registers_.enterBlock(id, id == ir::kEntry ? RegisterState{} : joins_.chooseEntry(id), block.code);
    if (id == ir::kEntry) receiveArguments();
    bool startsStatement = false;  // The debugger stops at the next instruction that is written.
    for (const ValueId value : function_[id].code) {
      const std::size_t first = block.code.size();
      startsStatement |= function_[value].is(Opcode::Statement);
      translate(value);
      if (context_.liveness.livesInMemory(value)) registers_.store(value);
      if (!function_.unoptimised) noteDefinition(value);
      if (startsStatement && block.code.size() > first) {
        block.code[first].role = Role::Statement;
        startsStatement = false;
      }
    }
    joins_.exits[id] = registers_.state();
  }

  void receiveArguments() {
    for (const ValueId id : function_[ir::kEntry].code) {
      if (function_[id].is(Opcode::Parameter)) {
        registers_.define(id, static_cast<Register>(kFirstArgument + function_[id].immediate));
      }
      if (function_[id].is(Opcode::ReturnAddress)) registers_.define(id, kReturnAddress);
    }
  }

  Instruction& emit(Operation operation, Register a = 0, Register b = 0, Register c = 0) {
    const Word immediate = function_[current_].immediate;
    block_->code.push_back(
        {.operation = operation, .a = a, .b = b, .c = c, .immediate = immediate, .source = current_});
    return block_->code.back();
  }

  void emitCheck(Register less, Register greater, HaltCode code) {
    Instruction& check = emit(Operation::Check, less, greater);
    check.immediate = indexOf(code);
    check.reversible = greater == kOne;
  }

  void translate(ValueId id) {
    current_ = id;
    registers_.enterInstruction(id);
    const ir::Instruction& instruction = function_[id];
    switch (instruction.opcode) {
      case Opcode::Phi:
      case Opcode::Parameter:
      case Opcode::ReturnAddress:
      case Opcode::Statement: break;
      case Opcode::Call:
      case Opcode::Dispatch: translateCall(instruction); break;
      case Opcode::Return: translateReturn(instruction); break;
      default: translateSimple(instruction);
    }
  }

  // The calls share one search, or one test for null, which must know where to find the receiver's header.
  bool needsHeaderInPlace(MethodId method) const {
    return context_.memory.dispatchesDirectly(method) || isSearched(context_.module.hierarchy.runsOf(method));
  }

  void translateCall(const ir::Instruction& call) {
    const RegisterSet clobbers = registers_.prepareCall();
    const Register result = resultRegister(call.arguments().size());
    const bool dispatches = call.is(Opcode::Dispatch);
    Instruction& instruction = emit(dispatches ? Operation::Dispatch : Operation::Call, kClassNumber, 0, result);
    instruction.clobbers = clobbers;
    instruction.conventionalReads = argumentRegisters(call.arguments().size());
    if (dispatches && needsHeaderInPlace(call.method())) instruction.conventionalReads |= setOf(kClassNumber);
    registers_.define(current_, result);
  }

  void translateReturn(const ir::Instruction& exit) {
    Instruction& instruction = emit(Operation::Return, registers_.prepareReturn());
    if (hasResult(exit)) instruction.conventionalReads = setOf(resultRegister(function_.parameterCount));
  }

  void noteDefinition(ValueId value) {
    definitions_[value] = {static_cast<std::uint32_t>(block_->code.size()), registers_.state().find(value)};
  }

  void translateSimple(const ir::Instruction& instruction) {
    const auto [left, right] = registers_.useOperands();
    const Register result = instruction.kind != ir::Kind::None ? registers_.define(current_) : kNoRegister;
    switch (instruction.opcode) {
      case Opcode::Add: emit(Operation::Add, result, left, right); break;
      case Opcode::Subtract: emit(Operation::Subtract, result, left, right); break;
      case Opcode::Multiply: emit(Operation::Multiply, result, left, right); break;
      case Opcode::GetVariable: emit(Operation::LoadVariable, result); break;
      case Opcode::SetVariable: emit(Operation::StoreVariable, left); break;
      case Opcode::MethodAddress: emit(Operation::MoveAddress, result); break;
      case Opcode::LoadWord: emit(Operation::Load, result, left); break;
      case Opcode::StoreWord:
        emit(Operation::Store, right, left).role = instruction.claimedWords != 0 ? Role::Allocate : Role::Plain;
        break;
      case Opcode::Read: emit(Operation::Read, result); break;
      case Opcode::Print: emit(Operation::Print, left); break;
      case Opcode::CheckNull: emitCheck(left, kOne, HaltCode::NullDereference); break;
      case Opcode::FreeWords:
        emit(instruction.operands.empty() ? Operation::Move : Operation::Subtract, result, kStack, left);
        break;
      case Opcode::CountDepth:
        emit(Operation::Subtract, result, left, right);
        emitCheck(result, kOne, HaltCode::StackFull);
        break;
      case Opcode::CheckHeap:
        if (instruction.operands.size() == 1) {
          emit(Operation::CheckHeap, left);
        } else {
          emitCheck(right, left, HaltCode::HeapFull);
        }
        break;
      case Opcode::BranchLess:
        // No object has the address 1.
        emit(Operation::BranchLess, left, right).reversible =
            right == kOne && function_[instruction.operands[0]].kind == ir::Kind::Reference;
        break;
      case Opcode::BranchEqual: emit(Operation::BranchEqual, left, right); break;
      case Opcode::Switch: emit(Operation::Switch, left); break;
      case Opcode::Halt: emit(Operation::Halt); break;
      default: emit(Operation::Jump);
    }
  }

  // The moves go at the end of a block with one successor, and otherwise into a new block on the edge.
  void resolve(BlockId from, std::uint32_t index) {
    const BlockId to = function_[from].successors[index];
    if (function_[to].predecessors.size() == 1) return;
    const float frequency = context_.frequencies.ofEdge(from, index);
    moves_.clear();
    registers_.crossEdge(from, to, frequency, moves_);
    if (moves_.empty()) return;
    if (Code& code = result_.blocks[from].code; code.back().is(Operation::Jump)) {
      std::swap(moves_.front().role, code.back().role);  // If the jump began a statement, the moves now do.
      code.insert(code.end() - 1, moves_.begin(), moves_.end());
      return;
    }
    moves_.push_back({.operation = Operation::Jump, .source = function_[from].code.back()});
    const BlockId edge = result_.blocks.add({.code = moves_, .successors = {to}, .frequency = frequency});
    result_.blocks[from].successors[index] = edge;
    result_.order.push_back(edge);
  }

  const Context& context_;
  const ir::Function& function_;
  Joins joins_;
  RegisterFile registers_;
  IdVector<ValueId, Definition>& definitions_;
  Function result_;
  Block* block_ = nullptr;
  ValueId current_ = ir::kNoValue;
  Code moves_;
};

}  // namespace

Function allocateRegisters(const Context& context, IdVector<ValueId, Definition>& definitions) {
  return Allocator(context, definitions).run();
}

}  // namespace djc::machine
