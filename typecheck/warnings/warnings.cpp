// Runs each search, and puts what they found in order.
#include "typecheck/warnings/warnings.h"

#include <algorithm>
#include <utility>

#include "typecheck/warnings/searches.h"

namespace djc {

bool applyWarningOption(std::string_view option, WarningOptions& options) {
  if (option == "-w") {
    options.level = WarningLevel::None;
  } else if (option == "-Wall") {
    if (options.level != WarningLevel::None) options.level = WarningLevel::All;
  } else if (option == "-Werror" || option == "-Wno-error") {
    options.areErrors = option == "-Werror";
  } else {
    return false;
  }
  return true;
}

Diagnostics findWarnings(const CheckedProgram& program, const Source& source, WarningOptions options) {
  if (options.level == WarningLevel::None) return {};
  warning::Context context{program, source, warning::findUses(program)};
  for (const MethodId method : program.symbols.methods.ids()) {
    warning::findIdleExpressions(context, method);
    warning::findNullDereferences(context, method);
  }
  warning::findUnassignedFields(context);
  warning::findMisspeltOverrides(context);
  if (options.level == WarningLevel::All) warning::findUnusedDeclarations(context);

  std::stable_sort(context.found.begin(), context.found.end(),
                   [](const Diagnostic& one, const Diagnostic& other) { return one.span.begin < other.span.begin; });
  Diagnostics warnings;
  for (Diagnostic& found : context.found) {
    found.severity = options.areErrors ? Severity::Error : Severity::Warning;
    warnings.add(std::move(found));
  }
  return warnings;
}

}  // namespace djc
