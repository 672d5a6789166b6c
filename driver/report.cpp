// The formats for people and for the course's scripts. That for tools is in report_json.cpp.
#include "driver/report.h"

#include <fmt/format.h>

#include "support/excerpt.h"
#include "support/text.h"

namespace djc {

std::string reportAsText(const Diagnostics& diagnostics, const Source& source, bool colour) {
  std::string text;
  for (const Diagnostic& error : diagnostics.all()) {
    text += renderMessage(source, error.span, error.severity, error.message, colour);
    if (!error.help.empty()) text += renderHelp(error.help, colour);
    for (const Note& note : error.notes) text += renderMessage(source, note.span, Severity::Note, note.message, colour);
  }
  if (diagnostics.overflowed()) {
    text += renderHeading(printable(source.name()), Severity::Note,
                          fmt::format("too many {}; stopped after {}", diagnostics.hasErrors() ? "errors" : "warnings",
                                      Diagnostics::kLimit),
                          colour);
  }
  return text;
}

std::string reportAsCourse(const Diagnostics& diagnostics, const Source& source) {
  const Diagnostic& error = diagnostics.all().front();
  const std::uint32_t line = source.lineOf(error.span.begin);
  const std::string culprit = printable(source.text(error.culprit));
  if (error.stage == Stage::Lex) return fmt::format("Lex error on line {}: Illegal character {}\n", line, culprit);
  if (error.stage == Stage::Parse) return fmt::format("Syntax error on line {} at token {}\n", line, culprit);
  return fmt::format("Semantic analysis error on line {}:\n  {}\n", line, error.message);
}

}  // namespace djc
