// The mock compiler as a program: `faulty-compiler FAULT[,FAULT...] NAME.dj`. Its edition is that of DJC_FLAGS.
#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "codegen/codegen.h"
#include "driver/options.h"
#include "platform/files.h"
#include "platform/stack.h"
#include "support/text.h"
#include "tests/grader/faulty/mock.h"

namespace djc::testing {
namespace {

constexpr int kWrongCall = 2;
constexpr int kRejected = 255;

int compile(std::string_view list, const std::string& path) {
  const std::vector<std::string_view> names = splitWords(list, ",");
  std::vector<PlantedFault> faults = allFaults();
  std::erase_if(faults, [&](const PlantedFault& fault) { return std::ranges::count(names, fault.name) == 0; });
  if (faults.size() != names.size()) return kWrongCall;
  EditionOptions options;
  if (const char* flags = std::getenv("DJC_FLAGS")) options.read(flags);
  const Edition edition = options.edition();

  const Source source = readSource(path);
  const MockResult result = compileWithFaults(std::string(source.text()), edition, faults);
  if (result.crashes) return std::raise(SIGSEGV);
  if (!result.program) return kRejected;
  const CompiledProgram compiled =
      generateCode(*result.program, {.optimise = false, .branchOnGreater = edition.branchesOnGreater});
  writeFile(path.substr(0, path.rfind('.')) + ".dism", toDismText(compiled, result.source));
  return 0;
}

}  // namespace
}  // namespace djc::testing

int main(int argc, char** argv) {
  if (argc != 3) return djc::testing::kWrongCall;
  return djc::runOnLargeStack([&] { return djc::testing::compile(argv[1], argv[2]); });
}
