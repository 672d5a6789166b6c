// The main() of every test program.
#define CATCH_CONFIG_RUNNER
#include "platform/stack.h"
#include "tests/harness/catch.h"

int main(int argc, char** argv) {
  return djc::runOnLargeStack([&] { return Catch::Session().run(argc, argv); });
}
