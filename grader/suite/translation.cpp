// A translated case expects what it did before, except that its error may have moved to another line.
#include "grader/suite/translation.h"

#include <utility>
#include <variant>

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

}  // namespace djc::grader
