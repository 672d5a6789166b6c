// What a case expects of a compiler, and the text of the .out file that says so.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "reference/behaviour.h"
#include "support/diagnostics.h"

namespace djc::grader {

// A file of a suite cannot be understood. Its text is a whole message.
struct SuiteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws a SuiteError that gives the line of `word`, which is a view of the file's text.
[[noreturn]] void refuse(const Source& file, std::string_view word, std::string_view problem);

struct Rejection {
  std::optional<Stage> stage;
  std::optional<std::uint32_t> line;

  bool operator==(const Rejection&) const = default;
};

// What a .out file says: the numbers printed and then `halt CODE`, or `reject [STAGE [LINE]]`.
using Expectation = std::variant<reference::Behaviour, Rejection>;

// Throws SuiteError.
Expectation readExpectation(const Source& file);
std::string toText(const Expectation& expectation);

// Whether `actual` is all that `expected` asks for. A rejection need not name its stage or line.
bool satisfies(const Expectation& actual, const Expectation& expected);

}  // namespace djc::grader
