// Puts listings into the explorer's page: page.html, style.css and script.js, which the build embeds.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/codegen.h"

namespace djc {

struct Pane {
  std::string_view title;
  std::string_view syntax;  // How script.js colours it.
  bool shown = false;       // When the page opens.
  std::vector<ListingLine> rows;
};

// The first pane is the source's own.
std::string renderPage(const Source& source, std::span<const Pane> panes);

}  // namespace djc
