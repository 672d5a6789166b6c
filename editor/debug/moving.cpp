// The requests that move the program, and that give it input. Each only begins its move; the host then runs it.
#include <fmt/format.h>

#include <array>

#include "editor/debug/requests.h"
#include "support/diagnostics.h"
#include "support/text.h"

namespace djc::editor::dap {
namespace {

using debugger::Move;
using Phase = Context::Phase;

std::uint64_t threadIn(const Context& context, const Arguments& arguments) {
  return context.target().isForeign() && arguments.count("threadId") == kDismThread ? kDismThread : kProgramThread;
}

bool movesByInstruction(const Context& context, const Arguments& arguments) {
  return !context.target().hasSource() || threadIn(context, arguments) == kDismThread ||
         arguments.text("granularity") == "instruction";
}

void setRunning(Context& context) {
  context.phase = Phase::Running;
  context.containers.clear();
  context.returned.reset();
}

// Call it once the session has begun the move.
Json setOff(Context& context, Errand::Kind kind, std::uint64_t thread = kProgramThread) {
  context.errand = {kind, thread, context.machine().steps};
  setRunning(context);
  return Json::object();
}

Json start(Context& context, const Arguments& /*arguments*/) {
  if (context.phase != Phase::Configuring) throw Refusal("The program has already started.");
  const Launch& launch = context.launch;
  if (const std::optional<std::uint64_t> step = context.debuggee.firstStep(); step && launch.debugs) {
    context.session.beginGoingTo(*step);
    return setOff(context, Errand::Kind::ToStep);
  }
  if (!launch.stopsOnEntry || !launch.debugs) {
    context.session.beginRun();
    return setOff(context, Errand::Kind::Forward);
  }
  if (context.target().hasSource()) {
    context.session.begin(Move::Step);
  } else {
    context.session.beginGoingTo(0);
  }
  return setOff(context, Errand::Kind::ToEntry);
}

template <Move kByLine, Move kByInstruction>
Json moveForward(Context& context, const Arguments& arguments) {
  const std::uint64_t thread = threadIn(context, arguments);
  context.session.begin(movesByInstruction(context, arguments) ? kByInstruction : kByLine);
  return setOff(context, Errand::Kind::Forward, thread);
}

template <Move kByLine, Move kByInstruction>
Json moveBack(Context& context, const Arguments& arguments) {
  const bool isByInstruction = movesByInstruction(context, arguments);
  context.session.begin(isByInstruction ? kByInstruction : kByLine);
  return setOff(context, isByInstruction ? Errand::Kind::Back : Errand::Kind::BackByLines,
                threadIn(context, arguments));
}

// As in other debuggers, stepping out of `main` runs on to the end.
Json stepOut(Context& context, const Arguments& arguments) {
  const debugger::Target& target = context.target();
  if (!target.hasSource()) throw Refusal("A DISM program has no calls to step out of.");
  const std::uint64_t thread = threadIn(context, arguments);
  const debugger::MemoryView memory = context.session.memory();
  const std::vector<debugger::Frame>& frames = memory.frames();
  if (frames.empty() || (frames.front().call && frames.front().call->method == target.symbols().main())) {
    context.session.begin(Move::Continue);
  } else {
    context.session.beginFinish(0);
  }
  return setOff(context, Errand::Kind::Forward, thread);
}

Json goTo(Context& context, const Arguments& arguments) {
  context.session.beginGoingTo(arguments.requiredCount("step"));
  return setOff(context, Errand::Kind::ToStep);
}

Json pause(Context& context, const Arguments& /*arguments*/) {
  if (context.phase != Phase::Stopped) reportStop(context, context.session.interrupt());
  return Json::object();
}

// ---- Input ----

// The first word that `rdn` could not read, if there is one.
std::optional<std::string_view> findWrongWord(std::string_view text) {
  for (const std::string_view word : splitWords(text)) {
    dism::Input input(word);
    if (!input.readNumber() || input.hasMore()) return word;
  }
  return std::nullopt;
}

// The move that was waiting goes on.
void resume(Context& context) {
  context.endStep.reset();
  if (context.phase != Phase::WantsInput) return;
  setRunning(context);
  if (context.launch.debugs) {
    context.client.sendEvent("continued", {{"threadId", context.errand.thread}, {"allThreadsContinued", true}});
  }
}

Json giveInput(Context& context, const Arguments& arguments) {
  const std::string text = arguments.text("text").value_or("");
  const bool ends = arguments.flag("end").value_or(false);
  if (const std::optional<std::string_view> word = findWrongWord(text)) {
    throw Refusal(fmt::format("{} is not a number from 0 to {}.", quote(*word), dism::kLargestImmediate));
  }
  context.session.addInput(text);
  if (ends) context.session.refuseInput();
  resume(context);
  return Json::object();
}

}  // namespace

bool offerInput(Context& context, std::string_view text) {
  if (context.phase != Phase::WantsInput || findWrongWord(text)) return false;
  context.session.addInput(text);
  resume(context);
  return true;
}

std::span<const Request> movingRequests() {
  using enum Request::Kind;
  static constexpr auto kRequests = std::to_array<Request>({
      {"configurationDone", start, Always},
      {"continue", moveForward<Move::Continue, Move::Continue>, Action},
      {"next", moveForward<Move::Next, Move::NextInstruction>, Action},
      {"stepIn", moveForward<Move::Step, Move::StepInstruction>, Action},
      {"stepOut", stepOut, Action},
      {"stepBack", moveBack<Move::ReverseNext, Move::ReverseStepInstruction>, Action},
      {"dj/stepBackIn", moveBack<Move::ReverseStep, Move::ReverseStepInstruction>, Action},
      {"reverseContinue", moveBack<Move::ReverseContinue, Move::ReverseContinue>, Action},
      {"pause", pause, Action},
      {"dj/goTo", goTo, Action},
      {"dj/input", giveInput, Always},
  });
  return kRequests;
}

}  // namespace djc::editor::dap
