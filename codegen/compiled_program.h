// What the back end makes.
#pragma once

#include "codegen/debug_info.h"
#include "runtime/program.h"

namespace djc {

struct CompiledProgram {
  dism::Program program;
  DebugInfo debug;
};

}  // namespace djc
