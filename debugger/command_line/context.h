// What the commands share: the session, where their text goes, and what one command remembers for the next.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/session.h"
#include "runtime/streams.h"

namespace djc::debugger {

// Gives all of a file, or throws Refusal with a phrase that says why it cannot.
using FileReader = std::function<std::string(const std::string& path)>;

struct Context {
  enum class State : std::uint8_t { WantsCommand, Running, WantsInput, Finished };

  struct Display {
    Word number = 0;
    std::string expression;
  };

  Session& session;
  dism::Output& out;
  FileReader readFile;

  State state = State::WantsCommand;
  std::string_view commandName;
  std::optional<std::string> inputPath;
  std::size_t frame = 0;           // The one whose variables are meant.
  Word lastBreakpointReached = 0;  // 0 if the last stop had another reason.
  std::vector<Display> displays;
  Word lastDisplayNumber = 0;

  bool movesByInstruction = false;
  // The call that the last stop named.
  std::optional<MethodId> shownMethod;
  std::vector<Word> shownCalls;

  // Where `list` and `x` go on from.
  struct {
    const Source* source = nullptr;
    std::uint32_t line = 0;
  } nextListed;
  struct {
    Word address = 0;
    Word count = 1;
    bool isCode = false;
  } nextExamined;

  const Target& target() const { return session.target(); }
  const dism::Listing& listing() const { return session.target().listing(); }
  const dism::Machine& machine() const { return session.machine(); }
};

}  // namespace djc::debugger
