// djc --lsp: the language server, on standard input and output.
#pragma once

#include "commands/djc/options.h"

namespace djc {

// Runs until the editor says `exit` or closes the input. Gives the exit status.
int serveLanguage(const Options& options);

}  // namespace djc
