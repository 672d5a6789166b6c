// The only part of the debugger that waits: it reads lines for the command line, and looks for Ctrl-C between slices.
#include "commands/debugging.h"

#include <fmt/format.h>

#include <memory>

#include "debugger/command_line/command_line.h"
#include "debugger/command_line/completion.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "platform/stack.h"
#include "platform/terminal.h"
#include "runtime/reports/fault_report.h"

namespace djc {
namespace {

std::string readInput(const std::string& path) {
  constexpr std::size_t kLargestInput = std::size_t{1} << 28;
  try {
    return readFile(path, kLargestInput);
  } catch (const FileError& error) {
    throw debugger::Refusal(error.what());
  }
}

void interact(debugger::Target& target, const DebugRequest& request, dism::StandardStreams& streams) {
  debugger::Session session(target, request.run);
  debugger::CommandLine commands(session, streams.out(), readInput);
  try {
    commands.open(request.inputPath, request.step);
  } catch (const debugger::Refusal& refusal) {
    throw FileError(refusal.what());
  }
  const std::unique_ptr<Terminal> terminal = openTerminal(streams, [&](std::string_view line) {
    return Completions{debugger::lastWordOf(line).size(), commands.complete(line)};
  });
  while (!commands.hasQuit()) {
    if (terminal->wasInterrupted()) commands.interrupt();
    if (commands.isRunning()) {
      commands.runSlice();
    } else if (const auto line = terminal->readLine(commands.prompt()); line || !terminal->wasInterrupted()) {
      commands.enter(line);
    } else {
      commands.interrupt();
    }
    streams.flush();
  }
}

}  // namespace

void debugDism(const dism::Listing& listing, const DebugRequest& request, dism::StandardStreams& streams) {
  debugger::Target target(listing);
  interact(target, request, streams);
}

void debugProgram(const Subject& subject, const DebugRequest& request) {
  const Source text("the DISM", toDismText(subject.compiled, subject.source));
  const dism::LoadResult loaded = dism::load(text);
  const dism::Listing listing(text, loaded);
  debugger::Target target(listing, subject);
  dism::StandardStreams streams;
  interact(target, request, streams);
}

bool debugForeignDism(const Source& source, const CheckedProgram& checked, const Edition& edition,
                      const std::string& dismPath, const DebugRequest& request) {
  const Source text(dismPath, readFile(dismPath, dism::kFileSizeLimit));
  const dism::LoadResult loaded = dism::load(text);
  dism::StandardStreams streams;
  streams.err().write(reportRemarks(text, loaded, wantsColour()));
  streams.flush();
  if (loaded.error) return false;

  const dism::Listing listing(text, loaded);
  debugger::Target target(listing, source, checked.symbols,
                          debugger::learnerFor(checked, edition, loaded.program, runOnLargeStack,
                                               request.step.value_or(0), request.run.maxSteps));
  interact(target, request, streams);
  return true;
}

}  // namespace djc
