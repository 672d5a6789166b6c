// A small editor for the tests, which talks to a server in the same process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "editor/language/server.h"
#include "editor/positions.h"

namespace djc::testing {

using Json = nlohmann::json;

class Client {
 public:
  explicit Client(editor::Host host = {}, std::string uri = "file:///work/a.dj");

  // The whole response.
  Json request(const std::string& method, const Json& parameters);
  void notify(const std::string& method, const Json& parameters);

  // An `@` in the text is not sent, and marks the cursor.
  void open(std::string text);
  // Types at the cursor.
  void type(const std::string& text);
  // The response to "textDocument/METHOD" at the cursor.
  Json ask(const std::string& method, Json parameters = Json::object());

  const Json& diagnostics() const { return diagnostics_; }
  std::string textOf(const Json& range) const;
  // The text as a WorkspaceEdit would leave it.
  std::string edited(const Json& edit) const;

 private:
  Json exchange(const Json& message);
  Json cursor() const;
  std::uint32_t offsetOf(const Json& position) const;

  editor::LanguageServer server_;
  std::string uri_;
  std::string text_;
  std::size_t cursor_ = 0;
  Json diagnostics_;
};

}  // namespace djc::testing
