// Sends any bytes to the language server, and then opens them as a DJ file and as a DISM file and asks about those.
#include <nlohmann/json.hpp>
#include <string>

#include "editor/framing.h"
#include "editor/language/server.h"
#include "platform/stack.h"
#include "support/source.h"
#include "support/text.h"
#include "tests/fuzz/fuzzing.h"

namespace djc::fuzzing {
namespace {

using Json = nlohmann::json;

void send(editor::LanguageServer& server, std::string_view message) {
  constexpr int kInternalError = -32603;
  for (const std::string& reply : server.receive(message)) {
    require(Json::parse(reply).value("/error/code"_json_pointer, 0) != kInternalError, "nothing unforeseen is thrown");
  }
}

void sendJson(editor::LanguageServer& server, const Json& message) {
  send(server, message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void askAbout(editor::LanguageServer& server, const char* uri, std::string_view text) {
  sendJson(server,
           {{"method", "textDocument/didOpen"}, {"params", {{"textDocument", {{"uri", uri}, {"text", text}}}}}});
  const Source source("", std::string(text));
  for (const std::size_t quarters : {1U, 2U, 3U, 4U}) {
    const auto offset = static_cast<std::uint32_t>(source.text().size() * quarters / 4);
    const std::uint32_t line = source.lineOf(offset);
    Json parameters = {{"textDocument", {{"uri", uri}}}, {"newName", "x"}};
    parameters["position"] = {{"line", line - 1}, {"character", offset - source.spanOfLine(line).begin}};
    parameters["range"] = {{"start", parameters["position"]}, {"end", parameters["position"]}};
    for (const std::string method : {"hover", "definition", "references", "prepareRename", "rename", "completion",
                                     "signatureHelp", "documentSymbol", "codeAction"}) {
      sendJson(server, {{"id", 1}, {"method", "textDocument/" + method}, {"params", parameters}});
    }
  }
}

}  // namespace

void fuzz(std::string_view input) {
  runOnLargeStack([&] {
    editor::LanguageServer server({.warnings = {WarningLevel::All}});
    send(server, R"({"id":0,"method":"initialize"})");
    askAbout(server, "file:///a.dj", input);
    askAbout(server, "file:///a.dism", input);
    editor::MessageReader reader;
    reader.feed(input);
    while (const std::optional<std::string> message = reader.next()) send(server, *message);
    // A mutation seldom keeps a header's length right, so each line is sent as a message too.
    for (const std::string_view line : splitWords(input, "\n")) send(server, line);
    return 0;
  });
}

}  // namespace djc::fuzzing
