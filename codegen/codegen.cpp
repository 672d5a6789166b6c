// Lower, optimise, translate. If the optimised code would break the memory rules, go round again with less ambition.
#include "codegen/codegen.h"

#include <algorithm>

#include "codegen/dism/translate.h"
#include "codegen/ir/lower.h"
#include "codegen/ir/printer.h"
#include "codegen/ir/verifier.h"
#include "codegen/opt/optimiser.h"

namespace djc {
namespace {

ir::Module buildIr(const CheckedProgram& checked, const CodegenOptions& options, const Fallbacks& fallbacks) {
  ir::Module module = ir::lower(checked, fallbacks);
  for (const ir::Function& function : module.functions) {
    if (options.verify && function.exists()) ir::verify(module, function, "lowering");
  }
  if (options.optimise) opt::optimise(module, options.verify);
  return module;
}

Fallbacks requestedFallbacks(const CheckedProgram& checked, const CodegenOptions& options) {
  Fallbacks fallbacks;
  fallbacks.methods.assign(checked.symbols.methods.size(), options.optimise ? Fallback::None : Fallback::Requested);
  for (const MethodId method : options.unoptimisedMethods) fallbacks.methods[method] = Fallback::Requested;
  return fallbacks;
}

}  // namespace

CompiledProgram generateCode(const CheckedProgram& checked, const CodegenOptions& options) {
  constexpr int kMostOptimisedAttempts = 4;
  Fallbacks fallbacks = requestedFallbacks(checked, options);
  PassObserver nobody;
  for (int attempt = 1;; ++attempt) {
    ir::Module module = buildIr(checked, options, fallbacks);
    if (auto compiled = machine::translate(module, fallbacks, options.branchOnGreater, nobody))
      return std::move(*compiled);
    // Unoptimised code always keeps the rules.
    if (attempt == kMostOptimisedAttempts)
      std::ranges::replace(fallbacks.methods, Fallback::None, Fallback::TooManyAttempts);
  }
}

std::vector<ListingLine> listIr(const CheckedProgram& checked, const CodegenOptions& options) {
  return ir::list(buildIr(checked, options, requestedFallbacks(checked, options)));
}

std::string toCfgDot(const CheckedProgram& checked, const CodegenOptions& options) {
  return ir::toDot(buildIr(checked, options, requestedFallbacks(checked, options)));
}

}  // namespace djc
