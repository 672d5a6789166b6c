// What the passes share: the program, and what has been worked out about it as a whole.
#pragma once

#include <optional>

#include "codegen/opt/effects.h"
#include "codegen/opt/inliner.h"

namespace djc::opt {

struct Context {
  explicit Context(ir::Module& program)
      : module(program),
        graph(module),
        effects(module, graph),
        runsOnce(findMethodsThatRunOnce(module, graph)),
        mayHaveCallsToInline(module.functions.size(), true) {}

  // A limit on the size of copied code, made smaller for a large program.
  std::uint32_t scaled(std::uint32_t budget) const {
    return static_cast<std::uint32_t>(static_cast<float>(budget) * generosity);
  }

  ir::Module& module;
  ir::CallGraph graph;  // As lowered, until removeUnusedMethods() brings it up to date.
  Effects effects;
  IdVector<MethodId, bool> runsOnce;

  bool inlines = true;             // Unless the options leave inlining out.
  std::optional<Inliner> inliner;  // Set by planInlining().
  float generosity = 1;            // Set by planInlining(): from 1 for a small program, down to a quarter.
  IdVector<MethodId, bool> mayHaveCallsToInline;  // True at first, and again when simplify() makes a dispatch a call.

  // Set by findFieldOwners(). A field has an owner if it is at a fixed address, only that method touches it, and the
  // method runs once.
  IdVector<FieldId, std::optional<MethodId>> fieldOwners;
};

}  // namespace djc::opt
