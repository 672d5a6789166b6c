// A trace is mostly the same text again and again, so each part is formatted once and kept until it changes.
#include "runtime/reports/trace.h"

#include <fmt/compile.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <string>
#include <vector>

#include "runtime/reports/listing.h"

namespace djc::dism {
namespace {

const Label* labelAt(const Program& program, Word address) {
  const Label* label = labelBefore(program, address);
  return label != nullptr && label->address == address ? label : nullptr;
}

std::string operandNode(const Program& program, Word address, std::uint8_t position) {
  const Instruction& instruction = program.code[address];
  const bool isLabel = (instruction.labelOperands >> position & 1) != 0;
  auto bad = std::ranges::lower_bound(program.badOperands, address, {}, &BadOperand::address);
  for (; bad != program.badOperands.end() && bad->address == address; ++bad) {
    if (bad->position == position) return fmt::format("{}_AST({})", isLabel ? "LABEL" : "INT", bad->text);
  }
  if (isLabel) return fmt::format("LABEL_AST(#{})", labelAt(program, instruction.operands[position])->name);
  return fmt::format(FMT_COMPILE("INT_AST({})"), instruction.operands[position]);
}

void addNode(std::string& text, int depth, std::string_view node) {
  text.append(std::to_string(depth)).append(":").append(2 * static_cast<std::size_t>(depth), ' ').append(node) += '\n';
}

void addInstruction(std::string& text, const Program& program, Word address, int depth) {
  const OpcodeInfo& info = infoOf(program.code[address].opcode);
  std::string name(info.name);
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  addNode(text, depth, name + "_AST");
  for (std::uint8_t position = 0; position < info.operandCount; ++position) {
    addNode(text, depth + 1, operandNode(program, address, position));
  }
}

void printTree(const Program& program, Output& output) {
  output.write("****** begin abstract syntax tree for DISM program ********\n0:INSTR_LIST\n");
  std::string text;
  for (Word address = 0; address < program.code.size(); ++address) {
    text.clear();
    const Label* label = labelAt(program, address);
    if (label != nullptr) {
      addNode(text, 1, "LABELED_INSTR");
      addNode(text, 2, fmt::format("LABEL_AST(#{})", label->name));
    }
    addInstruction(text, program, address, label != nullptr ? 2 : 1);
    output.write(text);
  }
  output.write("******* end abstract syntax tree for DISM program *********\n\n");
}

// The lines for the non-zero words, in pages, so that a store formats few of them again.
class MemoryText {
 public:
  void update(const Machine& machine, Word address) {
    const Word page = address / kPageSize;
    auto found = std::ranges::lower_bound(pages_, page, {}, &Page::number);
    if (found == pages_.end() || found->number != page) found = pages_.insert(found, {page, {}});
    found->lines.clear();
    for (Word word = page * kPageSize; word < (page + 1) * kPageSize; ++word) {
      if (machine.memory[word] == 0) continue;
      fmt::format_to(std::back_inserter(found->lines), FMT_COMPILE("  M[{}] = {}\n"), word, machine.memory[word]);
    }
    if (found->lines.empty()) pages_.erase(found);
  }

  void print(Output& output) const {
    output.write("Nonzero values currently stored in memory:\n");
    for (const Page& page : pages_) output.write(page.lines);
    output.write(pages_.empty() ? "  <none>\n\n" : "\n");
  }

 private:
  static constexpr Word kPageSize = 16;
  struct Page {
    Word number;
    std::string lines;
  };
  std::vector<Page> pages_;
};

void printRegisters(const Machine& machine, Output& output) {
  const Registers& values = machine.registers;
  std::array<char, 256> text{};
  char* end = fmt::format_to(text.data(),
                             FMT_COMPILE("Register contents after executing this instruction:\n"
                                         "  0:{} 1:{} 2:{} 3:{} 4:{} 5:{} 6:{} 7:{} PC:{}\n"),
                             values[0], values[1], values[2], values[3], values[4], values[5], values[6], values[7],
                             machine.pc);
  output.write({text.data(), end});
}

}  // namespace

Outcome runTraced(const Program& program, Machine& machine, Console& console, std::uint64_t maxSteps, Output& output) {
  printTree(program, output);
  const Code code = decode(program);
  std::vector<std::string> headings(code.size());
  MemoryText memory;
  while (machine.steps < maxSteps) {
    const Word address = machine.pc;
    if (address >= code.size()) return outcomeOf(Status::NoInstruction, code, machine);
    if (headings[address].empty()) {
      headings[address] = fmt::format("******interpreting the following instruction at location {}: \n", address);
      addInstruction(headings[address], program, address, 0);
    }
    output.write(headings[address]);
    const Status status = output.error() == 0 ? step(code, machine, console) : Status::OutputFailed;
    if (status != Status::Running) return outcomeOf(status, code, machine);
    const Operation& operation = code[address];
    if (operation.kind == Kind::Store) memory.update(machine, machine.registers[operation.left] + operation.immediate);
    printRegisters(machine, output);
    memory.print(output);
  }
  return outcomeOf(Status::StepLimit, code, machine);
}

}  // namespace djc::dism
