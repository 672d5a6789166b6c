// Takes each function through the machine passes (passes.cpp), and assembles the results.
//
// The unit of work is a component of the call graph: one method, or all the methods of a recursion. Callees go first
// and leave a Summary, so that a caller knows which registers and fixed slots a call leaves alone.
#include "codegen/dism/translate.h"

#include "codegen/dism/emission/assemble.h"
#include "codegen/dism/frames/frames.h"
#include "codegen/dism/passes.h"

namespace djc::machine {
namespace {

using ir::ComponentId;

// What a function's own instructions do, leaving aside those that it calls.
Summary summarise(const Unit& unit) {
  Summary summary{.usesStack = unit.slots.stackWords > 0 || unit.movesStackPointer,
                  .fixedWords = unit.slots.fixedWords};
  RegisterSet read = 0;
  for (const BlockId block : unit.code.order) {
    for (const Instruction& instruction : unit.code.blocks[block].code) {
      if (!instruction.isCall()) summary.clobbers |= instruction.writes();
      summary.allocates |= instruction.role == Role::Allocate;
      read |= instruction.reads();
    }
  }
  if (unit.hasStackPointer) {
    summary.needsStackPointer = contains(read, kStack);
    summary.clobbers &= ~setOf(kStack);  // It is put back.
  }
  return summary;
}

bool isSmall(const ir::Module& module) {
  // A program of this size compiles in a few milliseconds, with or without the extra passes.
  constexpr std::size_t kMostInstructions = 4000;
  std::size_t size = 0;
  for (const ir::Function& function : module.functions) size += function.size();
  return size <= kMostInstructions;
}

// Which components are recursive, or are called from one that is. The others only ever run with the stack empty.
IdVector<ComponentId, bool> findUnderRecursion(const ir::CallGraph& graph) {
  IdVector<ComponentId, bool> underRecursion(graph.components.size());
  for (const ComponentId id : graph.components.idsBackward()) {
    const ir::Component& component = graph.components[id];
    if (!component.isRecursive && !underRecursion[id]) continue;
    underRecursion[id] = true;
    for (const ComponentId callee : component.callees) underRecursion[callee] = true;
  }
  return underRecursion;
}

std::vector<std::string_view> namesOfPasses(bool onlyOptional) {
  std::vector<std::string_view> names;
  for (const std::span<const Pass> passes : {passesBeforePins(), passesAfterPins()}) {
    for (const Pass& pass : passes) {
      if (pass.print == nullptr || (onlyOptional && pass.when == When::Always)) continue;
      if (std::ranges::count(names, pass.name) == 0) names.push_back(pass.name);
    }
  }
  return names;
}

class Translator {
 public:
  Translator(ir::Module& module, Fallbacks& fallbacks, const Options& options, PassObserver& observer)
      : module_(module),
        fallbacks_(fallbacks),
        options_(options),
        observer_(observer),
        graph_(module),
        everywhereUsesStack_(fallbacks.everywhereUsesStack || module.callsGoDeep ||
                             std::ranges::any_of(module.functions, &ir::Function::unoptimised)),
        memory_(module, graph_, everywhereUsesStack_),
        summaries_(graph_.components.size()),
        program_{module, graph_, memory_, summaries_, isSmall(module)},
        underRecursion_(findUnderRecursion(graph_)),
        functions_(module.functions.size()) {}

  std::optional<CompiledProgram> run() && {
    for (const ComponentId component : graph_.components.ids()) translateComponent(component);
    if (failed_) return std::nullopt;
    CompiledProgram compiled = assemble(module_, memory_, functions_, everywhereUsesStack_, options_.branchOnGreater);
    compiled.debug.scopes = std::move(module_.scopes);
    return compiled;
  }

 private:
  void translateComponent(ComponentId id) {
    const ir::Component& component = graph_.components[id];
    Summary callees{.clobbers = setOf(kReturnAddress), .fixedWords = memory_.argumentWords};
    for (const ComponentId callee : component.callees) callees.include(summaries_[callee]);
    Summary& summary = summaries_[id];
    summary = callees;
    // Its own methods are not compiled yet, so their calls to each other must assume the worst.
    if (component.isRecursive) {
      summary.include({.clobbers = kAllRegisters & ~setOf(kStack), .needsStackPointer = true, .usesStack = true});
    }

    std::vector<Unit> units = allocate(id);
    if (component.isRecursive) summary.pins = choosePins(id, units, callees);
    for (Unit& unit : units) {
      runPasses(passesAfterPins(), unit);
      summary.include(summarise(unit));
      functions_[unit.source.method] = std::move(unit.code);
    }
  }

  // Leaves out a method that has to fall back. The rest go on, so that one attempt finds all the fallbacks that it can.
  std::vector<Unit> allocate(ComponentId id) {
    std::vector<Unit> units;
    for (const MethodId method : graph_.components[id].methods) {
      Unit unit{program_, module_.functions[method], everywhereUsesStack_ || underRecursion_[id]};
      runPasses(passesBeforePins(), unit);
      if (unit.slots.stackWords > 0 && !unit.hasStackPointer) {
        fallbacks_.everywhereUsesStack = true;
        failed_ = true;
      }
      if (unit.fallback == Fallback::None) {
        units.push_back(std::move(unit));
      } else {
        fallbacks_.methods[method] = unit.fallback;
        failed_ = true;
      }
    }
    return units;
  }

  bool applies(const Pass& pass, const Unit& unit) const {
    if (pass.when == When::Always) return true;
    if (unit.source.unoptimised || std::ranges::count(options_.skippedPasses, pass.name) > 0) return false;
    return pass.when == When::Optimised || program_.isSmall;
  }

  void runPasses(std::span<const Pass> passes, Unit& unit) {
    for (const Pass& pass : passes) {
      if (!applies(pass, unit)) continue;
      pass.run(unit);
      if (unit.fallback != Fallback::None) return;
      if (pass.print != nullptr) observer_.passRan(pass.name, unit.source.method, [&] { return pass.print(unit); });
    }
  }

  // `used` starts as what the recursion's callees do.
  Pins choosePins(ComponentId id, const std::vector<Unit>& units, Summary used) const {
    Word frameWords = 0;
    for (const Unit& unit : units) {
      const MethodId method = unit.source.method;
      // A caller that comes through another component's table does not know what to fill.
      const bool hasUnknownCallers = graph_.isDispatched(method) && graph_.componentOfFamily(method) != id;
      if (unit.source.unoptimised || hasUnknownCallers) return {};
      used.include(summarise(unit));
      used.clobbers |= argumentRegisters(unit.source.parameterCount) | setOf(kFirstArgument);
      frameWords = std::max(frameWords, frameWordsOf(unit.context(), unit.slots));
    }
    // Registers 5 and 6 are the ones that the code for a frame may overwrite.
    RegisterSet free = argumentRegisters(kArgumentRegisters) & ~used.clobbers;
    Pins pins;
    // Register 0 already holds the size of a frame of one word.
    if (frameWords > 1 && free != 0) pins = {.frame = lowest(free), .frameWords = frameWords};
    free &= ~setOf(pins.frame);
    if (!used.allocates) pins.heapEnd = lowest(free);
    return pins;
  }

  ir::Module& module_;
  Fallbacks& fallbacks_;
  const Options& options_;
  PassObserver& observer_;
  ir::CallGraph graph_;
  bool everywhereUsesStack_;
  MemoryMap memory_;
  IdVector<ComponentId, Summary> summaries_;
  ProgramFacts program_;
  IdVector<ComponentId, bool> underRecursion_;
  IdVector<MethodId, Function> functions_;
  bool failed_ = false;
};

}  // namespace

std::optional<CompiledProgram> translate(ir::Module& module, Fallbacks& fallbacks, const Options& options,
                                         PassObserver& observer) {
  return Translator(module, fallbacks, options, observer).run();
}

std::vector<std::string_view> passNames() { return namesOfPasses(/*onlyOptional=*/false); }

std::vector<std::string_view> optionalPassNames() { return namesOfPasses(/*onlyOptional=*/true); }

}  // namespace djc::machine
