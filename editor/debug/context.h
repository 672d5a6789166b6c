// What the requests about a launched program share: the program, its session, and what one request leaves for the next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "debugger/session.h"
#include "editor/debug/debuggee.h"

namespace djc::editor::dap {

// A run has no threads. But an editor shows and steps one thread at a time, so another compiler's code is offered as
// two: one that stands in the DJ program, and one that stands in the DISM file.
constexpr std::uint64_t kProgramThread = 1;
constexpr std::uint64_t kDismThread = 2;

// The client asks for the text of djc's own DISM by this number, since that is in no file.
constexpr std::uint64_t kDismReference = 1;

// The move that is under way, or was made last.
struct Errand {
  enum class Kind : std::uint8_t { Forward, Back, BackByLines, ToEntry, ToStep };

  Kind kind = Kind::Forward;
  std::uint64_t thread = kProgramThread;
  std::uint64_t firstStep = 0;
};

// A breakpoint of the session, as the client knows it.
struct ClientBreakpoint {
  std::string key;  // All that the client said of it. One that is asked for again is kept, and so is its count of hits.
  Word number = 0;
  bool isInDism = false;
  bool isPending = false;
};

// Something that the client can unfold into variables.
struct Container {
  enum class Kind : std::uint8_t { Locals, Statics, Object, Heap, Registers, Memory };

  Kind kind{};
  std::size_t frame = 0;   // For Locals.
  debugger::Value object;  // For Object.
};

struct Context {
  enum class Phase : std::uint8_t { Configuring, Running, WantsInput, Stopped, Ended };
  // The client replaces all the breakpoints of one group at a time.
  enum class Group : std::uint8_t { DjLines, DismLines, Functions, Instructions, Data };

  // Throws Refusal.
  Context(Launch wanted, reference::StackProvider onFreshStack, Client& editor)
      : client(editor),
        launch(std::move(wanted)),
        debuggee(launch, onFreshStack, client),
        counts(launch.profiles ? debuggee.target().listing().size() : 0),
        session(debuggee.target(), {.maxSteps = launch.maxSteps.value_or(dism::kNoStepLimit)}, counts) {
    session.restart(launch.input, launch.asksForInput);
  }

  Client& client;
  const Launch launch;
  Debuggee debuggee;
  std::vector<std::uint64_t> counts;  // How often each instruction has run, if the launch asks for a profile.
  debugger::Session session;

  Phase phase = Phase::Configuring;
  Errand errand;
  std::optional<std::uint64_t> endStep;  // Where the run stopped when it last came to its end.
  std::uint64_t numbersPrinted = 0;

  std::map<Group, std::vector<ClientBreakpoint>> breakpoints;
  std::vector<std::pair<std::string, debugger::Value>> watchables;  // A `dataId` is an index.

  // These two last until the next move. A `variablesReference` is an index plus 1.
  std::vector<Container> containers;
  std::optional<debugger::Stop::Return> returned;

  const debugger::Target& target() const { return session.target(); }
  const dism::Listing& listing() const { return session.target().listing(); }
  const dism::Machine& machine() const { return session.machine(); }
};

}  // namespace djc::editor::dap
