// Catch2, whichever version the system has: Debian 12 ships v2, and newer systems v3.
#pragma once

#include <cstdio>

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

// Version 2 of Catch2 has no way to skip a test, so there the test says so itself and returns.
#ifndef SKIP
#define SKIP(reason)                                                                                   \
  do {                                                                                                 \
    std::printf("SKIPPED: %s (%s)\n", Catch::getResultCapture().getCurrentTestName().c_str(), reason); \
    return;                                                                                            \
  } while (false)
#endif
