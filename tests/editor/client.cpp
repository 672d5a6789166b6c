// Its positions come from editor::Text, which has a test of its own, and which Neovim checks too.
#include "tests/editor/client.h"

#include <algorithm>
#include <stdexcept>

namespace djc::testing {

Client::Client(editor::Host host, std::string uri) : server_(std::move(host)), uri_(std::move(uri)) {
  request("initialize", Json::object());
}

Json Client::exchange(const Json& message) {
  Json response;
  for (const std::string& text : server_.receive(message.dump())) {
    const Json reply = Json::parse(text);
    if (reply.contains("id")) response = reply;
    if (reply.value("method", "") == "textDocument/publishDiagnostics") diagnostics_ = reply["params"]["diagnostics"];
    if (reply.value("method", "") == "window/logMessage") throw std::runtime_error(text);
  }
  return response;
}

Json Client::request(const std::string& method, const Json& parameters) {
  return exchange({{"id", 1}, {"method", method}, {"params", parameters}});
}

void Client::notify(const std::string& method, const Json& parameters) {
  exchange({{"method", method}, {"params", parameters}});
}

void Client::open(std::string text) {
  cursor_ = std::min(text.find('@'), text.size());
  text_ = std::move(text.erase(cursor_, 1));
  notify("textDocument/didOpen", {{"textDocument", {{"uri", uri_}, {"text", text_}}}});
}

void Client::type(const std::string& text) {
  const Json change = {{"range", {{"start", cursor()}, {"end", cursor()}}}, {"text", text}};
  notify("textDocument/didChange", {{"textDocument", {{"uri", uri_}}}, {"contentChanges", Json::array({change})}});
  text_.insert(cursor_, text);
  cursor_ += text.size();
}

Json Client::ask(const std::string& method, Json parameters) {
  parameters["textDocument"]["uri"] = uri_;
  parameters["position"] = parameters["range"]["start"] = parameters["range"]["end"] = cursor();
  return request("textDocument/" + method, parameters);
}

Json Client::cursor() const {
  const editor::Position position = editor::Text(text_).positionOf(static_cast<std::uint32_t>(cursor_));
  return {{"line", position.line}, {"character", position.column}};
}

std::uint32_t Client::offsetOf(const Json& position) const {
  return editor::Text(text_).offsetOf({position["line"], position["character"]});
}

std::string Client::textOf(const Json& range) const {
  return text_.substr(offsetOf(range["start"]), offsetOf(range["end"]) - offsetOf(range["start"]));
}

std::string Client::edited(const Json& edit) const {
  std::string text = text_;
  const Json& changes = edit["changes"][uri_];
  for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
    const Json& range = change->at("range");
    text.replace(offsetOf(range["start"]), textOf(range).size(), change->at("newText").get<std::string>());
  }
  return text;
}

}  // namespace djc::testing
