// Some tests read the course's programs and the recordings of real compilers. Those are not ours to publish, so they
// lie beside the checkout, in ../shared, and most people do not have them.
#pragma once

#include <filesystem>

#include "tests/harness/catch.h"

// The first line of each such test.
#define SKIP_WITHOUT_SHARED() \
  if (!std::filesystem::exists("../shared")) SKIP("it needs ../shared")
