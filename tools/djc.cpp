// djc: compiles DJ programs to DISM.
#include "commands/djc/compile.h"
#include "commands/djc/language_server.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "platform/stack.h"

int main(int argc, char** argv) {
  using namespace djc;
  try {
    ignoreWriteSignals();
    const std::optional<Options> options = parseOptions(argc, argv);
    return options ? runOnLargeStack([&] { return options->lsp ? serveLanguage(*options) : compileAll(*options); }) : 0;
  } catch (const std::exception& error) {
    complain("djc", error);
    return kWrongCallStatus;
  }
}
