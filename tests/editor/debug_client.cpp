// It also holds the adapter to the rules that every message must keep.
#include "tests/editor/debug_client.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "platform/stack.h"

namespace djc::testing {

DebugClient::DebugClient(editor::Host host, const Json& initialisation) : adapter_(std::move(host), runOnLargeStack) {
  ask("initialize", initialisation);
}

void DebugClient::take(const std::vector<std::string>& messages) {
  for (const std::string& message : messages) {
    received_.push_back(Json::parse(message));
    if (received_.back().at("seq") != received_.size()) throw std::logic_error("out of sequence: " + message);
  }
}

Json DebugClient::send(const std::string& command, const Json& arguments) {
  const Json request = {
      {"seq", ++lastSequenceNumber_}, {"type", "request"}, {"command", command}, {"arguments", arguments}};
  const std::size_t first = received_.size();
  take(adapter_.receive(request.dump()));
  std::vector<Json> responses;
  for (std::size_t index = first; index < received_.size(); ++index) {
    if (received_[index]["type"] == "response") responses.push_back(received_[index]);
  }
  if (responses.size() != 1 || responses.front()["request_seq"] != lastSequenceNumber_) {
    throw std::logic_error("there is not exactly one response to " + command);
  }
  return responses.front();
}

void DebugClient::runSlice() { take(adapter_.runSlice()); }

Json DebugClient::ask(const std::string& command, const Json& arguments) {
  const Json response = send(command, arguments);
  if (response.at("success") != true) throw std::runtime_error(response.dump());
  while (isBusy()) runSlice();
  return response.at("body");
}

std::string DebugClient::refusalOf(const std::string& command, const Json& arguments) {
  return send(command, arguments).value("message", "");
}

void DebugClient::launch(const std::string& text, Json arguments) {
  arguments.emplace("program", "/work/a.dj");
  const std::string program = arguments["program"];
  arguments["files"][program] = text;
  ask("launch", arguments);
}

Json DebugClient::setBreakpoints(const Json& breakpoints, const std::string& path) {
  Json arguments = {{"source", {{"path", path}}}, {"breakpoints", Json::array()}};
  for (const Json& each : breakpoints)
    arguments["breakpoints"].push_back(each.is_number() ? Json{{"line", each}} : each);
  return ask("setBreakpoints", arguments).at("breakpoints");
}

std::string DebugClient::move(const std::string& command, const Json& arguments) {
  const std::size_t stopsBefore = events("stopped").size();
  ask(command, arguments);
  if (!events("terminated").empty()) return "exit " + events("exited").at(0)["exitCode"].dump();
  const Json stop = events("stopped").at(stopsBefore);
  const Json frame = frames(stop.at("threadId")).at(0);
  return fmt::format("{} at {}:{}", stop.at("reason").get<std::string>(),
                     frame.value("/source/name"_json_pointer, "nowhere"), frame.at("line").dump());
}

Json DebugClient::frames(int thread) { return ask("stackTrace", {{"threadId", thread}}).at("stackFrames"); }

Json DebugClient::scope(const std::string& name, std::size_t depth) {
  const Json scopes = ask("scopes", {{"frameId", frames().at(depth)["id"]}}).at("scopes");
  for (const Json& each : scopes) {
    if (each["name"] == name) return each["variablesReference"];
  }
  throw std::runtime_error("there is no scope " + name);
}

std::string DebugClient::variables(const Json& reference, Json arguments) {
  arguments["variablesReference"] = reference;
  const Json list = ask("variables", arguments).at("variables");
  std::string text;
  for (const Json& each : list)
    text += each["name"].get<std::string>() + " = " + each["value"].get<std::string>() + "; ";
  return text;
}

std::string DebugClient::evaluate(const std::string& expression) {
  return ask("evaluate", {{"expression", expression}, {"context", "watch"}}).at("result");
}

std::vector<Json> DebugClient::events(const std::string& name) const {
  std::vector<Json> bodies;
  for (const Json& message : received_) {
    if (message.value("event", "") == name) bodies.push_back(message["body"]);
  }
  return bodies;
}

std::string DebugClient::output(const std::string& category) const {
  std::string text;
  for (const Json& event : events("output")) {
    if (event["category"] == category) text += event["output"].get<std::string>();
  }
  return text;
}

}  // namespace djc::testing
