// The debug adapter for DJ and DISM: a message in, and messages out. docs/debug-adapter.md describes the messages.
//
// It has no thread, clock or file of its own, so the same code serves `djc --dap` and a web page. A request that moves
// the program only begins the move. The host then runs it in slices, and passes on any message that arrives meanwhile:
//
//     while (!adapter.hasExited()) {
//       if (adapter.isBusy() && !messageIsWaiting()) send(adapter.runSlice());
//       else send(adapter.receive(nextMessage()));
//     }
//
// A message is JSON without its header (see editor/framing.h). Call it inside runOnLargeStack (platform/stack.h).
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "editor/settings.h"
#include "reference/evaluator.h"

namespace djc::editor {

class DebugAdapter {
 public:
  // `onFreshStack` is for following another compiler's DISM beside the reference evaluator.
  DebugAdapter(Host host, reference::StackProvider onFreshStack);
  DebugAdapter(const DebugAdapter&) = delete;
  DebugAdapter& operator=(const DebugAdapter&) = delete;
  ~DebugAdapter();

  // A request always gets one response, if only an error. Nothing that a message holds makes this throw.
  std::vector<std::string> receive(std::string_view message);

  // Whether the program is running, and so waits for `runSlice`.
  bool isBusy() const;
  // Runs it for a few hundredths of a second.
  std::vector<std::string> runSlice();

  // Whether the editor has said `disconnect`.
  bool hasExited() const;

 private:
  class Conversation;  // This keeps the JSON library, which is slow to compile, out of the header.

  std::unique_ptr<Conversation> conversation_;
};

}  // namespace djc::editor
