// `djc --lsp` and `djc --dap`: the servers for editors, on standard input and output.
#pragma once

#include "commands/djc/options.h"

namespace djc {

// Each returns the exit status, once the editor has said goodbye or closed the input.
int serveLanguage(const Options& options);
int serveDebugging(const Options& options);

}  // namespace djc
