// The back end's three stages, each in a folder of its own:
//
//     ir/     lowers the checked tree to the IR                  start with ir.h
//     opt/    rewrites the IR so that it takes fewer steps       optimiser.cpp lists the passes
//     dism/   translates the IR to DISM                          passes.cpp lists the passes
//
// If translation finds that some method cannot stay optimised, it notes a fallback (fallbacks.h), and the whole program
// is compiled again. course/ is a second back end, the textbook's, and uses none of the three.
#include "codegen/codegen.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "codegen/dism/translate.h"
#include "codegen/ir/lower.h"
#include "codegen/ir/printer.h"
#include "codegen/ir/verifier.h"
#include "codegen/opt/optimiser.h"

namespace djc {
namespace {

constexpr std::string_view kLowering = "lower";

ir::Module buildIr(const CheckedProgram& checked, const CodegenOptions& options, const Fallbacks& fallbacks,
                   PassObserver& observer) {
  ir::Module module = ir::lower(checked, fallbacks);
  for (const ir::Function& function : module.functions) {
    if (!function.exists()) continue;
    if (options.verify) ir::verify(module, function, kLowering);
    observer.passRan(kLowering, function.method, [&] { return ir::list(module, function); });
  }
  if (options.optimise) opt::optimise(module, {options.verify, options.skippedPasses}, observer);
  return module;
}

Fallbacks requestedFallbacks(const CheckedProgram& checked, const CodegenOptions& options) {
  Fallbacks fallbacks;
  fallbacks.methods.assign(checked.symbols.methods.size(), options.optimise ? Fallback::None : Fallback::Requested);
  for (const MethodId method : options.unoptimisedMethods) fallbacks.methods[method] = Fallback::Requested;
  return fallbacks;
}

struct Compilation {
  CompiledProgram compiled;
  Fallbacks fallbacks;  // Compiling is repeatable, so an attempt that starts from these gives the same code again.
};

Compilation compile(const CheckedProgram& checked, const CodegenOptions& options) {
  // A fallback changes what is inlined, which can cause another. Without a limit, that could take quadratic time.
  constexpr int kMostOptimisedAttempts = 4;
  Fallbacks fallbacks = requestedFallbacks(checked, options);
  PassObserver nobody;
  for (int attempt = 1;; ++attempt) {
    ir::Module module = buildIr(checked, options, fallbacks, nobody);
    std::optional<CompiledProgram> compiled =
        machine::translate(module, fallbacks, {options.branchOnGreater, options.skippedPasses}, nobody);
    if (compiled) return {std::move(*compiled), std::move(fallbacks)};
    if (attempt == kMostOptimisedAttempts) {
      std::ranges::replace(fallbacks.methods, Fallback::None, Fallback::TooManyAttempts);
    }
  }
}

// The IR of the attempt that succeeds.
ir::Module finalIr(const CheckedProgram& checked, const CodegenOptions& options) {
  PassObserver nobody;
  // Unoptimised code has nothing to fall back from, so its first attempt is its last.
  if (!options.optimise) return buildIr(checked, options, requestedFallbacks(checked, options), nobody);
  return buildIr(checked, options, compile(checked, options).fallbacks, nobody);
}

class PassLister : public PassObserver {
 public:
  PassLister(std::size_t methodCount, std::string_view shownPass) : latestCode_(methodCount), shownPass_(shownPass) {}

  void passRan(std::string_view pass, MethodId method, const Lister& list) override {
    const std::vector<ListingLine> code = list();
    std::string text = toText(code);
    if (text == latestCode_[method]) return;
    latestCode_[method] = std::move(text);
    changingPasses.insert(pass);
    if (!shownPass_.empty() && pass != shownPass_) return;
    if (!lines.empty()) lines.emplace_back();
    lines.push_back({fmt::format("; after {}", pass), {}});
    lines.insert(lines.end(), code.begin(), code.end());
  }

  std::vector<ListingLine> lines;
  std::set<std::string_view> changingPasses;

 private:
  IdVector<MethodId, std::string> latestCode_;
  std::string_view shownPass_;
};

}  // namespace

CompiledProgram generateCode(const CheckedProgram& checked, const CodegenOptions& options) {
  return compile(checked, options).compiled;
}

std::vector<ListingLine> listIr(const CheckedProgram& checked, const CodegenOptions& options) {
  return ir::list(finalIr(checked, options));
}

std::string toCfgDot(const CheckedProgram& checked, const CodegenOptions& options) {
  return ir::toDot(finalIr(checked, options));
}

std::string toPassesText(const CheckedProgram& checked, const CodegenOptions& options) {
  return toText(listPasses(checked, options).lines);
}

PassListing listPasses(const CheckedProgram& checked, const CodegenOptions& options) {
  Fallbacks fallbacks = compile(checked, options).fallbacks;
  PassLister lister(checked.symbols.methods.size(), options.shownPass);
  ir::Module module = buildIr(checked, options, fallbacks, lister);
  machine::translate(module, fallbacks, {options.branchOnGreater, options.skippedPasses}, lister);
  PassListing listing{std::move(lister.lines), passNames()};
  std::erase_if(listing.changingPasses, [&](std::string_view pass) { return !lister.changingPasses.contains(pass); });
  return listing;
}

std::vector<std::string_view> passNames() {
  std::vector<std::string_view> names{kLowering};
  for (const std::string_view name : opt::passNames()) names.push_back(name);
  for (const std::string_view name : machine::passNames()) names.push_back(name);
  return names;
}

std::vector<std::string_view> optionalPassNames() {
  std::vector<std::string_view> names = opt::optionalPassNames();
  for (const std::string_view name : machine::optionalPassNames()) names.push_back(name);
  return names;
}

}  // namespace djc
