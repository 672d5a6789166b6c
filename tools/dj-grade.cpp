// dj-grade: tests and grades anyone's DJ compiler.
#include "commands/dj_grade/subcommands.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "platform/stack.h"

int main(int argc, char** argv) {
  using namespace djc;
  try {
    ignoreWriteSignals();
    const std::optional<grader::Arguments> arguments = grader::parseArguments(argc, argv);
    return arguments ? runOnLargeStack([&] { return grader::runSubcommand(*arguments); }) : 0;
  } catch (const std::exception& error) {
    complain("dj-grade", error);
    return kWrongCallStatus;
  }
}
