// A stack deep enough for any tree that the parser accepts.
//
// The checker, the back end, the printers and the evaluator all recurse over the tree. The usual 8 MB would not hold
// the deepest one, so each main(), and each thread that walks trees, does its work inside runOnLargeStack.
// That has over 3 KB for each level of kTreeDepthLimit (parser/ast.h).
#pragma once

#include <functional>

namespace djc {

// Runs `work` on a stack of its own, and passes on its result or exception. Only the pages that it touches cost
// anything.
int runOnLargeStack(const std::function<int()>& work);

}  // namespace djc
