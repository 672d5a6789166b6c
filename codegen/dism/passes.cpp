// The order of the machine passes. A new one needs a file of its own and a line in this list, and
// `djc --emit=passes` will then show it.
#include "codegen/dism/passes.h"

#include "codegen/dism/cleanup/comparisons.h"
#include "codegen/dism/cleanup/propagate.h"
#include "codegen/dism/cleanup/sink.h"
#include "codegen/dism/emission/layout.h"
#include "codegen/dism/frames/frames.h"
#include "codegen/dism/printer.h"
#include "codegen/dism/registers/early_stores.h"
#include "codegen/dism/registers/recolour.h"
#include "codegen/dism/registers/registers.h"
#include "codegen/dism/select.h"
#include "codegen/ir/printer.h"

namespace djc::machine {
namespace {

void select(Unit& unit) {
  selectInstructions(unit.program.module, unit.program.memory, unit.hasStackPointer, unit.source);
  unit.flow.emplace(unit.source);
}

void zeroTests(Unit& unit) { reverseZeroTests(unit.source, *unit.flow); }

void liveness(Unit& unit) {
  unit.frequencies.emplace(unit.source, *unit.flow);
  unit.liveness = Liveness::of(unit.source, *unit.flow, *unit.frequencies);
  if (!unit.liveness) unit.fallback = Fallback::TooManyLiveValues;
}

void webs(Unit& unit) { unit.webs = findWebs(unit.source, *unit.flow, *unit.liveness); }
void registers(Unit& unit) { unit.code = allocateRegisters(unit.context(), unit.definitions); }
void earlyStores(Unit& unit) { storeEarly(unit.context(), unit.definitions, unit.code); }
void recolouring(Unit& unit) { recolour(unit.context(), unit.code); }

void slots(Unit& unit) {
  unit.slots = assignSlots(unit.context(), unit.code);
  if (!unit.source.unoptimised && !frameFits(unit.context(), unit.slots)) unit.fallback = Fallback::FrameTooLarge;
}

void frames(Unit& unit) { unit.movesStackPointer = layOutFrame(unit.context(), unit.slots, unit.code); }
void comparisons(Unit& unit) { reorderComparisons(unit.code); }
void propagation(Unit& unit) { propagate(unit.code, unit.hasStackPointer); }
void sinking(Unit& unit) { sink(unit.code, unit.context().allocatable()); }
void blockLayout(Unit& unit) { layOutBlocks(unit.code, unit.source.isMain ? 1 : ir::kCallsOfMethod); }

std::vector<ListingLine> asIr(const Unit& unit) { return ir::list(unit.program.module, unit.source); }
std::vector<ListingLine> asWebs(const Unit& unit) { return listWithWebs(unit.context()); }
std::vector<ListingLine> asMachineCode(const Unit& unit) { return list(unit.context(), unit.code); }

constexpr Pass kPasses[] = {
    {"select", select, asIr},
    {"zero-tests", zeroTests, asIr, When::Optimised},
    {"liveness", liveness, nullptr},
    {"webs", webs, asWebs},
    {"registers", registers, asMachineCode},
    {"early-stores", earlyStores, asMachineCode, When::Optimised},
    {"recolour", recolouring, asMachineCode, When::Optimised},
    {"slots", slots, nullptr},
    // Here a recursion's registers are pinned.
    {"frames", frames, asMachineCode},
    {"comparisons", comparisons, asMachineCode, When::Optimised},
    // Layout does better once branches are threaded, and its copies then give these two passes more to find.
    {"propagate", propagation, asMachineCode, When::Small},
    {"sink", sinking, asMachineCode, When::Small},
    {"layout", blockLayout, asMachineCode, When::Optimised},
    {"propagate", propagation, asMachineCode, When::Optimised},
    {"sink", sinking, asMachineCode, When::Optimised},
};

const Pass* firstAfterPins() { return std::ranges::find(kPasses, &frames, &Pass::run); }

}  // namespace

std::span<const Pass> passesBeforePins() { return {std::begin(kPasses), firstAfterPins()}; }
std::span<const Pass> passesAfterPins() { return {firstAfterPins(), std::end(kPasses)}; }

}  // namespace djc::machine
