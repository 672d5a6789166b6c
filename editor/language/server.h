// The language server for DJ and DISM: a message in, and messages out.
//
// It has no thread, clock or file of its own, so the same code serves `djc --lsp` and a web page. A message is
// JSON-RPC without its header (see editor/framing.h). Call it inside runOnLargeStack (platform/stack.h).
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "editor/settings.h"

namespace djc::editor {

class LanguageServer {
 public:
  explicit LanguageServer(Host host);
  LanguageServer(const LanguageServer&) = delete;
  LanguageServer& operator=(const LanguageServer&) = delete;
  ~LanguageServer();

  // A request always gets one response, if only an error. Nothing that a message holds makes this throw.
  std::vector<std::string> receive(std::string_view message);

  // Whether the editor has said `exit`.
  bool hasExited() const;
  // As the protocol asks: 0 if the editor has asked for `shutdown`, and otherwise 1.
  int exitStatus() const;

 private:
  class Session;  // This keeps the JSON library, which is slow to compile, out of the header.

  std::unique_ptr<Session> session_;
};

}  // namespace djc::editor
