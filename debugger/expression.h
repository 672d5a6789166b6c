// What the debugger's commands take as values.
//
//     sum  = term (("+" | "-") term)*
//     term = NUMBER | "-" term | "r0" ... "r7" | "pc" | "#" LABEL | "M[" sum "]" | "*" term | "(" sum ")" | PATH
//
// A register may also be written `$r0` or `R[0]`. A path is a name with dots, whose meaning a language supplies.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "debugger/execution.h"
#include "runtime/reports/listing.h"

namespace djc::dism {

// A command that cannot be carried out. Its text is a whole sentence, safe for a terminal.
struct CommandError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Value {
  Word word = 0;
  std::optional<Place> place;
  Format format = [](Word number) { return std::to_string(number); };
  std::size_t depth = 0;  // As Breakpoint::depth.
  std::string details;    // More for `print` to say, such as an object's fields.
};

// Gives nothing if the path's first name is unknown.
using PathResolver = std::function<std::optional<Value>(std::string_view path)>;

Value evaluate(std::string_view text, const Listing& listing, const Machine& machine, const PathResolver& resolve);

// The word of memory at an address, which is checked.
Value valueAt(Word address, const Machine& machine);

std::string_view trimmed(std::string_view text);

}  // namespace djc::dism
