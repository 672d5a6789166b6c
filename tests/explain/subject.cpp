// What the tests of `explain` share.
#include "tests/explain/subject.h"

#include <stdexcept>

#include "driver/pipeline.h"
#include "platform/stack.h"
#include "runtime/loader.h"

namespace djc::testing {

Subject::Subject(const std::string& text, const Edition& language, std::string inputText)
    : source("test.dj", text), edition(language), input(std::move(inputText)) {
  Outcome<CheckedProgram> outcome = checkSource(source, edition);
  if (!outcome.value) throw std::invalid_argument(outcome.diagnostics.all().front().message);
  checked = std::move(*outcome.value);
}

reference::Trial Subject::trial(const dism::Program& dism) const {
  return {checked, edition, dism, input, runOnLargeStack, maxSteps};
}

reference::CodeMap Subject::map(const dism::Program& dism) const {
  return reference::mapCode(checked, edition, dism, input, runOnLargeStack, maxSteps);
}

dism::Program loadDism(const std::string& text) {
  dism::LoadResult loaded = dism::load(Source("test.dism", text));
  if (loaded.error) throw std::invalid_argument(loaded.error->courseMessage);
  return std::move(loaded.program);
}

}  // namespace djc::testing
