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

// A row for each topic.
std::string summaryTable(const std::vector<CoveredTopic>& coverage);
// To follow the table: the items that have no case, which may be none, or a row for every item.
std::string listLacking(const std::vector<CoveredTopic>& coverage);
std::string listAll(const std::vector<CoveredTopic>& coverage);

}  // namespace djc::grader
