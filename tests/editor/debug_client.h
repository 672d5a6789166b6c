// A small debugger front end for the tests, which talks to an adapter in the same process.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "editor/debug/adapter.h"

namespace djc::testing {

using Json = nlohmann::json;

class DebugClient {
 public:
  explicit DebugClient(editor::Host host = {}, const Json& initialisation = Json::object());

  // Gives the whole response, and leaves any move that it begins to `runSlice`.
  Json send(const std::string& command, const Json& arguments = Json::object());
  void runSlice();
  bool isBusy() const { return adapter_.isBusy(); }

  // Gives the response's body, once any move has stopped. Throws if the request is refused.
  Json ask(const std::string& command, const Json& arguments = Json::object());
  // Why the request is refused. Empty if it is not.
  std::string refusalOf(const std::string& command, const Json& arguments = Json::object());

  // The text is that of `program`, which is /work/a.dj unless the arguments name another.
  void launch(const std::string& text, Json arguments = Json::object());
  // Gives the results. A plain number is a line.
  Json setBreakpoints(const Json& breakpoints, const std::string& path = "/work/a.dj");
  // Makes a move, and gives "REASON at FILE:LINE" for its stop, or "exit STATUS".
  std::string move(const std::string& command, const Json& arguments = Json::object());

  Json frames(int thread = 1);
  // The `variablesReference` of a scope in the frame of that depth.
  Json scope(const std::string& name, std::size_t depth = 0);
  // "a = 1; b = 2; "
  std::string variables(const Json& reference, Json arguments = Json::object());
  std::string evaluate(const std::string& expression);

  // The bodies of all the events of this name so far.
  std::vector<Json> events(const std::string& name) const;
  std::string output(const std::string& category) const;

 private:
  void take(const std::vector<std::string>& messages);

  editor::DebugAdapter adapter_;
  std::vector<Json> received_;
  std::uint64_t lastSequenceNumber_ = 0;
};

}  // namespace djc::testing
