// The two directions of the Debug Adapter Protocol: the arguments that a request brings, and what goes to the client.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/values/value.h"
#include "editor/positions.h"

namespace djc::editor::dap {

using debugger::Refusal;
using dism::Word;
using Json = nlohmann::json;

// The fields of a JSON object. One that is null counts as absent, and one of the wrong type throws Refusal.
class Arguments {
 public:
  // It refers to the value, which has no fields unless it is an object.
  explicit Arguments(const Json& value) : value_(&value) {}

  std::optional<std::string> text(const std::string& name) const;
  std::optional<bool> flag(const std::string& name) const;
  // These two cut off a fraction, and bring a huge number within 2^53.
  std::optional<std::int64_t> integer(const std::string& name) const;
  std::optional<std::uint64_t> count(const std::string& name) const;

  std::string requiredText(const std::string& name) const;
  std::uint64_t requiredCount(const std::string& name) const;

  Arguments object(const std::string& name) const { return Arguments(field(name)); }
  std::vector<Arguments> list(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  const Json& field(const std::string& name) const;

  const Json* value_;
};

// The editor at the other end: the messages that wait to be sent to it, and how it counts lines and columns.
class Client {
 public:
  // Takes note of what `initialize` says.
  void introduce(const Arguments& arguments);

  void sendEvent(std::string_view name, Json body = Json::object());
  void sendOutput(std::string_view category, const std::string& text);
  // A response goes before the events that its request has caused. A refusal goes after them, since they say more of
  // the reason, and a client may stop listening once it has heard.
  void respond(Json response);
  void refuse(Json response, const std::string& reason, bool showsUser);
  std::vector<std::string> takeMessages();

  // Our lines count from 1.
  std::uint32_t lineFrom(std::uint64_t clientLine) const;
  std::uint32_t toClientLine(std::uint32_t line) const { return line - 1 + firstLine_; }
  // The fields `line`, `column`, `endLine` and `endColumn`.
  Json placeOf(const Text& text, Span span) const;

  bool understandsInvalidation() const { return understandsInvalidation_; }

 private:
  std::vector<Json> outbox_;
  std::uint64_t lastSequenceNumber_ = 0;
  std::uint32_t firstLine_ = 1;
  std::uint32_t firstColumn_ = 1;
  bool understandsInvalidation_ = false;
};

}  // namespace djc::editor::dap
