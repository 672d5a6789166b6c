// The main() of every test program.
#define CATCH_CONFIG_RUNNER
#include "tests/harness/catch.h"

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
