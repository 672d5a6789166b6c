// A source-level move is a move of the machine to the next instruction that begins a statement, at a depth of calls
// that suits the command.
//
// In djc's code the calls and returns are marked, and the timeline keeps a shadow stack of them. Another compiler's
// code may call or return wrongly, so there the depth is judged by the frame pointer.
#include "debugger/motion/goals.h"

#include <algorithm>
#include <set>

#include "codegen/course/layout.h"

namespace djc::debugger {

std::size_t Goals::level() const {
  if (!target_.isForeign()) return timeline_.calls().size();
  // If `main` has no locals, the method that it calls has the same frame pointer.
  if (target_.methodAt(pc()) == target_.symbols().main()) return 0;
  return 1 + course::kStackStart - std::min(timeline_.machine().registers[course::kFrameRegister], course::kStackStart);
}

// DISM has no call instruction. A jump is taken for a call if the program has handed on the address after it: some
// `mov` loads that address, and a register or a word of memory now holds it.
bool Goals::looksLikeCall() const {
  const dism::Program& program = target_.listing().program();
  const dism::Machine& machine = timeline_.machine();
  if (pc() >= program.code.size() || !timeline_.code()[pc()].alwaysJumps()) return false;
  const Word next = pc() + 1;
  const auto loadsNext = [&](const dism::Instruction& instruction) {
    return instruction.opcode == dism::Opcode::Mov && static_cast<Word>(instruction.operands[1]) == next &&
           (instruction.labelOperands != 0 || program.labels.empty());
  };
  return std::ranges::any_of(program.code, loadsNext) &&
         (std::ranges::count(machine.registers, next) > 0 ||
          std::ranges::find(machine.memory, next) != machine.memory.end());
}

Goal Goals::nextInstruction() const {
  if (target_.followsSource() && target_.hasRole(pc(), Role::Call)) {
    return {.isReached = [this, start = level()] { return level() <= start; }, .deepest = level()};
  }
  if (!looksLikeCall()) return {.limit = timeline_.now() + 1};
  // A recursion makes the same call again, and each of those returns first.
  const auto hasReturned = [this, call = pc(), unreturned = std::size_t{1}]() mutable {
    if (pc() == call) ++unreturned;
    return pc() == call + 1 && --unreturned == 0;
  };
  return {.isReached = hasReturned, .onlyAt = {pc(), pc() + 1}};
}

// A statement that is reached again counts as a new line, so that a loop on one line goes a turn at a time.
Goal Goals::nextLine(bool entersCalls) const {
  // Until a prologue has moved the frame pointer, the method's own body looks like a callee's.
  if (target_.isForeign() && !target_.isInBody(pc())) entersCalls = true;
  const std::size_t start = level();
  const std::uint32_t startLine = target_.isInBody(pc()) ? target_.lineOf(pc()) : 0;
  const auto isNewLine = [this, entersCalls, start, shallowest = start, startLine,
                          passed = std::set<Word>{pc()}]() mutable {
    const std::size_t now = level();
    shallowest = std::min(shallowest, now);
    if (!target_.hasRole(pc(), Role::Statement) || (!entersCalls && now > shallowest)) return false;
    return now != start || shallowest < start || target_.lineOf(pc()) != startLine || !passed.insert(pc()).second;
  };
  return {.isReached = isNewLine, .deepest = entersCalls ? SIZE_MAX : deepestFor(start)};
}

Goal Goals::lastStatement(bool entersCalls) const {
  const std::size_t deepest = entersCalls ? SIZE_MAX : level();
  return {.isReached = [this, deepest] { return target_.hasRole(pc(), Role::Statement) && level() <= deepest; },
          .deepest = deepestFor(deepest)};
}

Goal Goals::pastHere() const {
  const std::size_t start = level();
  if (const std::uint32_t line = target_.lineOf(pc()); line != 0) {
    const auto isPast = [this, start, line] {
      return target_.hasRole(pc(), Role::Statement) &&
             (level() < start || (level() == start && target_.lineOf(pc()) > line));
    };
    return {.isReached = isPast, .deepest = deepestFor(start)};
  }
  // As in gdb, it is `nexti` except at the jump that closes a loop. The loop is left for the instruction after that
  // jump, or for wherever one of its branches leads.
  const dism::Code& code = timeline_.code();
  if (pc() >= code.size() || looksLikeCall()) return nextInstruction();
  const dism::Operation& jump = code[pc()];
  const bool isToLabel = jump.kind == dism::Kind::Jump && target_.listing().program().code[pc()].labelOperands != 0;
  if ((!jump.hasFixedTarget() && !isToLabel) || jump.immediate > pc()) return nextInstruction();
  std::vector<Word> exits = {pc() + 1};
  for (Word address = jump.immediate; address < pc(); ++address) {
    if (code[address].isConditional() && code[address].immediate > pc()) exits.push_back(code[address].immediate);
  }
  return {.isReached = [this, exits] { return std::ranges::count(exits, pc()) > 0; }, .onlyAt = exits};
}

Goal Goals::address(Word address) const {
  if (!target_.hasSource() || target_.isForeign()) {
    return {.isReached = [this, address] { return pc() == address; }, .onlyAt = {address}};
  }
  const std::span<const Word> calls = timeline_.calls();
  Goal goal{.isReached = [this, address, start = level()] { return pc() == address || level() < start; },
            .onlyAt = {address}};
  if (!calls.empty()) goal.onlyAt.push_back(calls.back() + 1);
  return goal;
}

Goal Goals::returnFrom(const Activation& call) const {
  if (!target_.isForeign()) {
    return {.isReached = [this, call] { return level() < call.depth; }, .deepest = call.depth - 1};
  }
  const dism::Machine& machine = timeline_.machine();
  const Word returnAddress = machine.memory[call.base - course::kReturnAddressDepth];
  // A deeper call that returns to the same place leaves this frame on the stack.
  const auto hasReturned = [&machine, returnAddress, call] {
    return machine.pc == returnAddress &&
           machine.registers[course::kStackRegister] + course::kFirstArgumentDepth > call.base;
  };
  return {.isReached = hasReturned, .onlyAt = {returnAddress}};
}

}  // namespace djc::debugger
