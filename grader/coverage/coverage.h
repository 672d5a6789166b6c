// Which tokens, grammar rules, pairs of operators, static rules and run-time rules of an edition a suite has cases for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/suite/question.h"

namespace djc::grader {

struct CoveredItem {
  std::string name;
  std::vector<std::string> cases;
};

struct CoveredTopic {
  std::string_view title;
  std::vector<CoveredItem> items;
};

// Only the fair cases of that edition count, and only where the reference agrees with their .out files. Call this
// inside runOnLargeStack.
std::vector<CoveredTopic> measureCoverage(const std::vector<Question>& cases, const Edition& edition);

// A row for each topic, and then the items that have no case. With `listsAll`, a row for every item comes first.
std::string toTable(const std::vector<CoveredTopic>& coverage, bool listsAll);

}  // namespace djc::grader
