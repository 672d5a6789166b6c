// Types each sample a character at a time, and asks for everything at each step.
//
// The questions go straight to the document. Through the protocol there would be over a hundred thousand messages, and
// the JSON library is slow when, as in the tests, it is not optimised.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "editor/language/document.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

using editor::Document;

bool isWithin(Span inner, Span outer) {
  return outer.begin <= inner.begin && inner.begin <= inner.end && inner.end <= outer.end;
}

// VS Code throws away an outline that breaks these rules.
bool isSound(const std::vector<editor::OutlineEntry>& entries, Span outer) {
  return std::all_of(entries.begin(), entries.end(), [&](const editor::OutlineEntry& entry) {
    return !entry.name.empty() && isWithin(entry.span, outer) && isWithin(entry.nameSpan, entry.span) &&
           isSound(entry.children, entry.span);
  });
}

// Whether every answer lies within the text, and all the uses of a name are spelt alike.
bool answersAreSound(const Document& document, const Source& source, std::uint32_t cursor) {
  const Span whole{0, static_cast<std::uint32_t>(source.text().size())};
  std::vector<Span> spans;
  for (const Diagnostic& diagnostic : document.diagnostics()) {
    spans.push_back(diagnostic.span);
    if (diagnostic.fix) spans.push_back(diagnostic.fix->span);
  }
  if (const auto hover = document.hover(cursor)) spans.push_back(hover->span);
  if (const auto definition = document.definition(cursor)) spans.push_back(*definition);
  const std::vector<editor::Occurrence> uses = document.occurrences(cursor);
  for (const editor::Occurrence& use : uses) {
    if (source.text(use.span) != source.text(uses.front().span)) return false;
  }
  for (const editor::Completion& completion : document.completions(cursor)) {
    if (completion.name.empty()) return false;
  }
  if (const auto signature = document.signature(cursor); signature && signature->text.empty()) return false;
  try {
    if (document.rename(cursor, "renamed").size() != uses.size()) return false;
  } catch (const editor::Refusal& refusal) {
    if (std::string(refusal.what()).empty()) return false;
  }
  return isSound(document.outline(), whole) &&
         std::all_of(spans.begin(), spans.end(), [&](Span span) { return isWithin(span, whole); });
}

// Types the part of the text from `begin` to `end`, with the rest already there. It also asks at a random place.
void type(const std::string& file, const std::string& text, std::size_t begin, std::size_t end, std::mt19937& random) {
  for (std::size_t cursor = begin; cursor <= end; ++cursor) {
    const Source source(file, text.substr(0, cursor) + text.substr(end));
    const std::unique_ptr<Document> document = file.ends_with(".dj")
                                                   ? editor::analyseDj(source, defaultEdition(), {WarningLevel::All})
                                                   : editor::analyseDism(source);
    for (const std::size_t place : {cursor, static_cast<std::size_t>(random() % (source.text().size() + 1))}) {
      if (!answersAreSound(*document, source, static_cast<std::uint32_t>(place)))
        FAIL("at " << place << " in\n" << source.text());
    }
    if (cursor == end) {
      for (const Diagnostic& diagnostic : document->diagnostics()) CHECK(diagnostic.severity == Severity::Warning);
    }
  }
}

TEST_CASE("each sample can be typed a character at a time, and then a piece of it again") {
  std::mt19937 random(16);
  for (const char* suffix : {".dj", ".dism"}) {
    const std::vector<std::string> files = filesBelow("samples", suffix);
    REQUIRE_FALSE(files.empty());
    for (const std::string& file : files) {
      const std::string text = contentsOf(file);
      type(file, text, 0, text.size(), random);
      const std::size_t begin = random() % text.size();
      type(file, text, begin, std::min<std::size_t>(text.size(), begin + random() % 300), random);
    }
  }
}

}  // namespace
}  // namespace djc::testing
