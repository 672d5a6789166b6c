// How a list of passes lets someone watch it, as `djc --emit=passes` does.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "typecheck/symbols.h"

namespace djc {

class PassObserver {
 public:
  virtual ~PassObserver() = default;

  // Called after each pass has run on a method, whether or not it changed anything. `print` gives the method's code as
  // it now stands, in whole lines, of which the first is the method's name and a colon. It is called at once or never,
  // so a compile that nobody watches prints nothing. This class is that nobody.
  virtual void passRan(std::string_view /*pass*/, MethodId /*method*/, const std::function<std::string()>& /*print*/) {}
};

}  // namespace djc
