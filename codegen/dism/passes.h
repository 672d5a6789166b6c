// The machine passes, which take one function from optimised IR to machine code. passes.cpp lists them in order.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "codegen/dism/frames/slots.h"
#include "codegen/dism/registers/registers.h"
#include "codegen/fallbacks.h"
#include "codegen/listing.h"

namespace djc::machine {

// What is the same for every function of a program.
struct ProgramFacts {
  const ir::Module& module;
  const ir::CallGraph& graph;
  const MemoryMap& memory;
  const IdVector<ir::ComponentId, Summary>& summaries;
  bool isSmall;  // So small that a pass which seldom gains anything is still worth its time.
};

// A function on its way through the passes, with all that they have worked out about it so far.
struct Unit {
  const ProgramFacts& program;
  ir::Function& source;
  bool hasStackPointer = false;
  Fallback fallback = Fallback::None;  // Set by a pass that finds that the function cannot stay optimised.

  std::optional<ir::Flow> flow;
  std::optional<ir::Frequencies> frequencies;
  std::optional<Liveness> liveness;
  Webs webs;
  Function code;
  IdVector<ValueId, Definition> definitions;
  Slots slots;
  bool movesStackPointer = false;

  // Only once liveness is known.
  Context context() const {
    return {program.module, source,        *flow,          *frequencies,      *liveness,
            webs,           program.graph, program.memory, program.summaries, hasStackPointer};
  }
};

enum class When : std::uint8_t {
  Always,
  Optimised,  // Only on an optimised function. Such a pass may be skipped.
  Small,      // Likewise, and only in a small program.
};

struct Pass {
  std::string_view name;
  void (*run)(Unit&);
  std::vector<ListingLine> (*print)(const Unit&);  // None for a pass that only finds something out.
  When when = When::Always;
};

// The methods of a recursion have to agree on their pinned registers, which depends on the registers that each has
// used. So they all go through the first part of the list before any goes through the rest.
std::span<const Pass> passesBeforePins();
std::span<const Pass> passesAfterPins();

}  // namespace djc::machine
