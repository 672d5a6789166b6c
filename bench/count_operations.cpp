// Prints how many operations a DJ program's source executes, which is the yardstick for its steps.
//
//     count_operations FILE.dj < INPUT
#include <fmt/format.h>

#include <cstdio>
#include <stdexcept>

#include "driver/pipeline.h"
#include "platform/files.h"
#include "platform/stack.h"
#include "reference/evaluator.h"

int main(int argc, char** argv) try {
  using namespace djc;
  if (argc != 2) throw std::runtime_error("give one DJ file");
  return runOnLargeStack([&] {
    const Outcome<CheckedProgram> checked = checkSource(readSource(argv[1]), *findEdition("all"));
    if (!checked.value) throw std::runtime_error("the program is rejected");
    const std::string input = readFile(std::string(kStandardStream), kSourceSizeLimit);
    fmt::print("{}\n",
               reference::evaluate(*checked.value, input, runOnLargeStack, {.maxSteps = UINT64_MAX}).operations);
    return 0;
  });
} catch (const std::exception& error) {
  fmt::print(stderr, "count_operations: {}\n", error.what());
  return 1;
}
