// The commands that show memory in DJ's terms: calls, variables and objects. Each reads memory afresh, so the views
// are right after any move, backwards too.
#include <fmt/format.h>

#include <algorithm>

#include "debugger/command_line/commands.h"
#include "debugger/reports/backtrace.h"
#include "support/numbers.h"

namespace djc::debugger {
namespace {

const Frame& chosenFrame(const Context& context, const MemoryView& memory) {
  if (context.frame >= memory.frames().size()) throw Refusal("No method is running.");
  return memory.frames()[context.frame];
}

void showBacktrace(Context& context, std::string_view count) {
  Describer describer = context.session.describer();
  const std::vector<Frame>& frames = describer.memory().frames();
  chosenFrame(context, describer.memory());
  std::vector<std::string> lines;
  for (const Frame& frame : std::span(frames).first(std::min<std::size_t>(countIn(count, UINT32_MAX), frames.size()))) {
    lines.push_back(describeInPlace(context, describer, frame));
    if (!count.empty()) context.out.print("#{:<5} {}\n", lines.size() - 1, lines.back());
  }
  if (count.empty()) context.out.write(formatBacktrace(lines));
}

void choose(Context& context, std::int64_t number) {
  Describer describer = context.session.describer();
  if (number < 0 || number >= std::ssize(describer.memory().frames())) {
    throw Refusal(fmt::format("There is no frame {}.", number));
  }
  context.frame = static_cast<std::size_t>(number);
  const Frame& frame = chosenFrame(context, describer.memory());
  context.out.print("#{:<5} {}\n", number, describeInPlace(context, describer, frame));
  if (frame.pc) showCodeAt(context, *frame.pc, false);
}

void chooseFrame(Context& context, std::string_view number) {
  if (!number.empty() && !toNumber<Word>(number)) throw Refusal("Usage: frame [NUMBER]");
  choose(context, toNumber<Word>(number).value_or(context.frame));
}

template <std::int64_t kDirection>
void chooseNeighbour(Context& context, std::string_view count) {
  choose(context, static_cast<std::int64_t>(context.frame) + kDirection * countIn(count, 1));
}

void showLocals(Context& context, std::string_view /*arguments*/) {
  Describer describer = context.session.describer();
  const Frame& frame = chosenFrame(context, describer.memory());
  if (!frame.call) throw Refusal(describer.describe(frame));
  if (!frame.isReady) throw Refusal("This call has not set up its frame yet.");
  if (std::ranges::none_of(frame.slots, [](const Slot& slot) { return slot.type.has_value(); })) {
    context.out.write("No locals.\n");
  }
  for (const Slot& slot : frame.slots) {
    if (slot.type) context.out.print("{}\n", describer.describe(slot));
  }
}

// Each is one slot, or a long run of slots that have the same name and value.
std::vector<std::span<const Slot>> foldRuns(const dism::Machine& machine, std::span<const Slot> slots) {
  constexpr std::size_t kShortestFolded = 8;
  std::vector<std::span<const Slot>> rows;
  while (!slots.empty()) {
    const auto differs = [&](const Slot& slot) {
      return slot.name != slots.front().name || machine.memory[slot.address] != machine.memory[slots.front().address];
    };
    const auto run = static_cast<std::size_t>(std::ranges::find_if(slots, differs) - slots.begin());
    rows.push_back(slots.first(run >= kShortestFolded ? run : 1));
    slots = slots.subspan(rows.back().size());
  }
  return rows;
}

// One wrong pointer can make a region of nearly all memory, so only the two ends of a long one are shown.
void showSlots(Context& context, Describer& describer, std::span<const Slot> slots) {
  constexpr std::size_t kRowsAtEachEnd = 16;
  const std::vector<std::span<const Slot>> rows = foldRuns(context.machine(), slots);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (index == kRowsAtEachEnd && rows.size() > 2 * kRowsAtEachEnd + 1) {
      const Slot& first = rows[index].front();
      index = rows.size() - kRowsAtEachEnd;
      const Slot* const end = rows[index].data();
      context.out.print("{:>7}  {} more words; `x/{} {}` shows them\n", "...", end - &first, end - &first,
                        std::min(first.address, end[-1].address));
    }
    context.out.print("{:>7}  {}\n", rows[index].front().address, describer.describe(rows[index].front()));
    if (rows[index].size() > 1) context.out.print("{:>7}  the same, as far as {}\n", "...", rows[index].back().address);
  }
}

void showRegions(Context& context, Describer& describer, const std::vector<Region>& regions, std::string_view count) {
  constexpr Word kUsualCount = 50;
  const std::size_t shown = std::min<std::size_t>(countIn(count, kUsualCount), regions.size());
  if (regions.empty()) context.out.write("It is empty.\n");
  for (const Region& region : std::span(regions).first(shown)) {
    context.out.print("{}\n", describer.flagged(region.title, region.problem));
    showSlots(context, describer, region.slots);
  }
  if (shown < regions.size()) {
    context.out.print("... and {} more; give a larger COUNT to see them.\n", regions.size() - shown);
  }
}

void showHeap(Context& context, std::string_view count) {
  Describer describer = context.session.describer();
  const std::string& problem = describer.memory().heap().problem;
  if (!problem.empty()) context.out.print("{}\n", describer.flagged("", problem));
  showRegions(context, describer, describer.memory().heapRegions(), count);
}

void showStack(Context& context, std::string_view count) {
  Describer describer = context.session.describer();
  showRegions(context, describer, describer.memory().stackRegions(), count);
}

}  // namespace

std::string describeInPlace(const Context& context, Describer& describer, const Frame& frame) {
  std::string text = describer.describe(frame);
  if (frame.pc) text += " at " + context.target().placeOf(*frame.pc);
  if (frame.isPresumed) text += " (going by the frame; the code may be another method's)";
  return frame.call ? describer.flagged(text, frame.problem) : text;
}

std::vector<Command> frameCommands(const Target& target) {
  using enum Command::Repeat;
  if (!target.hasSource()) return {};
  return {
      {"backtrace", "bt,where", "[COUNT]", "List the calls in progress, innermost first", showBacktrace},
      {"frame", "f", "[NUMBER]", "Choose the call whose variables are shown", chooseFrame},
      {"up", "", "[COUNT]", "Choose the caller", chooseNeighbour<1>, Again},
      {"down", "", "[COUNT]", "Choose the callee", chooseNeighbour<-1>, Again},
      {"info locals", "i l,info args", "", "Show `this`, the parameters and the locals", showLocals},
      {"info heap", "", "[COUNT]", "Show the statics and the objects, word by word", showHeap},
      {"info stack", "", "[COUNT]", "Show the frames, word by word", showStack},
  };
}

}  // namespace djc::debugger
