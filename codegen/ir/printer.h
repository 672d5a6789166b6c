// The IR as text, and as a Graphviz picture.
#pragma once

#include <string>
#include <vector>

#include "codegen/ir/ir.h"
#include "codegen/listing.h"

namespace djc::ir {

std::vector<ListingLine> list(const Module& module);
std::string toText(const Module& module, const Function& function);
std::string toDot(const Module& module);

}  // namespace djc::ir
