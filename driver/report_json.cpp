// Errors for tools: one line of JSON for each source. This has a file of its own because the library is slow to
// compile.
#include <nlohmann/json.hpp>

#include "driver/report.h"
#include "support/excerpt.h"

namespace djc {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Source& source, Span span, const std::string& message) {
  return {{"file", source.name()},
          {"line", source.lineOf(span.begin)},
          {"column", columnOf(source, span.begin)},
          {"endLine", source.lineOf(span.end)},
          {"endColumn", columnOf(source, span.end)},
          {"message", message}};
}

}  // namespace

std::string reportAsJson(const Diagnostics& diagnostics, const Source& source) {
  Json errors = Json::array();
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    Json error = describe(source, diagnostic.span, diagnostic.message);
    error["severity"] = diagnostic.severity == Severity::Error ? "error" : "warning";
    error["stage"] = nameOf(diagnostic.stage);
    if (!diagnostic.help.empty()) error["help"] = diagnostic.help;
    error["notes"] = Json::array();
    for (const Note& note : diagnostic.notes) error["notes"].push_back(describe(source, note.span, note.message));
    errors.push_back(std::move(error));
  }
  // A file's name need not be valid UTF-8, but JSON must be.
  return errors.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace djc
