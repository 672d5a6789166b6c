// The requests that show where the program stands: its threads, its stack of calls, and its instructions.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "editor/debug/paths.h"
#include "editor/debug/requests.h"
#include "support/diagnostics.h"
#include "support/numbers.h"

namespace djc::editor::dap {
namespace {

// The one frame of the DISM's thread has the first id, and the frames of the program follow, innermost first.
constexpr std::uint64_t kDismFrameId = 1;
constexpr std::uint64_t kInnermostFrameId = 2;

Json listThreads(Context& context, const Arguments& /*arguments*/) {
  Json threads = Json::array();
  const Text& program = context.launch.dj ? *context.launch.dj : *context.launch.dism;
  threads.push_back({{"id", kProgramThread}, {"name", fileNameOf(program.source().name())}});
  if (context.target().isForeign()) {
    threads.push_back({{"id", kDismThread}, {"name", fileNameOf(context.debuggee.dism().source().name())}});
  }
  return {{"threads", std::move(threads)}};
}

// Adds the fields that say where an instruction is: in the DJ program if that is known and wanted, or else in the DISM.
void addPosition(Json& object, const Context& context, Word address, bool prefersDism, const char* sourceField) {
  if (address >= context.listing().size()) return;
  Json place = prefersDism ? Json() : placeInDj(context, address);
  object[sourceField] = sourceOf(context, place.is_null());
  if (place.is_null()) place = context.client.placeOf(context.debuggee.dism(), context.listing().spanOf(address));
  object["line"] = place["line"];
  object["column"] = place["column"];
}

Json toFrame(const Context& context, std::uint64_t id, const std::string& name, std::optional<Word> pc) {
  Json frame = {{"id", id}, {"name", name}, {"line", 0}, {"column", 0}};
  if (!pc) return frame;
  frame["instructionPointerReference"] = std::to_string(*pc);
  addPosition(frame, context, *pc, id == kDismFrameId, "source");
  return frame;
}

// Where no call is known, the instruction itself stands for the frame.
Json traceMachine(const Context& context, std::uint64_t id, const Arguments& arguments) {
  const Word pc = context.machine().pc;
  Json frames = Json::array();
  if (arguments.count("startFrame").value_or(0) == 0) {
    frames.push_back(toFrame(context, id, "address " + context.listing().nameOf(pc), pc));
  }
  return {{"stackFrames", std::move(frames)}, {"totalFrames", 1}};
}

Json traceStack(Context& context, const Arguments& arguments) {
  if (arguments.count("threadId") == kDismThread) return traceMachine(context, kDismFrameId, arguments);
  debugger::Describer describer = context.session.describer();
  if (!context.target().hasSource() || describer.memory().frames().empty()) {
    return traceMachine(context, kInnermostFrameId, arguments);
  }
  const std::vector<debugger::Frame>& all = describer.memory().frames();
  const std::uint64_t first = arguments.count("startFrame").value_or(0);
  const std::uint64_t levels = arguments.count("levels").value_or(0);  // 0 means all.
  Json frames = Json::array();
  for (std::uint64_t index = first; index < all.size() && (levels == 0 || index < first + levels); ++index) {
    const debugger::Frame& frame = all[index];
    const std::string call = describer.describe(frame);
    frames.push_back(toFrame(context, kInnermostFrameId + index,
                             frame.call ? describer.flagged(call, frame.problem) : call, frame.pc));
  }
  return {{"stackFrames", std::move(frames)}, {"totalFrames", all.size()}};
}

Json giveSource(Context& context, const Arguments& arguments) {
  if (arguments.count("sourceReference") != kDismReference) throw Refusal("There is no such source.");
  return {{"content", context.debuggee.dism().source().text()}};
}

Json toInstruction(const Context& context, std::int64_t address) {
  const dism::Listing& listing = context.listing();
  // The protocol asks for exactly as many as were wanted, so there is filler beyond either end of the program.
  if (address < 0 || address >= listing.size()) {
    return {{"address", "-1"}, {"instruction", ""}, {"presentationHint", "invalid"}};
  }
  const auto known = static_cast<Word>(address);
  Json instruction = {{"address", std::to_string(known)}, {"instruction", listing.textOf(known)}};
  if (const dism::Label* label = dism::labelBefore(listing.program(), known); label && label->address == known) {
    instruction["symbol"] = "#" + label->name;
    instruction["instruction"] = fmt::format("#{}: {}", label->name, listing.textOf(known));
  }
  if (context.target().lineOf(known) != 0 || context.launch.dism) {
    addPosition(instruction, context, known, false, "location");
  }
  return instruction;
}

Json disassemble(Context& context, const Arguments& arguments) {
  constexpr std::uint64_t kMostInstructions = 10'000;
  const std::int64_t first =
      addressIn(arguments, "memoryReference") + arguments.integer("instructionOffset").value_or(0);
  const std::uint64_t count = arguments.requiredCount("instructionCount");
  if (count > kMostInstructions) throw Refusal(fmt::format("Ask for at most {} instructions.", kMostInstructions));
  Json instructions = Json::array();
  for (std::int64_t address = first; instructions.size() < count; ++address) {
    instructions.push_back(toInstruction(context, address));
  }
  return {{"instructions", std::move(instructions)}};
}

}  // namespace

std::size_t frameIn(const Arguments& arguments) {
  const std::uint64_t id =
      std::clamp<std::uint64_t>(arguments.count("frameId").value_or(0), kInnermostFrameId, SIZE_MAX);
  return static_cast<std::size_t>(id - kInnermostFrameId);
}

std::int64_t addressIn(const Arguments& arguments, const std::string& name) {
  const std::string reference = arguments.requiredText(name);
  const std::optional<Word> address = toNumber<Word>(reference);
  if (!address) throw Refusal(fmt::format("{} is not the address of an instruction.", quote(reference)));
  return *address + arguments.integer("offset").value_or(0);
}

Json sourceOf(const Context& context, bool isDism) {
  const std::optional<Text>& file = isDism ? context.launch.dism : context.launch.dj;
  if (file) return {{"name", fileNameOf(file->source().name())}, {"path", file->source().name()}};
  return {{"name", fmt::format("{}.dism", fileNameOf(context.launch.dj->source().name()))},
          {"sourceReference", kDismReference}};
}

Json placeInDj(const Context& context, Word address) {
  const Span span = context.debuggee.spanOf(address);
  return span.empty() ? Json() : context.client.placeOf(*context.launch.dj, span);
}

std::span<const Request> codeRequests() {
  using enum Request::Kind;
  static constexpr auto kRequests = std::to_array<Request>({
      {"threads", listThreads, Always},
      {"source", giveSource, Always},
      {"stackTrace", traceStack},
      {"disassemble", disassemble},
  });
  return kRequests;
}

}  // namespace djc::editor::dap
