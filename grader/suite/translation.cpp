// A translated case expects what it did before, except that its error may have moved to another line.
#include "grader/suite/translation.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "driver/pipeline.h"
#include "platform/stack.h"
#include "reference/translator/translator.h"

namespace djc::grader {

std::string translateCase(Case& one, const EditionOptions& flags) {
  const Source source("", one.source);
  reference::Translation translation =
      reference::translate(source, one.input, one.flags.edition(), flags.edition(), runOnLargeStack);
  if (!translation.text) return translation.obstacle;
  one.flags = flags;
  if (*translation.text == source.text()) return "";
  one.source = std::move(*translation.text);
  one.isTranslated = true;
  if (auto* rejection = one.expected ? std::get_if<Rejection>(&*one.expected) : nullptr) rejection->line.reset();
  return "";
}

std::optional<Edition> editionThatAccepts(const Case& one) {
  const Source source("", one.source);
  const auto accepts = [&](const Edition& edition) { return checkSource(source, edition).diagnostics.empty(); };
  if (accepts(defaultEdition())) return defaultEdition();
  const auto found = std::ranges::find_if(allEditions(), accepts);
  return found != allEditions().end() ? std::optional(*found) : std::nullopt;
}

}  // namespace djc::grader
