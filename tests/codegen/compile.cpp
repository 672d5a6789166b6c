// The helpers throw, and Catch2 reports that as the test's failure.
#include "tests/codegen/compile.h"

#include <stdexcept>

#include "codegen/ir/lower.h"
#include "codegen/ir/printer.h"
#include "codegen/ir/verifier.h"
#include "codegen/opt/ssa.h"
#include "driver/pipeline.h"
#include "runtime/engines/run.h"
#include "runtime/loader.h"

namespace djc::testing {

CheckedProgram checked(std::string_view text) {
  auto outcome = checkSource(Source("test.dj", std::string(text)), *findEdition("all"));
  if (!outcome.value) throw std::runtime_error(outcome.diagnostics.all().front().message);
  return std::move(*outcome.value);
}

Subject::Subject(std::string_view text)
    : program(checked(text)),
      module(ir::lower(program, {.methods = IdVector<MethodId, Fallback>(program.symbols.methods.size())})),
      context(module) {
  for (ir::Function& function : module.functions) {
    if (!function.exists()) continue;
    opt::buildSsa(function);
    opt::tidy(function);
  }
}

ir::Function& Subject::operator[](std::string_view name) {
  for (ir::Function& function : module.functions) {
    if (function.exists() && program.symbols.fullNameOf(function.method) == name) return function;
  }
  throw std::runtime_error("no function " + std::string(name));
}

void Subject::runOnLoops(bool (*pass)(opt::Context&, ir::Function&, const ir::Flow&), std::string_view name) {
  ir::Function& function = (*this)[name];
  pass(context, function, ir::Flow(function));
}

std::string Subject::show(std::string_view name) {
  ir::Function& function = (*this)[name];
  ir::verify(module, function, "the pass");
  opt::tidy(function);
  ir::verify(module, function, "tidy");
  return "\n" + ir::toText(module, function);
}

std::string dismOf(std::string_view text, CodegenOptions options) {
  options.verify = true;
  return toDismText(generateCode(checked(text), options), Source("test.dj", std::string(text)));
}

Execution execute(std::string_view text, std::string_view input, const CodegenOptions& options) {
  constexpr std::uint64_t kMostSteps = 100'000'000;
  const dism::LoadResult loaded = dism::load(Source("test.dism", dismOf(text, options)));
  dism::MemoryConsole console(input);
  const dism::Outcome outcome = dism::run(loaded.program, console, {.maxSteps = kMostSteps});
  if (!outcome.halted()) throw std::runtime_error(dism::describe(outcome, loaded.program));
  return {console.printed(), outcome.value, outcome.steps};
}

std::string repeated(int count, const std::function<std::string(const std::string&)>& part) {
  std::string text;
  for (int index = 0; index < count; ++index) text += part(std::to_string(index));
  return text;
}

}  // namespace djc::testing
