// Fills web/explorer/page.html with the styles and scripts, which the build embeds, and with the listings.
//
// All that comes from the user's program goes into one block of JSON, which the scripts read and show as text.
#include "editor/explorer/page.h"

#include <nlohmann/json.hpp>
#include <vector>

#include "editor/explorer/listings.h"
#include "support/text.h"

namespace djc::editor {
namespace {

using Json = nlohmann::json;
using Ids = std::vector<std::string>;

constexpr std::string_view kFrame =
#include "web/explorer/page.html.inc"
    ;

constexpr std::string_view kStyles =
#include "web/panes/panes.css.inc"
//
#include "web/explorer/style.css.inc"
    ;

// Each comes after those that it imports.
constexpr std::string_view kModules[] = {
#include "web/panes/listing.js.inc"
    ,
#include "web/panes/elements.js.inc"
    ,
#include "web/panes/syntax.js.inc"
    ,
#include "web/panes/sheet.js.inc"
    ,
#include "web/panes/pane.js.inc"
    ,
#include "web/panes/panes.js.inc"
    ,
#include "web/panes/chooser.js.inc"
    ,
#include "web/explorer/finder.js.inc"
    ,
#include "web/explorer/explorer.js.inc"
};

// Joined into one module, they see each other's names without their imports, so the build needs no bundler.
std::string joinModules() {
  std::string script;
  for (const std::string_view text : kModules) {
    for (const std::string_view line : splitWords(text, "\n")) {
      if (!line.starts_with("import ")) script.append(line) += '\n';
    }
  }
  return script;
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

// `shown` are the panes that are there when the page opens.
std::string renderPage(const Source& source, Json listings, const Ids& shown) {
  // The folders are left out: a page is made to be passed on, and they may name its author.
  Json data = {{"name", printable(source.name().substr(source.name().rfind('/') + 1))}, {"shown", shown}};
  data["listings"] = std::move(listings);
  std::string page(kFrame);
  fill(page, "{{style}}", kStyles);
  fill(page, "{{script}}", joinModules());
  fill(page, "{{data}}", forScriptElement(data));  // Last, so that nothing in it is taken for a slot.
  return page;
}

}  // namespace

std::string toExplorerPage(const Source& source, const Edition& edition, const CodegenOptions& options) {
  const Ids all{"source", "tokens", "tree", "symbols", "ir", "optimised", "dism"};
  const Ids shown{"source", options.optimise ? "optimised" : "ir", "dism"};
  return renderPage(source, describeListings(source, edition, options, all), shown);
}

std::string toCourseExplorerPage(const Source& source, const Edition& edition) {
  const Ids all{"source", "tokens", "tree", "symbols", "stack"};
  return renderPage(source, describeListings(source, edition, {}, all), {"source", "stack"});
}

}  // namespace djc::editor
