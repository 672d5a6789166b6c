// Nothing of a request is copied as JSON, since the library copies by recursion and a request may nest to any depth.
#include "editor/debug/protocol.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/diagnostics.h"

namespace djc::editor::dap {
namespace {

[[noreturn]] void refuseField(const std::string& name, std::string_view expected) {
  throw Refusal(fmt::format("{} must be {}.", quote(name), expected));
}

}  // namespace

// ---- Arguments ----

const Json& Arguments::field(const std::string& name) const {
  static const Json kNull;
  const auto found = value_->find(name);
  return found != value_->end() ? *found : kNull;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  if (field(name).is_null()) return std::nullopt;
  if (!field(name).is_string()) refuseField(name, "a string");
  return field(name).get<std::string>();
}

std::optional<bool> Arguments::flag(const std::string& name) const {
  if (field(name).is_null()) return std::nullopt;
  if (!field(name).is_boolean()) refuseField(name, "true or false");
  return field(name).get<bool>();
}

std::optional<std::int64_t> Arguments::integer(const std::string& name) const {
  constexpr double kLargest = 0x1p53;  // JavaScript counts exactly up to here.
  if (field(name).is_null()) return std::nullopt;
  if (!field(name).is_number()) refuseField(name, "a number");
  return static_cast<std::int64_t>(std::clamp(field(name).get<double>(), -kLargest, kLargest));
}

std::optional<std::uint64_t> Arguments::count(const std::string& name) const {
  const std::optional<std::int64_t> number = integer(name);
  if (!number) return std::nullopt;
  if (*number < 0) refuseField(name, "0 or more");
  return static_cast<std::uint64_t>(*number);
}

std::string Arguments::requiredText(const std::string& name) const {
  if (field(name).is_null()) refuseField(name, "given");
  return *text(name);
}

std::uint64_t Arguments::requiredCount(const std::string& name) const {
  if (field(name).is_null()) refuseField(name, "given");
  return *count(name);
}

std::vector<Arguments> Arguments::list(const std::string& name) const {
  if (!field(name).is_null() && !field(name).is_array()) refuseField(name, "an array");
  std::vector<Arguments> elements;
  for (const Json& element : field(name)) elements.emplace_back(element);
  return elements;
}

std::vector<std::string> Arguments::names() const {
  std::vector<std::string> names;
  if (!value_->is_object()) return names;
  for (const auto& item : value_->items()) names.push_back(item.key());
  return names;
}

// ---- Client ----

void Client::introduce(const Arguments& arguments) {
  firstLine_ = arguments.flag("linesStartAt1").value_or(true) ? 1 : 0;
  firstColumn_ = arguments.flag("columnsStartAt1").value_or(true) ? 1 : 0;
  understandsInvalidation_ = arguments.flag("supportsInvalidatedEvent").value_or(false);
}

void Client::sendEvent(std::string_view name, Json body) {
  outbox_.push_back({{"type", "event"}, {"event", name}, {"body", std::move(body)}});
}

void Client::sendOutput(std::string_view category, const std::string& text) {
  if (!text.empty()) sendEvent("output", {{"category", category}, {"output", text}});
}

void Client::respond(Json response) {
  response["success"] = true;
  outbox_.insert(outbox_.begin(), std::move(response));
}

void Client::refuse(Json response, const std::string& reason, bool showsUser) {
  response["success"] = false;
  response["message"] = reason;
  // The reason is a variable of the format, so that any braces in it stay text.
  response["body"]["error"] = {
      {"id", 1}, {"format", "{reason}"}, {"variables", {{"reason", reason}}}, {"showUser", showsUser}};
  outbox_.push_back(std::move(response));
}

std::vector<std::string> Client::takeMessages() {
  std::vector<std::string> messages;
  for (Json& message : std::exchange(outbox_, {})) {
    message["seq"] = ++lastSequenceNumber_;
    messages.push_back(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  return messages;
}

std::uint32_t Client::lineFrom(std::uint64_t clientLine) const {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(clientLine + 1 - firstLine_, UINT32_MAX));
}

Json Client::placeOf(const Text& text, Span span) const {
  const Position begin = text.positionOf(span.begin);
  const Position end = text.positionOf(span.end);
  return {{"line", begin.line + firstLine_},
          {"column", begin.column + firstColumn_},
          {"endLine", end.line + firstLine_},
          {"endColumn", end.column + firstColumn_}};
}

}  // namespace djc::editor::dap
