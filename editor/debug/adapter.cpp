// The life of a conversation: `initialize`, `launch`, the requests about the program, and `disconnect`.
//
//     launch, debuggee    read the files, and make them a target for the debugger
//     context             the session, and what the requests share
//     moving, stops       begin a move, and run it until there is something to say
//     ending              the report of a failure, and the profile
//     breakpoints, code, variables, picture    the requests that set stops and show the state
#include "editor/debug/adapter.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

#include "editor/debug/requests.h"
#include "support/diagnostics.h"

namespace djc::editor {
namespace {

using dap::Arguments;
using dap::Context;
using dap::Json;
using dap::Request;

Json capabilities() {
  Json capabilities;
  for (const std::string feature :
       {"ConfigurationDoneRequest", "ConditionalBreakpoints", "HitConditionalBreakpoints", "FunctionBreakpoints",
        "InstructionBreakpoints", "DataBreakpoints", "StepBack", "SteppingGranularity", "DelayedStackTraceLoading",
        "DisassembleRequest", "EvaluateForHovers", "SetVariable", "SetExpression"}) {
    capabilities["supports" + feature] = true;
  }
  return capabilities;
}

// Null if the command is none of them.
const Request* findRequest(std::string_view command) {
  for (const std::span<const Request> requests : {dap::movingRequests(), dap::breakpointRequests(), dap::codeRequests(),
                                                  dap::variableRequests(), dap::pictureRequests()}) {
    const auto found = std::ranges::find(requests, command, &Request::command);
    if (found != requests.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

class DebugAdapter::Conversation {
 public:
  Conversation(Host host, reference::StackProvider onFreshStack)
      : host_(std::move(host)), onFreshStack_(onFreshStack) {}

  std::vector<std::string> receive(std::string_view text) {
    const Json message = Json::parse(text, nullptr, false);
    try {
      const Arguments fields(message);
      // We send no requests, so nothing else that a client may send needs an answer.
      if (fields.requiredText("type") == "request") {
        dispatch(fields.requiredCount("seq"), fields.text("command").value_or(""), fields.object("arguments"));
      }
    } catch (const debugger::Refusal& refusal) {
      const std::string reason = message.is_discarded() ? "It is not JSON." : refusal.what();
      client_.sendOutput("console", fmt::format("A message from the editor is ignored. {}\n", reason));
    }
    return client_.takeMessages();
  }

  bool isBusy() const { return !hasExited_ && context_ && context_->phase == Context::Phase::Running; }

  std::vector<std::string> runSlice() {
    if (isBusy()) dap::runSlice(*context_);
    return client_.takeMessages();
  }

  bool hasExited() const { return hasExited_; }

 private:
  void dispatch(std::uint64_t sequenceNumber, const std::string& command, const Arguments& arguments) {
    Json response = {{"type", "response"}, {"request_seq", sequenceNumber}, {"command", command}};
    const Request* request = findRequest(command);
    try {
      Json body = request != nullptr ? answerAboutProgram(*request, arguments) : answer(command, arguments);
      response["body"] = std::move(body);
      client_.respond(std::move(response));
    } catch (const debugger::Refusal& refusal) {
      const bool showsUser = command == "launch" || (request != nullptr && request->kind == Request::Kind::Action);
      client_.refuse(std::move(response), refusal.what(), showsUser);
    } catch (const std::exception& error) {
      client_.refuse(std::move(response), fmt::format("Internal error: {}", error.what()), true);
    }
  }

  Json answer(const std::string& command, const Arguments& arguments) {
    if (command == "initialize") {
      client_.introduce(arguments);
      return capabilities();
    }
    if (command == "launch") {
      launch(arguments);
    } else if (command == "disconnect") {
      hasExited_ = true;
    } else {
      throw debugger::Refusal(fmt::format("{} is not supported.", quote(command)));
    }
    return Json::object();
  }

  // A breakpoint cannot be placed until there is a program, so only then is the client asked for them.
  void launch(const Arguments& arguments) {
    if (context_) throw debugger::Refusal("A program has already been launched.");
    context_.emplace(dap::readLaunch(arguments, host_, client_), onFreshStack_, client_);
    client_.sendEvent("initialized");
  }

  Json answerAboutProgram(const Request& request, const Arguments& arguments) {
    if (!context_) throw debugger::Refusal("No program has been launched.");
    if (request.kind != Request::Kind::Always && !context_->launch.debugs) {
      throw debugger::Refusal("The program is running without the debugger.");
    }
    if (request.kind == Request::Kind::Action) {
      if (context_->phase == Context::Phase::Configuring) throw debugger::Refusal("The program has not started.");
      if (context_->phase == Context::Phase::Ended) throw debugger::Refusal("The program has ended.");
    }
    return request.answer(*context_, arguments);
  }

  Host host_;
  reference::StackProvider onFreshStack_;
  dap::Client client_;
  std::optional<Context> context_;
  bool hasExited_ = false;
};

DebugAdapter::DebugAdapter(Host host, reference::StackProvider onFreshStack)
    : conversation_(std::make_unique<Conversation>(std::move(host), onFreshStack)) {}
DebugAdapter::~DebugAdapter() = default;

std::vector<std::string> DebugAdapter::receive(std::string_view message) { return conversation_->receive(message); }
bool DebugAdapter::isBusy() const { return conversation_->isBusy(); }
std::vector<std::string> DebugAdapter::runSlice() { return conversation_->runSlice(); }
bool DebugAdapter::hasExited() const { return conversation_->hasExited(); }

}  // namespace djc::editor
