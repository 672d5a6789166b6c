// Tells from how a compiler ended whether it accepts a program, rejects it, or has failed and says neither.
#pragma once

#include <string>

#include "grader/judge/judge.h"
#include "platform/process/child.h"

namespace djc::grader {

struct Response {
  Fault fault = Fault::None;
  bool rejects = false;
  std::string account;   // To follow "the compiler": "rejects it, and exits with status 255".
  std::string messages;  // All that it printed.
  std::string excerpt;   // A few lines of that, to follow the account.
};

Response responseOf(const ChildResult& child);

}  // namespace djc::grader
