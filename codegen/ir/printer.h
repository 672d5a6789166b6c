// The IR as text, and as a Graphviz picture.
#pragma once

#include <string>
#include <vector>

#include "codegen/ir/flow.h"
#include "codegen/listing.h"

namespace djc::ir {

std::vector<ListingLine> list(const Module& module);
std::vector<ListingLine> list(const Module& module, const Function& function);
std::string toText(const Module& module, const Function& function);
std::string toDot(const Module& module);

// The names that those use. References are p0, p1, ... and numbers v0, v1, ..., in one count.
IdVector<ValueId, std::string> nameValues(const Function& function, const Flow& flow);
std::string nameOf(const SymbolTables& symbols, MethodId id);

}  // namespace djc::ir
