// What a user can see of a run: the numbers printed, and how it ended.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lexer/edition.h"
#include "runtime/loader.h"
#include "support/source.h"

namespace djc::reference {

using dism::Word;

enum class Ending : std::uint8_t {
  Halted,
  OutOfInput,  // It asked for a number that the input does not have.
  TooLong,     // It used up the allowed steps.
  Flooded,     // It printed more than kPrintLimit numbers.
  Faulted,     // The DISM does not load, or does what the machine forbids.
};

constexpr std::size_t kPrintLimit = 2'000'000;

struct Behaviour {
  std::vector<Word> printed;
  Ending ending = Ending::Halted;
  Word haltCode = 0;
  std::string fault;

  bool operator==(const Behaviour&) const = default;
};

struct Simulation {
  Behaviour behaviour;
  std::uint64_t steps = 0;
};

// The branch opcodes of an edition's DISM.
dism::BranchSet branchesOf(const Edition& edition);

// Loads the text of a DISM program and runs it. The branch opcode that the edition lacks is refused.
Simulation simulate(const Source& dism, const Edition& edition, std::string_view input, std::uint64_t maxSteps);
Simulation simulate(const dism::Program& program, std::string_view input, std::uint64_t maxSteps);

// One short line: "prints 1 2 3, then halts with code 0". A long output is shown around the number at index `focus`.
std::string describe(const Behaviour& behaviour, std::size_t focus = 0);

// The last part of that: "halts with code 0".
std::string describeEnding(const Behaviour& behaviour);

// Whether it halted because the heap or the stack was full.
bool isOutOfMemory(const Behaviour& behaviour);

// The index of the first printed number at which two runs part.
std::size_t firstDifference(const Behaviour& one, const Behaviour& other);

}  // namespace djc::reference
