// Short ways to put a program through the front end.
#pragma once

#include <string>
#include <string_view>

#include "driver/options.h"
#include "driver/pipeline.h"
#include "driver/report.h"

namespace djc::testing {

inline Edition editionOf(std::string_view flags) {
  EditionOptions options;
  options.read(flags);
  return options.edition();
}

// "ok", or the stage that rejects the program and the line: "parse 3".
inline std::string verdictOn(const std::string& text, std::string_view flags = "") {
  const Source source("test.dj", text);
  const auto outcome = checkSource(source, editionOf(flags));
  return outcome.value ? "ok" : std::string(nameOf(outcome.stage())) + " " + std::to_string(outcome.line(source));
}

inline std::string errorsIn(const std::string& text, std::string_view flags = "") {
  const Source source("test.dj", text);
  return reportAsText(checkSource(source, editionOf(flags)).diagnostics, source, false);
}

// What the pipeline prints, or else the first error in the course's words.
inline std::string dumpOf(Product product, const std::string& text, std::string_view flags = "") {
  const Source source("test.dj", text);
  const auto outcome = compileTo(source, editionOf(flags), product);
  return outcome.value ? *outcome.value : reportAsCourse(outcome.diagnostics, source);
}

inline std::string repeat(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

}  // namespace djc::testing
