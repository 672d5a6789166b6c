// Machine code and webs as text, for `djc --emit=passes` and for the tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "codegen/dism/context.h"
#include "codegen/listing.h"

namespace djc::machine {

// How to write the immediates that are not numbers.
struct Names {
  std::function<std::string(WebId)> ofSlot;
  std::function<std::string(MethodId)> ofMethod;
};

// One line for each instruction.
std::string toText(const Code& code, const Names& names);

// Blocks have the names that they had in the IR, and a spill slot is named after the first value of its web.
std::vector<ListingLine> list(const Context& context, const Function& function);

// The IR, and then a line for each web of more than one value.
std::vector<ListingLine> listWithWebs(const Context& context);

}  // namespace djc::machine
