// Says how a case fails in words that leave out all that is particular to it, so that failures can be grouped.
#pragma once

#include <string>
#include <string_view>

#include "grader/suite/question.h"
#include "reference/behaviour.h"

namespace djc::grader {

// For a question whose answer is a rejection: "a syntax", to go before "error".
std::string_view errorOf(const Question& question);

std::string symptomOfAcceptance(const Question& question);
std::string symptomOfRejection(std::string_view messages);
// Empty if there is nothing general to say.
std::string symptomOfRun(const reference::Behaviour& actual, const reference::Behaviour& expected);

}  // namespace djc::grader
