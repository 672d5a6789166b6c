// djc: compiles DJ programs to DISM.
#include "commands/djc/compile.h"
#include "commands/djc/servers.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "platform/stack.h"

int main(int argc, char** argv) {
  using namespace djc;
  try {
    ignoreWriteSignals();
    const std::optional<Options> options = parseOptions(argc, argv);
    if (!options) return 0;
    return runOnLargeStack([&] {
      if (options->lsp) return serveLanguage(*options);
      return options->dap ? serveDebugging(*options) : compileAll(*options);
    });
  } catch (const std::exception& error) {
    complain("djc", error);
    return kWrongCallStatus;
  }
}
