// A DISM program in memory: what the loader reads from text, what the compiler makes, and what the engines run.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace djc::dism {

using Word = std::uint32_t;

constexpr Word kRegisterCount = 8;
constexpr Word kMemorySize = 65536;
constexpr Word kLargestImmediate = 2147483647;

enum class Opcode : std::uint8_t {
  Add,  // d a b: R[d] = R[a] + R[b], wrapping.
  Sub,  // d a b: R[d] = R[a] - R[b], or 0 if that would be negative.
  Mul,  // d a b: R[d] = R[a] * R[b], wrapping.
  Mov,  // d n:   R[d] = n.
  Lod,  // d s i: R[d] = M[R[s] + i].
  Str,  // d i s: M[R[d] + i] = R[s].
  Jmp,  // s i:   PC = R[s] + i.
  Beq,  // a b n: PC = n if R[a] == R[b].
  Blt,  // a b n: PC = n if R[a] < R[b].
  Bgt,  // a b n: PC = n if R[a] > R[b].
  Rdn,  // d:     reads a number into R[d].
  Ptn,  // s:     prints R[s].
  Hlt,  // s:     stops with code R[s].
};

struct OpcodeInfo {
  std::string_view name;
  std::uint8_t operandCount;
};

constexpr std::array<OpcodeInfo, 13> kOpcodes = {{
    {"add", 3},
    {"sub", 3},
    {"mul", 3},
    {"mov", 2},
    {"lod", 3},
    {"str", 3},
    {"jmp", 2},
    {"beq", 3},
    {"blt", 3},
    {"bgt", 3},
    {"rdn", 1},
    {"ptn", 1},
    {"hlt", 1},
}};

constexpr const OpcodeInfo& infoOf(Opcode opcode) { return kOpcodes[static_cast<std::size_t>(opcode)]; }

struct Instruction {
  Opcode opcode = Opcode::Hlt;
  std::uint8_t labelOperands = 0;  // Bit n is set when operand n is written as a label; it holds the label's address.
  std::array<std::int32_t, 3> operands{};  // In the order of the text.
};

struct Label {
  Word address = 0;
  std::string name;  // Without the '#'.
};

// A label that nothing defines, or a number beyond 32 bits. It is a fault only if its instruction executes.
struct BadOperand {
  Word address = 0;
  std::uint8_t position = 0;
  std::string text;
};

struct Program {
  std::vector<Instruction> code;
  std::vector<Label> labels;            // In order of address; an instruction has at most one.
  std::vector<BadOperand> badOperands;  // In order of address. Only the loader makes these.
};

}  // namespace djc::dism
