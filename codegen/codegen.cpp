// Lower, optimise, translate. If the optimised code would break the memory rules, go round again with less ambition.
#include "codegen/codegen.h"

#include "codegen/dism/translate.h"
#include "codegen/ir/lower.h"
#include "codegen/ir/printer.h"
#include "codegen/ir/verifier.h"
#include "codegen/opt/optimiser.h"

namespace djc {
namespace {

ir::Module buildIr(const CheckedProgram& checked, const CodegenOptions& options,
                   const IdVector<MethodId, bool>& plain) {
  ir::Module module = ir::lower(checked, plain);
  for (const ir::Function& function : module.functions) {
    if (options.verify && function.exists()) ir::verify(module, function, "lowering");
  }
  if (options.optimise) opt::optimise(module, options.verify);
  return module;
}

IdVector<MethodId, bool> plainAtFirst(const CheckedProgram& checked, const CodegenOptions& options) {
  IdVector<MethodId, bool> plain(checked.symbols.methods.size(), !options.optimise);
  for (const MethodId method : options.plainMethods) plain[method] = true;
  return plain;
}

}  // namespace

CompiledProgram generateCode(const CheckedProgram& checked, const CodegenOptions& options) {
  constexpr int kMostOptimisedAttempts = 4;
  machine::Concessions concessions{.plain = plainAtFirst(checked, options)};
  for (int attempt = 1;; ++attempt) {
    ir::Module module = buildIr(checked, options, concessions.plain);
    if (auto compiled = machine::translate(module, concessions, options.branchOnGreater)) return std::move(*compiled);
    // Plain code always keeps the rules.
    if (attempt == kMostOptimisedAttempts) concessions.plain.assign(concessions.plain.size(), true);
  }
}

std::vector<ListingLine> listIr(const CheckedProgram& checked, const CodegenOptions& options) {
  return ir::list(buildIr(checked, options, plainAtFirst(checked, options)));
}

std::string toCfgDot(const CheckedProgram& checked, const CodegenOptions& options) {
  return ir::toDot(buildIr(checked, options, plainAtFirst(checked, options)));
}

}  // namespace djc
