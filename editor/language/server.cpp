// The life of a session, and the files that are open in it. The questions about a file are in requests.cpp.
#include "editor/language/server.h"

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <utility>

#include "editor/language/requests.h"

namespace djc::editor {
namespace {

enum class ErrorCode : std::int32_t {
  NotJson = -32700,
  InvalidRequest = -32600,
  UnknownMethod = -32601,
  InvalidParameters = -32602,
  Internal = -32603,
  NotInitialised = -32002,
  Refused = -32803,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode errorCode, const std::string& message) : std::runtime_error(message), code(errorCode) {}

  ErrorCode code;
};

// The value at a path such as "/settings/dj/flags", or null.
const Json& lookUp(const Json& value, const char* path) {
  static const Json kNull;
  const Json::json_pointer pointer(path);
  return value.contains(pointer) ? value.at(pointer) : kNull;
}

std::string uriIn(const Json& parameters) { return parameters.at("textDocument").at("uri"); }

}  // namespace

class LanguageServer::Session {
 public:
  explicit Session(Host host) : host_(std::move(host)) {}

  std::vector<std::string> receive(std::string_view text) {
    const Json message = Json::parse(text, nullptr, false);
    const Json& id = lookUp(message, "/id");
    const Json& method = lookUp(message, "/method");
    const bool isRequest = id.is_number() || id.is_string();
    if (message.is_discarded()) {
      sendError(nullptr, ErrorCode::NotJson, "the message is not JSON");
    } else if (method.is_string() && (isRequest || id.is_null())) {
      dispatch(id, method.get<std::string>(), lookUp(message, "/params"));
    } else if (!message.contains("result") && !message.contains("error")) {  // Responses need nothing from us.
      sendError(isRequest ? id : Json(), ErrorCode::InvalidRequest, "the message is not a request or a notification");
    }
    return std::exchange(outbox_, {});
  }

  bool hasExited() const { return hasExited_; }
  bool isShutDown() const { return phase_ == Phase::ShutDown; }

 private:
  enum class Phase : std::uint8_t { New, Running, ShutDown };

  void dispatch(const Json& id, const std::string& method, const Json& parameters) {
    try {
      if (id.is_null()) return heed(method, parameters);
      send({{"id", id}, {"result", answer(method, parameters)}});
    } catch (const ProtocolError& error) {
      fail(id, error.code, error.what());
    } catch (const Refusal& refusal) {
      fail(id, ErrorCode::Refused, refusal.what());
    } catch (const Json::exception& error) {
      fail(id, ErrorCode::InvalidParameters, error.what());
    } catch (const std::exception& error) {
      fail(id, ErrorCode::Internal, error.what());
    }
  }

  // Requests.
  Json answer(const std::string& method, const Json& parameters) {
    if (method == "initialize" && phase_ == Phase::New) return initialise(parameters);
    if (phase_ == Phase::New) throw ProtocolError(ErrorCode::NotInitialised, "`initialize` must come first");
    if (phase_ == Phase::ShutDown || method == "initialize") {
      throw ProtocolError(ErrorCode::InvalidRequest, fmt::format("it is too late for {}", quote(method)));
    }
    if (method == "shutdown") {
      phase_ = Phase::ShutDown;
      return nullptr;
    }
    const Answer answerAbout = answerFor(method);
    if (answerAbout == nullptr)
      throw ProtocolError(ErrorCode::UnknownMethod, fmt::format("{} is not supported", quote(method)));
    const auto file = files_.find(uriIn(parameters));
    return file != files_.end() && file->second.document ? answerAbout(file->second, parameters) : Json();
  }

  Json initialise(const Json& parameters) {
    phase_ = Phase::Running;
    takeFlags(lookUp(parameters, "/initializationOptions/flags"));
    canWatchFiles_ = lookUp(parameters, "/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration") == true;
    return {{"capabilities", capabilities()}, {"serverInfo", {{"name", "djc"}, {"version", DJC_VERSION}}}};
  }

  // Notifications. The protocol asks that unknown ones be ignored.
  void heed(const std::string& method, const Json& parameters) {
    if (method == "exit") hasExited_ = true;
    if (phase_ != Phase::Running) return;
    if (method == "initialized" && canWatchFiles_) watchFlagFiles();
    if (method == "textDocument/didOpen") open(parameters);
    if (method == "textDocument/didChange") change(parameters);
    if (method == "textDocument/didClose") close(uriIn(parameters));
    if (method == "workspace/didChangeConfiguration") takeFlags(lookUp(parameters, "/settings/dj/flags"));
    if (method == "workspace/didChangeConfiguration" || method == "workspace/didChangeWatchedFiles") {
      for (auto& entry : files_) analyse(entry.second, nullptr);
    }
  }

  void takeFlags(const Json& flags) {
    if (flags.is_string()) editorFlags_ = flags.get<std::string>();
  }

  void watchFlagFiles() {
    Json registration = {{"id", "djc.flags"}, {"method", "workspace/didChangeWatchedFiles"}};
    registration["registerOptions"]["watchers"].push_back({{"globPattern", "**/djc.flags"}});
    send({{"id", "watch"},
          {"method", "client/registerCapability"},
          {"params", {{"registrations", Json::array({registration})}}}});
  }

  void open(const Json& parameters) {
    const std::string uri = uriIn(parameters);
    Text text(parameters.at("textDocument").at("text").get<std::string>());
    const bool isDism = lookUp(parameters, "/textDocument/languageId") == "dism" || uri.ends_with(".dism");
    OpenFile& file = files_[uri] = {uri, isDism, std::move(text)};
    analyse(file, lookUp(parameters, "/textDocument/version"));
  }

  // If one of the changes is malformed, the file stays as it was.
  void change(const Json& parameters) {
    const auto found = files_.find(uriIn(parameters));
    if (found == files_.end()) return;
    OpenFile& file = found->second;
    std::optional<Text> text;
    for (const Json& edit : parameters.at("contentChanges")) {
      const std::string replacement = edit.at("text");
      const Json& range = lookUp(edit, "/range");
      text = range.is_null()
                 ? Text(replacement)
                 : (text ? *text : file.text)
                       .replaced(positionFrom(range.at("start")), positionFrom(range.at("end")), replacement);
    }
    if (text) file.text = std::move(*text);
    analyse(file, lookUp(parameters, "/textDocument/version"));
  }

  void close(const std::string& uri) {
    if (files_.erase(uri) > 0)
      notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
  }

  void analyse(OpenFile& file, const Json& version) {
    file.document.reset();
    const Settings settings = file.isDism ? Settings() : settingsFor(file.uri, host_, editorFlags_);
    const Source& source = file.text.source();
    file.document = file.isDism ? analyseDism(source) : analyseDj(source, settings.edition, settings.warnings);
    Json published = {{"uri", file.uri}, {"diagnostics", diagnosticsOf(file)}};
    if (!settings.complaint.empty()) published["diagnostics"].push_back(toJson(file, {.message = settings.complaint}));
    if (version.is_number_integer()) published["version"] = version;
    notify("textDocument/publishDiagnostics", std::move(published));
  }

  // A notification has no response, so its failure goes to the editor's log.
  void fail(const Json& id, ErrorCode code, const char* reason) {
    if (id.is_null()) return notify("window/logMessage", {{"type", 1}, {"message", reason}});
    sendError(id, code, reason);
  }

  void sendError(const Json& id, ErrorCode code, const char* reason) {
    send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", reason}}}});
  }

  void notify(const char* method, Json parameters) { send({{"method", method}, {"params", std::move(parameters)}}); }

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    outbox_.push_back(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  Host host_;
  std::string editorFlags_;
  std::map<std::string, OpenFile> files_;  // A map never moves its values, so each document can refer to its text.
  std::vector<std::string> outbox_;
  Phase phase_ = Phase::New;
  bool canWatchFiles_ = false;
  bool hasExited_ = false;
};

LanguageServer::LanguageServer(Host host) : session_(std::make_unique<Session>(std::move(host))) {}
LanguageServer::~LanguageServer() = default;

std::vector<std::string> LanguageServer::receive(std::string_view message) { return session_->receive(message); }
bool LanguageServer::hasExited() const { return session_->hasExited(); }
int LanguageServer::exitStatus() const { return session_->isShutDown() ? 0 : 1; }

}  // namespace djc::editor
