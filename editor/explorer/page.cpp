// All that comes from the user's program goes into one block of JSON, which script.js reads and shows as text.
#include "editor/explorer/page.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/text.h"

namespace djc {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kFrame =
#include "web/explorer/page.html.inc"
    ;
constexpr std::string_view kStyle =
#include "web/explorer/style.css.inc"
    ;
constexpr std::string_view kScript =
#include "web/explorer/script.js.inc"
    ;

// A row whose source has several lines belongs to the first.
Json describe(const Pane& pane, const Source& source) {
  std::string text;
  std::vector<std::uint32_t> lines;
  std::vector<std::uint32_t> columns;
  std::vector<std::uint32_t> lengths;
  for (const ListingLine& row : pane.rows) {
    text.append(lines.empty() ? "" : "\n").append(row.text);
    const std::uint32_t line = source.lineOf(row.span.begin);
    const Span whole = source.spanOfLine(line);
    lines.push_back(row.span.empty() ? 0 : line);
    columns.push_back(row.span.begin - whole.begin);
    lengths.push_back(std::min(row.span.end, whole.end) - row.span.begin);
  }
  return {{"title", pane.title}, {"syntax", pane.syntax}, {"shown", pane.shown}, {"text", text},
          {"lines", lines},      {"columns", columns},    {"lengths", lengths}};
}

// Only a `<` can end a script element or open a comment in it, and JSON has another way to write one.
std::string forScriptElement(const Json& data) {
  std::string text;
  for (const char character : data.dump()) character == '<' ? text += "\\u003c" : text += character;
  return text;
}

void fill(std::string& page, std::string_view slot, std::string_view text) {
  page.replace(page.find(slot), slot.size(), text);
}

}  // namespace

std::string renderPage(const Source& source, std::span<const Pane> panes) {
  // The folders are left out: a page is made to be passed on, and they may name its author.
  Json data = {{"name", printable(source.name().substr(source.name().rfind('/') + 1))}};
  for (const Pane& pane : panes) data["listings"].push_back(describe(pane, source));
  std::string page(kFrame);
  fill(page, "{{style}}", kStyle);
  fill(page, "{{script}}", kScript);
  fill(page, "{{data}}", forScriptElement(data));  // Last, so that nothing in it is taken for a slot.
  return page;
}

}  // namespace djc
