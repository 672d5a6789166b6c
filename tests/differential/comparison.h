// Compares what the compiler makes of a program, at both levels, with what the reference evaluator does.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lexer/edition.h"
#include "reference/evaluator.h"

namespace djc::testing {

struct Comparison {
  enum class Result : std::uint8_t { Agree, Rejected, SetAside, Disagree };
  Result result = Result::Agree;
  std::string kind;    // What went wrong, in words that stay the same as the program shrinks.
  std::string detail;  // The same in full.
  reference::Evaluation evaluation;
};

// A program that the evaluator cannot finish in this many steps is set aside.
constexpr std::uint64_t kUsualSteps = 2'000'000;

enum class Depth : std::uint8_t {
  Quick,     // Runs the code of the default level.
  Thorough,  // Also -O0, a mix of the two and the course's layout, each verified, printed and loaded again.
};

Comparison compare(const std::string& source, const Edition& edition, std::string_view input,
                   std::uint64_t maxSteps = kUsualSteps, Depth depth = Depth::Thorough);

// Reduces a program that `compare` found fault with, and says all that is needed to repeat the fault.
std::string explain(const std::string& source, const Edition& edition, std::string_view input, const Comparison& found);

// The seeds to try: DJC_FUZZ_COUNT of them, divided by `rarity`, from DJC_FUZZ_SEED on.
struct Seeds {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};
Seeds seedsToTry(std::uint64_t rarity = 1);

// A thorough comparison takes several times as long. So in a long run, only one program in ten gets it.
Depth depthFor(const Seeds& seeds, std::uint64_t seed);

// Each edition in turn, with each branch opcode.
Edition editionFor(std::uint64_t seed);

}  // namespace djc::testing
