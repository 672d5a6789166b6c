// A trace is mostly the same text again and again, so each part is formatted once and kept until it changes.
#include "runtime/reports/trace.h"

#include <fmt/compile.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <string>
#include <vector>

#include "runtime/loader/scanner.h"

namespace djc::dism {
namespace {

const Label* labelAt(const Program& program, Word address) {
  const Label* label = labelBefore(program, address);
  return label != nullptr && label->address == address ? label : nullptr;
}

void addNode(std::string& text, int depth, std::string_view node) {
  text.append(std::to_string(depth)).append(":").append(2 * static_cast<std::size_t>(depth), ' ').append(node) += '\n';
}

// Operands are shown as they were typed, so `007` stays `007`.
void addInstruction(std::string& text, const Listing& listing, Word address, int depth) {
  const std::string_view code = listing.source().text(listing.spanOf(address));
  Scanner scanner(code);
  const OpcodeInfo& info = infoOf(scanner.next().opcode);
  std::string name(info.name);
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  addNode(text, depth, name + "_AST");
  for (std::uint8_t position = 0; position < info.operandCount; ++position) {
    const Token operand = scanner.next();
    const std::string_view typed = code.substr(operand.span.begin, operand.span.end - operand.span.begin);
    addNode(text, depth + 1,
            fmt::format(FMT_COMPILE("{}_AST({})"), operand.kind == TokenKind::Label ? "LABEL" : "INT", typed));
  }
}

void printTree(const Listing& listing, Output& output) {
  const Program& program = listing.program();
  output.write("****** begin abstract syntax tree for DISM program ********\n0:INSTR_LIST\n");
  std::string text;
  for (Word address = 0; address < program.code.size(); ++address) {
    text.clear();
    const Label* label = labelAt(program, address);
    if (label != nullptr) {
      addNode(text, 1, "LABELED_INSTR");
      addNode(text, 2, fmt::format("LABEL_AST(#{})", label->name));
    }
    addInstruction(text, listing, address, label != nullptr ? 2 : 1);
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
  output.write({text.data(), static_cast<std::size_t>(end - text.data())});
}

}  // namespace

Outcome runTraced(const Listing& listing, Machine& machine, Console& console, std::uint64_t maxSteps, Output& output) {
  printTree(listing, output);
  const Code code = decode(listing.program());
  std::vector<std::string> headings(code.size());
  MemoryText memory;
  while (machine.steps < maxSteps) {
    const Word address = machine.pc;
    if (address >= code.size()) return outcomeOf(Status::NoInstruction, code, machine);
    if (headings[address].empty()) {
      headings[address] = fmt::format("******interpreting the following instruction at location {}: \n", address);
      addInstruction(headings[address], listing, address, 0);
    }
    output.write(headings[address]);
    const Status status = output.hasFailed() ? Status::OutputFailed : step(code, machine, console);
    if (status != Status::Running) return outcomeOf(status, code, machine);
    const Operation& operation = code[address];
    if (operation.kind == Kind::Store) memory.update(machine, machine.registers[operation.left] + operation.immediate);
    printRegisters(machine, output);
    memory.print(output);
  }
  return outcomeOf(Status::StepLimit, code, machine);
}

}  // namespace djc::dism
