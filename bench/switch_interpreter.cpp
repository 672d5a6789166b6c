// The baseline for our engines: a DISM interpreter as anyone would first write it, one `switch` in a loop.
//
//     switch_interpreter FILE
//
// It prints the program's numbers and `halt CODE`, and on standard error the steps taken and the program's size.
// It checks addresses and jumps as they happen, and trusts the register numbers.
#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <stdexcept>
#include <vector>

#include "platform/files.h"
#include "runtime/loader.h"

namespace {

using djc::dism::Opcode;
using djc::dism::Word;

Word readNumber() {
  Word number = 0;
  if (std::scanf("%u", &number) != 1) throw std::runtime_error("the input has no more numbers");
  return number;
}

// Returns the number of steps.
std::uint64_t interpret(const std::vector<djc::dism::Instruction>& code) {
  std::array<Word, djc::dism::kRegisterCount> registers{};
  std::vector<Word> memory(djc::dism::kMemorySize);
  Word pc = 0;
  for (std::uint64_t steps = 1;; ++steps) {
    const djc::dism::Instruction& instruction = code.at(pc++);
    const auto [a, b, c] = instruction.operands;
    switch (instruction.opcode) {
      case Opcode::Add: registers[a] = registers[b] + registers[c]; break;
      case Opcode::Sub: registers[a] = registers[b] > registers[c] ? registers[b] - registers[c] : 0; break;
      case Opcode::Mul: registers[a] = registers[b] * registers[c]; break;
      case Opcode::Mov: registers[a] = b; break;
      case Opcode::Lod: registers[a] = memory.at(registers[b] + c); break;
      case Opcode::Str: memory.at(registers[a] + b) = registers[c]; break;
      case Opcode::Jmp: pc = registers[a] + b; break;
      case Opcode::Beq:
        if (registers[a] == registers[b]) pc = c;
        break;
      case Opcode::Blt:
        if (registers[a] < registers[b]) pc = c;
        break;
      case Opcode::Bgt:
        if (registers[a] > registers[b]) pc = c;
        break;
      case Opcode::Rdn: registers[a] = readNumber(); break;
      case Opcode::Ptn: std::printf("%u\n", registers[a]); break;
      case Opcode::Hlt: std::printf("halt %u\n", registers[a]); return steps;
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give one DISM file");
  const djc::Source source(argv[1], djc::readFile(argv[1], UINT32_MAX));
  const djc::dism::LoadResult loaded = djc::dism::load(source);
  if (loaded.error) throw std::runtime_error(loaded.error->remarks.front().message);
  fmt::print(stderr, "{} {}\n", interpret(loaded.program.code), loaded.program.code.size());
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "switch_interpreter: {}\n", error.what());
  return 1;
}
