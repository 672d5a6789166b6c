// Computed jumps whose targets the JIT could not foresee.
#include "runtime/loader.h"
#include "runtime/run.h"
#include "tests/harness/catch.h"

namespace djc::dism {
namespace {

TEST_CASE("a return with no call before it may land in the middle of a block") {
  const Program program = load(Source("jump.dism", "rdn 1  jmp 1 0  ptn 0  ptn 1  hlt 0")).program;
  MemoryConsole console("3");
  CHECK(run(program, console, {.engine = Engine::Jit}) == Outcome{.status = Status::Halted, .pc = 4, .steps = 4});
  CHECK(console.printed() == std::vector<Word>{3});
}

}  // namespace
}  // namespace djc::dism
