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

Comparison compare(const std::string& source, const Edition& edition, std::string_view input,
                   std::uint64_t maxSteps = 2'000'000);

// Reduces a program that `compare` found fault with, and says all that is needed to repeat the fault.
std::string explain(const std::string& source, const Edition& edition, std::string_view input, const Comparison& found);

// The seeds to try: DJC_FUZZ_COUNT of them, divided by `rarity`, from DJC_FUZZ_SEED on.
struct Seeds {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};
Seeds seedsToTry(std::uint64_t rarity = 1);

// Each edition in turn, with each branch opcode.
Edition editionFor(std::uint64_t seed);

}  // namespace djc::testing
