// Messages are not buffered, so they keep their order with those of other processes.
#include "platform/messages.h"

#include <unistd.h>

#include <cstdlib>
#include <new>
#include <string>

#include "platform/descriptor.h"
#include "support/excerpt.h"
#include "support/text.h"

namespace djc {

bool wantsColour() {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return setting("NO_COLOR").empty() && setting("TERM") != "dumb" && isatty(STDERR_FILENO) != 0;
}

void printMessage(std::string_view text) { writeAll(STDERR_FILENO, text); }

void complain(std::string_view program, const std::exception& error) {
  const bool lacksMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  const std::string message = lacksMemory ? "out of memory" : printable(error.what());
  printMessage(renderHeading(program, Severity::Error, message, wantsColour()));
}

void addNote(std::string_view program, std::string_view message) {
  printMessage(renderHeading(program, Severity::Note, message, wantsColour()));
}

}  // namespace djc
