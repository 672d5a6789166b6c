// Each function goes through selection, liveness, webs, registers, slots, frame and layout. Callees go first, so that a
// caller knows which registers and fixed slots a call leaves alone.
#include "codegen/dism/translate.h"

#include <list>

#include "codegen/dism/emission/assemble.h"
#include "codegen/dism/emission/layout.h"
#include "codegen/dism/frames/frames.h"
#include "codegen/dism/registers/recolour.h"
#include "codegen/dism/registers/registers.h"
#include "codegen/dism/select.h"

namespace djc::machine {
namespace {

using ir::ComponentId;

// A function on its way through the stages, with all that they have worked out about it.
struct Job {
  explicit Job(ir::Function& source) : flow(source) {}

  ir::Flow flow;
  std::optional<ir::Frequencies> frequencies;
  std::optional<Liveness> liveness;
  Webs webs;
  std::optional<Context> context;  // Refers to the above.
  Slots slots;
};

// What its own instructions do, leaving aside those that it calls.
Summary summarise(const Job& job, const Function& code) {
  Summary summary{.pushes = job.slots.stackWords > 0, .fixedWords = job.slots.fixedWords};
  for (const Block& block : code.blocks) {
    for (const Instruction& instruction : block.code) {
      const Fields fields = fieldsOf(instruction.operation);
      if (fields.writesA) summary.overwrites |= setOf(instruction.a);
      summary.allocates |= instruction.role == Role::Allocate;
      summary.needsStackPointer |=
          (fields.readsA && instruction.a == kStack) || (fields.readsB && instruction.b == kStack);
    }
  }
  summary.needsStackPointer &= job.context->hasStackPointer;
  if (job.context->hasStackPointer) summary.overwrites &= ~setOf(kStack);
  return summary;
}

class Translator {
 public:
  Translator(ir::Module& module, Fallbacks& fallbacks)
      : module_(module),
        fallbacks_(fallbacks),
        graph_(module),
        everywhereUsesStack_(fallbacks.everywhereUsesStack ||
                             std::ranges::any_of(module.functions, &ir::Function::unoptimised)),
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
    Summary& summary = summaries_[id] = {.overwrites = setOf(kReturnAddress), .fixedWords = memory_.argumentWords};
    for (const ComponentId callee : component.callees) summary.include(summaries_[callee]);
    const Summary callees = summary;
    // Its own methods are not compiled yet, so their calls to each other must assume the worst.
    if (component.isRecursive) {
      summary.include(
          {.overwrites = static_cast<RegisterSet>(~setOf(kStack)), .needsStackPointer = true, .pushes = true});
    }

    std::list<Job> jobs;
    for (const MethodId method : component.methods) {
      if (!allocate(module_.functions[method], id, jobs)) {
        fallbacks_.methods[method] = jobs.back().liveness ? Fallback::FrameTooLarge : Fallback::TooManyLiveValues;
        failed_ = true;
        jobs.pop_back();  // The rest go on, so that one attempt finds all the fallbacks that it can.
      }
    }
    if (component.isRecursive) summary.pins = choosePins(id, jobs, callees);
    for (const Job& job : jobs) {
      const ir::Function& function = job.context->function;
      Function& code = functions_[function.method];
      summary.pushes |= layOutFrame(*job.context, job.slots, code);
      if (!function.unoptimised) layOutBlocks(code, function.isMain ? 1 : ir::kCallsOfMethod);
      summary.include(summarise(job, code));
    }
  }

  // Returns false if the function cannot stay optimised.
  bool allocate(ir::Function& function, ComponentId component, std::list<Job>& jobs) {
    const bool hasStackPointer = everywhereUsesStack_ || underRecursion_[component];
    selectInstructions(module_, memory_, hasStackPointer, function);
    Job& job = jobs.emplace_back(function);
    if (!function.unoptimised) avoidZero(function, job.flow);
    job.frequencies.emplace(function, job.flow);
    job.liveness = Liveness::of(function, job.flow, *job.frequencies);
    if (!job.liveness) return false;
    job.webs = findWebs(function, job.flow, *job.liveness);
    const Context& context = job.context.emplace(Context{function, job.flow, *job.frequencies, *job.liveness, job.webs,
                                                         graph_, summaries_, memory_, hasStackPointer});

    Function& code = functions_[function.method] = allocateRegisters(context);
    if (!function.unoptimised) recolour(context, code);
    job.slots = assignSlots(context, code, summaries_[component].fixedWords);
    if (job.slots.stackWords > 0 && !hasStackPointer) fallbacks_.everywhereUsesStack = failed_ = true;
    return function.unoptimised || frameFits(context, job.slots);
  }

  // `used` starts as what the recursion's callees do.
  Pins choosePins(ComponentId id, const std::list<Job>& jobs, Summary used) const {
    Word frameWords = 0;
    for (const Job& job : jobs) {
      const ir::Function& function = job.context->function;
      // A caller that comes through another component's table does not know what to fill.
      if (function.unoptimised ||
          (graph_.isDispatched(function.method) && graph_.componentOfFamily(function.method) != id)) {
        return {};
      }
      used.include(summarise(job, functions_[function.method]));
      used.overwrites |= argumentRegisters(function.parameterCount) | setOf(kFirstArgument);
      frameWords = std::max(frameWords, frameWordsOf(*job.context, job.slots));
    }
    RegisterSet free = argumentRegisters(kArgumentRegisters) & ~used.overwrites;
    Pins pins;
    if (frameWords > 1 && free != 0) pins = {lowest(free), frameWords};
    free &= ~setOf(pins.frame);
    if (!used.allocates) pins.heapEnd = lowest(free);
    return pins;
  }

  ir::Module& module_;
  Fallbacks& fallbacks_;
  ir::CallGraph graph_;
  bool everywhereUsesStack_;
  MemoryMap memory_;
  IdVector<ComponentId, Summary> summaries_;
  IdVector<ComponentId, bool> underRecursion_;
  IdVector<MethodId, Function> functions_;
  bool failed_ = false;
};

}  // namespace

std::optional<CompiledProgram> translate(ir::Module& module, Fallbacks& fallbacks, bool branchOnGreater,
                                         PassObserver& /*observer*/) {
  return Translator(module, fallbacks).run(branchOnGreater);
}

}  // namespace djc::machine
