// A checked DJ program, with ways to have a DISM program explained against it.
#pragma once

#include <string>
#include <string_view>

#include "codegen/course/stack_machine.h"
#include "reference/explain/code_map.h"
#include "reference/explain/explain.h"

namespace djc::testing {

struct Subject {
  // Throws if the program is not valid.
  Subject(const std::string& text, const Edition& language, std::string inputText = "");

  reference::Trial trial(const dism::Program& dism) const;
  reference::Explanation explain(const dism::Program& dism) const { return reference::explain(trial(dism)); }
  reference::CodeMap map(const dism::Program& dism) const;
  course::StackCode courseCode() const { return course::generate(checked, edition); }

  Source source;
  Edition edition;
  std::string input;
  CheckedProgram checked;
  std::uint64_t maxSteps = 10'000'000;
};

// Throws if it does not load.
dism::Program loadDism(const std::string& text);

}  // namespace djc::testing
