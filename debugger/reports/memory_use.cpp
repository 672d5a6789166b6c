// Optimised objects need not say what class they have, so the heap cannot be read afterwards. Instead the run is
// repeated at full speed, with a stop at each `new`. Nothing is ever freed, so there are at most 65,536 of those.
#include "debugger/reports/memory_use.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "codegen/course/layout.h"
#include "runtime/engines/runner.h"
#include "support/words.h"

namespace djc {
namespace {

using dism::Word;

// Where the heap and the stack end, in either layout. They have met when the heap pointer passes the stack pointer.
class Extents {
 public:
  Extents(const DebugInfo& debug, const dism::Machine& machine) : debug_(debug), machine_(machine) {}

  Word heapPointer() const {
    return std::min(
        debug_.followsCourse ? machine_.registers[course::kHeapRegister] : machine_.memory[layout::kHeapPointerAddress],
        dism::kMemorySize);
  }
  Word stackPointer() const {
    return machine_.registers[debug_.followsCourse ? course::kStackRegister : layout::kStackRegister];
  }
  Word stackStart() const { return debug_.followsCourse ? course::kStackStart : debug_.stackStart; }

  // The lowest word from `begin` up to `end` that has been written, or else `end`.
  Word firstWritten(Word begin, Word end) const {
    const auto* const written = machine_.written.data();
    return static_cast<Word>(std::find(written + std::min(begin, end), written + end, true) - written);
  }

  // Above djc's own stack some words are set aside for the whole run, and only those that were used count.
  Word stackWordsFrom(Word lowest) const {
    const Word firstSetAside = debug_.followsCourse ? dism::kMemorySize : debug_.stackStart + layout::kRedZone;
    const auto unused =
        std::count(machine_.written.begin() + std::max(firstSetAside, lowest), machine_.written.end(), false);
    return dism::kMemorySize - lowest - static_cast<Word>(unused);
  }

 private:
  const DebugInfo& debug_;
  const dism::Machine& machine_;
};

// For each `new`, an instruction that it executes before it writes to the object, and the one that has its role.
std::map<Word, Word> allocationsOf(const Subject& subject) {
  std::map<Word, Word> allocations;
  for (Word address = 0; address < subject.compiled.program.code.size(); ++address) {
    const InstructionInfo& info = subject.infoAt(address);
    if (info.role != Role::Allocate) continue;
    Word first = address;
    // The stack machine moves the heap pointer last, and djc's own code moves it first.
    while (subject.compiled.debug.followsCourse && subject.infoAt(first - 1).origin.span == info.origin.span) --first;
    allocations[first] = address;
  }
  return allocations;
}

// The origin of an allocation is the text `new Name()`.
std::string classMadeAt(const Subject& subject, Word address) {
  const std::vector<std::string_view> tokens = roughTokens(subject.source.text(subject.infoAt(address).origin.span));
  const auto keyword = std::ranges::find(tokens, "new");
  return tokens.end() - keyword > 1 ? std::string(keyword[1]) : "(unknown)";
}

std::vector<MemoryUse::Objects> sumByClass(const Subject& subject, const std::map<Word, Word>& countByAddress) {
  std::map<std::string, MemoryUse::Objects> byName;
  for (const auto& [address, count] : countByAddress) {
    const std::string name = classMadeAt(subject, address);
    MemoryUse::Objects& objects = byName.try_emplace(name, MemoryUse::Objects{name}).first->second;
    objects.count += count;
    objects.words += count * subject.infoAt(address).words;
  }
  std::vector<MemoryUse::Objects> classes;
  for (const auto& [name, objects] : byName) {
    if (objects.count > 0) classes.push_back(objects);
  }
  std::ranges::stable_sort(classes, std::greater(), &MemoryUse::Objects::words);
  return classes;
}

bool haltedWith(const dism::Outcome& outcome, HaltCode code) {
  return outcome.halted() && outcome.value == static_cast<Word>(code);
}

}  // namespace

bool isOutOfMemory(const dism::Outcome& outcome) {
  return haltedWith(outcome, HaltCode::HeapFull) || haltedWith(outcome, HaltCode::StackFull);
}

std::optional<dism::PeakMemory> peakMemoryLeftIn(const Subject& subject, const dism::Machine& machine) {
  // No frame leaves this many words in a row unwritten, so the stack has never been below such a gap.
  constexpr Word kSureGap = 4096;
  const Extents extents(subject.compiled.debug, machine);
  const Word lowest = extents.firstWritten(extents.heapPointer(), dism::kMemorySize);
  if (lowest - extents.heapPointer() < kSureGap) return std::nullopt;
  return dism::PeakMemory{extents.heapPointer(), extents.stackWordsFrom(lowest)};
}

MemoryUse measureMemory(const Subject& subject, std::span<const Word> numbersRead, dism::RunOptions options) {
  const std::map<Word, Word> allocations = allocationsOf(subject);
  std::vector<Word> traps;
  for (const auto& [first, address] : allocations) traps.push_back(first);
  options.countSteps = true;
  dism::Runner runner(subject.compiled.program, options, {}, traps);
  const dism::Code code = decode(subject.compiled.program);
  const dism::MachinePointer machine = dism::makeMachine();
  dism::RecordedConsole console(numbersRead);
  const Extents extents(subject.compiled.debug, *machine);

  std::map<Word, Word> countByAddress;
  Word lastAllocation = 0;
  Word heap = 0;
  Word lowestOfStack = dism::kMemorySize;
  dism::Outcome outcome = runner.run(*machine, console, options.maxSteps);
  while (outcome.status == dism::Status::StepLimit && machine->steps < options.maxSteps) {
    heap = extents.heapPointer();
    lowestOfStack = extents.firstWritten(heap, lowestOfStack);
    lastAllocation = allocations.at(machine->pc);
    ++countByAddress[lastAllocation];
    step(code, *machine, console);
    outcome = runner.run(*machine, console, options.maxSteps);
  }

  // The calls are what fills all but the heap, unless it was a `new` that failed.
  Word stackPointer = 0;
  if (haltedWith(outcome, HaltCode::HeapFull) && !countByAddress.empty()) {
    --countByAddress[lastAllocation];
    // Code that no recursion can reach has no stack, and may keep anything in the stack pointer's register.
    stackPointer = std::min(extents.stackPointer(), extents.stackStart());
    const bool leftNoRoom =
        stackPointer >= heap && stackPointer < extents.heapPointer() + subject.infoAt(lastAllocation).words;
    if (!leftNoRoom) stackPointer = extents.stackStart();
  } else {
    stackPointer = heap = extents.heapPointer();
  }
  MemoryUse use{.objects = sumByClass(subject, countByAddress), .heap = heap};
  use.peak = {heap, extents.stackWordsFrom(extents.firstWritten(heap, lowestOfStack))};
  if (isOutOfMemory(outcome)) use.stack = extents.stackStart() - std::min(stackPointer, extents.stackStart());
  use.peak.high = std::max(use.peak.high, use.stack);
  return use;
}

std::string explainLackOfMemory(Word haltCode, const MemoryUse& use) {
  return fmt::format("{}, because {}", meaningOfHalt(haltCode),
                     use.heap + use.stack < dism::kMemorySize / 2 ? "the object is too large"
                     : use.heap > use.stack                       ? "the heap is full"
                                                                  : "the stack is full");
}

std::string reportMemoryInUse(const MemoryUse& use) {
  constexpr std::size_t kMostClasses = 5;
  constexpr Word kSmallestHeapListed = dism::kMemorySize / 10;
  std::string text = fmt::format("Of the {} words of memory, the heap has {} and the stack {}.\n", dism::kMemorySize,
                                 use.heap, use.stack);
  if (use.heap < kSmallestHeapListed || use.objects.empty()) return text;
  text += fmt::format("DJ never frees an object, so the heap holds all that were made:\n{:>8} {:>8}  class\n", "words",
                      "objects");
  const std::size_t shown = std::min(use.objects.size(), kMostClasses);
  for (const MemoryUse::Objects& objects : std::span(use.objects).first(shown)) {
    text += fmt::format("{:>8} {:>8}  {}\n", objects.words, objects.count, objects.className);
  }
  if (shown < use.objects.size()) text += fmt::format("{:>17}  and {} more\n", "...", use.objects.size() - shown);
  return text;
}

}  // namespace djc
