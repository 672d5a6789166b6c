// Assembly: writes each machine instruction as DISM, and notes where in the source it came from.
//
// The program is laid out as start-up, `main`, the other methods in source order, dispatch tables and halts. A jump to
// the block that comes next is left out, and the operations that stand for several instructions are expanded:
//
//     r1 = call List.sum(r1)                        mov 6 #Back1
//                                                   beq 0 0 #ListSum
//     halt 88 if-less r1, r0        =>      #Back1: blt 1 0 #NullDereference
#include "codegen/dism/emission/assemble.h"

#include <cctype>
#include <map>

#include "codegen/dism/dispatch.h"
#include "codegen/dism/emission/writer.h"

namespace djc::machine {
namespace {

using dism::Opcode;

std::string_view nameOf(HaltCode code) {
  switch (code) {
    case HaltCode::HeapFull: return "HeapFull";
    case HaltCode::StackFull: return "StackFull";
    case HaltCode::NullDereference: return "NullDereference";
    default: return "AssertFailed";
  }
}

class Assembler {
 public:
  Assembler(const ir::Module& module, const MemoryMap& memory, const IdVector<MethodId, Function>& functions,
            bool branchOnGreater)
      : module_(module),
        memory_(memory),
        functions_(functions),
        branchOnGreater_(branchOnGreater),
        entries_(functions.size()) {}

  CompiledProgram run(bool startsStack) && {
    const MethodId main = module_.symbols.main();
    std::size_t size = 0;
    for (const MethodId method : functions_.ids()) {
      if (!functions_[method].order.empty()) entries_[method] = writer_.namedLabel(labelFor(method));
      for (const BlockId block : functions_[method].order) size += functions_[method].blocks[block].code.size();
    }
    writer_.reserve(size + size / 4);  // Calls, tables and jumps add about a quarter.
    writeStartUp(startsStack);
    writeFunction(main);
    for (const MethodId method : functions_.ids()) {
      if (method != main && !functions_[method].order.empty()) writeFunction(method);
    }
    writeTablesAndHalts();
    CompiledProgram compiled = std::move(writer_).finish();
    compiled.debug.methods = std::move(methods_);
    compiled.debug.stackStart = kStackStart;
    return compiled;
  }

 private:
  // `Stack.push` is StackPush.
  std::string labelFor(MethodId method) const {
    const MethodInfo& info = module_.symbols.methods[method];
    std::string name = info.name.substr(0, Writer::kLongestName);
    if (!info.owner) return name;
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return module_.symbols.classes[*info.owner].name.substr(0, Writer::kLongestName) + name;
  }

  LabelId haltLabel(HaltCode code) {
    if (!halts_.contains(code)) halts_[code] = writer_.namedLabel(nameOf(code));
    return halts_[code];
  }

  LabelId tableLabel(MethodId method) {
    const MethodId family = module_.hierarchy.familyOf(method);
    if (!tables_.contains(family)) tables_[family] = writer_.namedLabel(labelFor(family) + "Table");
    return tables_[family];
  }

  void write(Opcode opcode, Word first, Word second = 0, Word third = 0) {
    writer_.write(opcode, {first, second, third}, info_);
  }
  InstructionInfo infoAs(Role role) const { return {info_.origin, role, info_.words}; }
  void jump(LabelId to, Role role = Role::Plain) { writer_.write(Opcode::Beq, kOne, kOne, to, infoAs(role)); }

  void branchIfLess(Register less, Register greater, LabelId to, Role role) {
    if (branchOnGreater_) std::swap(less, greater);
    writer_.write(branchOnGreater_ ? Opcode::Bgt : Opcode::Blt, less, greater, to, infoAs(role));
  }

  void storeAtStart(Word address, Word number) {
    write(Opcode::Mov, kFirstArgument, number);
    write(Opcode::Str, kOne, fromOne(address), kFirstArgument);
  }

  void storeHeaderAtStart(Word address, ClassId classId) {
    if (!memory_.holdsAddress(classId)) return storeAtStart(address, module_.symbols.classes[classId].preorder);
    if (const std::optional<MethodId> method = memory_.methodInHeader(classId)) {
      writer_.write(Opcode::Mov, kFirstArgument, 0, entries_[*method], info_);
      write(Opcode::Str, kOne, fromOne(address), kFirstArgument);
    }
  }

  void describeAsNoSource() { info_ = {.origin = {.scope = ScopeId{indexOf(module_.symbols.main())}}}; }

  void writeStartUp(bool startsStack) {
    describeAsNoSource();
    // A dispatch on null reads the header at address 0, which is 0, and so jumps here. At the start of a run, register
    // 0 is not yet 1, and the branch is not taken.
    if (memory_.anyHoldsAddress()) branchIfLess(kClassNumber, kOne, haltLabel(HaltCode::NullDereference), Role::Plain);
    write(Opcode::Mov, kOne, 1);
    if (module_.heapStart > kStackStart) jump(haltLabel(HaltCode::HeapFull));
    if (memory_.hasHeap || memory_.hasStack) storeAtStart(layout::kHeapPointerAddress, module_.heapStart);
    for (const auto& [address, classId] : module_.staticObjects) {
      if (memory_.hasHeader(classId)) storeHeaderAtStart(address, classId);
    }
    if (startsStack) write(Opcode::Mov, kStack, kStackStart);
  }

  void writeFunction(MethodId method) {
    const Function& function = functions_[method];
    source_ = &module_.functions[method];
    methods_.push_back({.method = method,
                        .entry = writer_.here(),
                        .size = function.frameSize,
                        .resultRegister = resultRegister(source_->parameterCount)});
    blockLabels_.resize(function.blocks.size());
    for (const BlockId block : function.order) blockLabels_[block] = writer_.newLabel();
    writer_.place(entries_[method]);
    for (std::size_t index = 0; index < function.order.size(); ++index) {
      writer_.place(blockLabels_[function.order[index]]);
      writeBlock(function.blocks[function.order[index]],
                 index + 1 < function.order.size() ? function.order[index + 1] : ir::kNoBlock);
    }
    methods_.back().end = writer_.here();
  }

  void describe(const Instruction& instruction) {
    const ir::Instruction& source = (*source_)[instruction.source];
    const Word words = instruction.role == Role::Allocate ? source.claimedWords : instruction.frameDepth;
    info_ = {.origin = source.origin, .role = instruction.role, .words = words};
    if (info_.origin.span.empty()) info_.origin.scope = ScopeId{indexOf(source_->method)};
    if (instruction.role == Role::Statement && methods_.back().bodyStart == 0) {
      methods_.back().bodyStart = writer_.here();
    }
  }

  void writeBlock(const Block& block, BlockId next) {
    const Instruction& last = block.code.back();
    for (const Instruction& instruction : std::span(block.code).first(block.code.size() - 1)) {
      describe(instruction);
      const bool isBeforeJump = &instruction + 1 == &last && last.is(Operation::Jump) && block.successors[0] != next;
      if (isBeforeJump && instruction.reversible) {
        // Passing the check is the jump.
        branchIfLess(instruction.b, instruction.a, blockLabels_[block.successors[0]], Role::Plain);
        return jump(haltLabel(static_cast<HaltCode>(instruction.immediate)), Role::Check);
      }
      writeInstruction(instruction);
    }
    describe(last);
    writeTerminator(block, next);
  }

  void writeInstruction(const Instruction& instruction) {
    const Register a = instruction.a;
    const Register b = instruction.b;
    const Register c = instruction.c;
    const Word immediate = instruction.immediate;
    switch (instruction.operation) {
      case Operation::Add: return write(Opcode::Add, a, b, c);
      case Operation::Subtract: return write(Opcode::Sub, a, b, c);
      case Operation::Multiply: return write(Opcode::Mul, a, b, c);
      case Operation::Move: return write(Opcode::Mov, a, immediate);
      case Operation::MoveAddress: return writer_.write(Opcode::Mov, a, 0, entries_[MethodId{immediate}], info_);
      case Operation::Load: return write(Opcode::Lod, a, b, immediate);
      case Operation::Store: return write(Opcode::Str, b, immediate, a);
      case Operation::Read: return write(Opcode::Rdn, a);
      case Operation::Print: return write(Opcode::Ptn, a);
      case Operation::Check: return branchIfLess(a, b, haltLabel(static_cast<HaltCode>(immediate)), Role::Check);
      default: return writeCall(instruction);
    }
  }

  void writeCall(const Instruction& call) {
    const MethodId method{call.immediate};
    const std::span<const ir::Run> runs = module_.hierarchy.runsOf(method);
    const LabelId back = writer_.newLabel(/*isReturnPoint=*/true);
    writer_.write(Opcode::Mov, kReturnAddress, 0, back, info_);
    if (call.is(Operation::Call)) {
      jump(entries_[method], Role::Call);
    } else if (memory_.dispatchesDirectly(method)) {
      writer_.write(Opcode::Jmp, {call.a, 0, 0}, infoAs(Role::Call));
    } else if (isSearched(runs)) {
      jump(tableLabel(method), Role::Call);
    } else {
      writer_.writeTableJump(call.a, tableLabel(method), firstEntryOf(runs), infoAs(Role::Call));
    }
    writer_.place(back);
  }

  void writeTerminator(const Block& block, BlockId next) {
    const Instruction& last = block.code.back();
    switch (last.operation) {
      case Operation::Return: return writer_.write(Opcode::Jmp, {last.a, 0, 0}, infoAs(Role::Return));
      case Operation::Switch: return writeSwitch(block, next);
      case Operation::Halt:
        if (last.immediate != indexOf(HaltCode::Done)) {
          return jump(haltLabel(static_cast<HaltCode>(last.immediate)), Role::Check);
        }
        return halt(HaltCode::Done);
      case Operation::BranchLess: branchIfLess(last.a, last.b, blockLabels_[block.successors[0]], info_.role); break;
      case Operation::BranchEqual:
        writer_.write(Opcode::Beq, last.a, last.b, blockLabels_[block.successors[0]], info_);
        break;
      default: break;
    }
    if (block.successors.back() != next) {
      jump(blockLabels_[block.successors.back()], last.isBranch() ? Role::Plain : info_.role);
    }
  }

  // A jump table, in line. Its last entry is left out if it would only jump to the block that follows.
  void writeSwitch(const Block& block, BlockId next) {
    const Instruction& last = block.code.back();
    const auto runs = runsOfSwitch(module_, (*source_)[last.source], block.successors.size());
    const LabelId table = writer_.newLabel();
    Word number = (*source_)[last.source].checksNull ? 0 : runs.front().classes.low;
    writer_.writeTableJump(last.a, table, number, info_);
    writer_.place(table);
    for (; number < runs.front().classes.low; ++number) jump(haltLabel(HaltCode::NullDereference), Role::Check);
    for (std::size_t index = 0; index < runs.size(); ++index) {
      const bool fallsThrough = index + 1 == runs.size() && block.successors[index] == next;
      for (; number + (fallsThrough ? 1 : 0) <= runs[index].classes.high; ++number) {
        jump(blockLabels_[block.successors[index]]);
      }
    }
  }

  void halt(HaltCode code) {
    write(Opcode::Mov, kFirstArgument, indexOf(code));
    writer_.write(Opcode::Hlt, {kFirstArgument, 0, 0}, infoAs(Role::Plain));
  }

  // A table has an entry for each class number. Those of classes that have no objects are never reached.
  void writeTable(std::span<const ir::Run> runs) {
    Word number = firstEntryOf(runs);
    for (; number < runs.front().classes.low; ++number) jump(haltLabel(HaltCode::NullDereference));
    for (const ir::Run& run : runs) {
      for (; number <= run.classes.high; ++number) jump(entries_[run.target]);
    }
  }

  // A search needs a register for the numbers that it compares with. All may be taken, so it borrows the return
  // address's.
  void writeSearch(std::span<const ir::Run> runs) {
    write(Opcode::Str, kOne, fromOne(kScratchAddress), kReturnAddress);
    writeBisection(runs);
  }

  void writeBisection(std::span<const ir::Run> runs) {
    if (runs.size() == 1) {
      write(Opcode::Lod, kReturnAddress, kOne, fromOne(kScratchAddress));
      return jump(entries_[runs.front().target]);
    }
    const std::size_t half = runs.size() / 2;
    const LabelId lowerHalf = writer_.newLabel();
    write(Opcode::Mov, kReturnAddress, runs[half].classes.low);
    branchIfLess(kClassNumber, kReturnAddress, lowerHalf, Role::Plain);
    writeBisection(runs.subspan(half));
    writer_.place(lowerHalf);
    writeBisection(runs.first(half));
  }

  void writeTablesAndHalts() {
    describeAsNoSource();
    for (const auto& [family, label] : tables_) {
      const std::span<const ir::Run> runs = module_.hierarchy.runsOf(family);
      writer_.place(label);
      if (isSearched(runs)) {
        writeSearch(runs);
      } else {
        writeTable(runs);
      }
    }
    for (const auto& [code, label] : halts_) {
      writer_.place(label);
      halt(code);
    }
  }

  const ir::Module& module_;
  const MemoryMap& memory_;
  const IdVector<MethodId, Function>& functions_;
  bool branchOnGreater_;
  Writer writer_;
  IdVector<MethodId, LabelId> entries_;
  std::map<MethodId, LabelId> tables_;
  std::map<HaltCode, LabelId> halts_;
  std::vector<MethodCode> methods_;

  const ir::Function* source_ = nullptr;
  IdVector<BlockId, LabelId> blockLabels_;
  InstructionInfo info_;  // For the instructions that are written next.
};

}  // namespace

CompiledProgram assemble(const ir::Module& module, const MemoryMap& memory,
                         const IdVector<MethodId, Function>& functions, bool startsStack, bool branchOnGreater) {
  return Assembler(module, memory, functions, branchOnGreater).run(startsStack);
}

}  // namespace djc::machine
