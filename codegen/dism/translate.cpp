// Each function goes through selection, liveness, webs, registers, slots, frame and layout. Callees go first, so that a
// caller knows which registers and fixed slots a call leaves alone.
#include "codegen/dism/translate.h"

#include "codegen/dism/assemble.h"
#include "codegen/dism/frames.h"
#include "codegen/dism/layout.h"
#include "codegen/dism/recolour.h"
#include "codegen/dism/registers.h"
#include "codegen/dism/select.h"

namespace djc::machine {
namespace {

using ir::ComponentId;

RegisterSet registersWrittenBy(const Function& function) {
  RegisterSet written = 0;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.code) {
      if (fieldsOf(instruction.operation).writesA) written |= setOf(instruction.a);
    }
  }
  return written;
}

// Those that its calls overwrite, besides what the callees do.
constexpr RegisterSet kLinkage = setOf(kReturnAddress);

class Translator {
 public:
  Translator(ir::Module& module, Concessions& concessions)
      : module_(module),
        concessions_(concessions),
        graph_(module),
        everywhereUsesStack_(concessions.everywhereUsesStack ||
                             std::ranges::any_of(module.functions, &ir::Function::plain)),
        memory_(module, graph_, everywhereUsesStack_),
        summaries_(graph_.components.size()),
        underRecursion_(graph_.components.size()),
        functions_(module.functions.size()) {}

  std::optional<CompiledProgram> run(bool branchOnGreater) && {
    for (const ComponentId id : graph_.components.idsBackward()) {
      const ir::Component& component = graph_.components[id];
      if (!component.isRecursive && !underRecursion_[id]) continue;
      underRecursion_[id] = true;
      for (const ComponentId callee : component.callees) underRecursion_[callee] = true;
    }
    for (const ComponentId component : graph_.components.ids()) translateComponent(component);
    if (failed_) return std::nullopt;
    CompiledProgram compiled = assemble(module_, memory_, functions_, everywhereUsesStack_, branchOnGreater);
    compiled.debug.scopes = std::move(module_.scopes);
    return compiled;
  }

 private:
  void translateComponent(ComponentId id) {
    const ir::Component& component = graph_.components[id];
    Summary summary{.overwrites = kLinkage, .fixedWords = memory_.argumentWords};
    for (const ComponentId callee : component.callees) summary.include(summaries_[callee]);
    // Its own methods are not compiled yet, so their calls to each other must assume the worst.
    if (component.isRecursive) summary.include({static_cast<RegisterSet>(~setOf(kStack)), true, true});
    summaries_[id] = summary;
    for (const MethodId method : component.methods) summary.include(translateFunction(module_.functions[method], id));
    summaries_[id] = summary;
  }

  Summary translateFunction(ir::Function& function, ComponentId component) {
    const bool hasStackPointer = everywhereUsesStack_ || underRecursion_[component];
    selectInstructions(module_, memory_, hasStackPointer, function);
    const ir::Flow flow(function);
    if (!function.plain) avoidZero(function, flow);
    const ir::Frequencies frequencies(function, flow);
    const std::optional<Liveness> liveness = Liveness::of(function, flow, frequencies);
    if (!liveness) return giveUpOptimising(function.method);
    const Webs webs = findWebs(function, flow, *liveness);
    const Context context{function, flow, frequencies, *liveness, webs, graph_, summaries_, memory_, hasStackPointer};

    Function& code = functions_[function.method] = allocateRegisters(context);
    if (!function.plain) recolour(context, code);
    const Slots slots = assignSlots(context, code, summaries_[component].fixedWords);
    if (!function.plain && !frameFits(context, slots)) return giveUpOptimising(function.method);
    if (slots.stackWords > 0 && !hasStackPointer) concessions_.everywhereUsesStack = failed_ = true;
    const bool pushes = layOutFrame(context, slots, code);
    if (!function.plain) layOutBlocks(code, function.method == module_.symbols.main() ? 1 : kCallsOfMethod);

    Summary summary{registersWrittenBy(code), hasStackPointer, pushes || slots.stackWords > 0, slots.fixedWords};
    if (hasStackPointer) summary.overwrites &= ~setOf(kStack);
    return summary;
  }

  Summary giveUpOptimising(MethodId method) {
    concessions_.plain[method] = true;
    failed_ = true;
    return {};
  }

  static constexpr float kCallsOfMethod = 16;

  ir::Module& module_;
  Concessions& concessions_;
  ir::CallGraph graph_;
  bool everywhereUsesStack_;
  MemoryMap memory_;
  IdVector<ComponentId, Summary> summaries_;
  IdVector<ComponentId, bool> underRecursion_;
  IdVector<MethodId, Function> functions_;
  bool failed_ = false;
};

}  // namespace

std::optional<CompiledProgram> translate(ir::Module& module, Concessions& concessions, bool branchOnGreater) {
  return Translator(module, concessions).run(branchOnGreater);
}

}  // namespace djc::machine
