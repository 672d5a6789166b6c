// Printed stages keep their link to the source, so that the explorer can show what each line became.
#pragma once

#include <string>

#include "support/source.h"

namespace djc {

struct ListingLine {
  std::string text;
  Span span;  // Empty if it came from no source.
};

}  // namespace djc
