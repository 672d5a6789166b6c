// A compiled DJ program with all that is known about it: what the runner, the profiler and the debugger work on.
#pragma once

#include <string>
#include <vector>

#include "codegen/codegen.h"
#include "runtime/engines/tracking.h"

namespace djc {

struct Subject {
  const Source& source;
  const SymbolTables& symbols;
  const CompiledProgram& compiled;

  const InstructionInfo& infoAt(dism::Word address) const { return compiled.debug.instructions[address]; }
  // The method whose own code holds this address, or null.
  const MethodCode* methodAt(dism::Word address) const;
  std::vector<dism::Link> links() const;
  // "file:line"
  std::string placeOf(Span span) const;
};

// What a halt code other than 0 means in a compiled program.
std::string_view meaningOfHalt(dism::Word code);

}  // namespace djc
