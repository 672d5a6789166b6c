// Random DJ programs. A seed gives the same program on every machine.
#pragma once

#include <cstdint>
#include <string>

#include "lexer/edition.h"

namespace djc::reference {

// How much of the language a program uses, as the course's assignments grow.
enum class Level : std::uint8_t { BareMain = 1, Locals, Classes };

struct GeneratorOptions {
  Edition edition;
  Level level = Level::Classes;
  bool largeLiterals = true;  // Above 2147483647, which not every compiler need accept.
};

struct GeneratedProgram {
  std::string source;  // With every operand in parentheses; reference/source_printer.h lays it out for reading.
  std::string input;
};

// A well-typed program that ends. Most run to the end of `main`; a few fail on null or an `assert`, or recurse
// more deeply than memory allows.
GeneratedProgram generateProgram(std::uint64_t seed, const GeneratorOptions& options);

// A valid program changed in one place so that it has exactly one error. Call this inside runOnLargeStack.
std::string plantError(std::uint64_t seed, const std::string& source, const GeneratorOptions& options);

}  // namespace djc::reference
