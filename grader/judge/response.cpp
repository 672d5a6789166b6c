// The exit status does not tell all. An uncaught exception looks like a rejection, and the staff's own scanner reports
// an illegal character, drops it, and may go on to exit with 0.
#include "grader/judge/response.h"

#include <fmt/format.h>

#include "grader/judge/messages.h"

namespace djc::grader {
namespace {

using End = ChildResult::End;

constexpr std::size_t kLinesShown = 4;

Fault faultOf(const ChildResult& child) {
  if (child.end == End::Stopped) return Fault::Stopped;
  if (child.timedOut) return Fault::TimesOut;
  return child.end == End::OverLimit ? Fault::OverLimit : Fault::Crashes;
}

}  // namespace

Response responseOf(const ChildResult& child) {
  Response response{
      .account = child.account, .messages = child.out + "\n" + child.err, .excerpt = excerptOf(child, kLinesShown)};
  if (child.end != End::Exited) {
    response.fault = faultOf(child);
  } else if (const std::optional<UncaughtFailure> uncaught = readUncaughtFailure(response.messages, child.status)) {
    response.fault = Fault::Crashes;
    response.account = fmt::format("crashes with {}", uncaught->name);
    response.excerpt = excerptOf(child, kLinesShown, uncaught->explainsLast);
  } else if (child.status != 0) {
    response.rejects = true;
    response.account = "rejects it, and " + child.account;
  } else if (hasLexErrorMessage(response.messages)) {
    response.rejects = true;
    response.account = "rejects it, by reporting a lexical error";
  }
  return response;
}

}  // namespace djc::grader
