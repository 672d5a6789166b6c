// Reads the error messages of other compilers. Each student words them differently, and any bytes are taken.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace djc::grader {

// "Lex error on line 2" is one, and "No lexical errors" is not.
bool hasLexErrorMessage(std::string_view printed);

// How a language's run-time system reports a failure that the program did not catch.
struct UncaughtFailure {
  std::string_view phrase;
  int status = 0;
  std::string_view name;      // "an uncaught exception of Python"
  bool explainsLast = false;  // The report gives the calls first, and then what went wrong.
};

std::optional<UncaughtFailure> readUncaughtFailure(std::string_view printed, int status);

// The source line of the first error. There are two for "duplicate class on lines 1 and 4", and none if it names none.
std::vector<std::uint32_t> readErrorLines(std::string_view printed);

// The line that best says why a compiler gave up, with `N` for each number, so that it is the same from case to case.
std::string gistOf(std::string_view printed);

}  // namespace djc::grader
