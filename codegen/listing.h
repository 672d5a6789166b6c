// Printed stages keep their link to the source, so that the explorer can show what each line became.
#pragma once

#include <string>
#include <vector>

#include "support/source.h"

namespace djc {

struct ListingLine {
  std::string text;
  Span span;  // Empty if it came from no source.
};

inline std::string toText(const std::vector<ListingLine>& lines) {
  std::string text;
  for (const ListingLine& line : lines) text.append(line.text).append("\n");
  return text;
}

}  // namespace djc
