// The compiled part of the fmt library. Debian has no static libfmt, so it is built here, once.
#include <fmt/format-inl.h>
