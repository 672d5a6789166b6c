// How a list of passes lets someone watch it, as `djc --emit=passes` does.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "codegen/listing.h"
#include "typecheck/symbols.h"

namespace djc {

class PassObserver {
 public:
  using Lister = std::function<std::vector<ListingLine>()>;

  virtual ~PassObserver() = default;

  // Called after each pass has run on a method, whether or not it changed anything. `list` gives the method's code as
  // it now stands, and its first line is the method's name and a colon. It is called at once or never, so a compile
  // that nobody watches lists nothing. This class is that nobody.
  virtual void passRan(std::string_view /*pass*/, MethodId /*method*/, const Lister& /*list*/) {}
};

}  // namespace djc
