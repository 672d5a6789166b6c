// The definition of one edition of DJ, in Markdown, to hand to students.
#pragma once

#include <string>

#include "lexer/edition.h"

namespace djc::grader {

std::string handoutFor(const Edition& edition);

}  // namespace djc::grader
