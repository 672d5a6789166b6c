// Asks each topic what it finds in each case, and lays the counts out as a table.
#include "grader/coverage/coverage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "grader/coverage/topics.h"
#include "reference/translator/text_editor.h"
#include "support/text.h"

namespace djc::grader {
namespace {

struct Topic {
  std::string_view title;
  Items (*itemsOf)(const Edition&);
  Items (*foundIn)(const Specimen&);
};

constexpr auto kTopics = std::to_array<Topic>({
    {"tokens", tokenItems, tokensIn},
    {"grammar rules", grammarItems, grammarIn},
    {"precedence pairs", precedenceItems, precedenceIn},
    {"static rules", staticItems, staticRulesIn},
    {"run-time rules", runTimeItems, runTimeRulesIn},
});

}  // namespace

std::vector<CoveredTopic> measureCoverage(const std::vector<Question>& cases, const Edition& edition) {
  std::vector<CoveredTopic> coverage;
  for (const Topic& topic : kTopics) {
    CoveredTopic& covered = coverage.emplace_back(CoveredTopic{topic.title});
    for (const std::string& name : topic.itemsOf(edition)) covered.items.push_back({name});
  }
  for (const Question& question : cases) {
    if (question.edition != edition || !question.isAsked() || !question.objection.empty()) continue;
    const Source source("", question.asked.source);
    const Specimen specimen{source, question.asked.input, edition, reference::tokensOf(source.text(), edition),
                            checkSource(source, edition)};
    for (std::size_t index = 0; index < kTopics.size(); ++index) {
      const Items found = kTopics[index].foundIn(specimen);
      for (CoveredItem& item : coverage[index].items) {
        if (std::ranges::find(found, item.name) != found.end()) item.cases.push_back(question.asked.name);
      }
    }
  }
  return coverage;
}

std::string summaryTable(const std::vector<CoveredTopic>& coverage) {
  constexpr std::string_view kRow = "{:16}  {:>7}  {:>11}  {:>7}\n";
  std::string text = fmt::format(kRow, "coverage", "in all", "with a case", "without");
  for (const CoveredTopic& topic : coverage) {
    const auto lacking = std::ranges::count_if(topic.items, [](const CoveredItem& item) { return item.cases.empty(); });
    text += fmt::format(kRow, topic.title, topic.items.size(), std::ssize(topic.items) - lacking, lacking);
  }
  return text;
}

std::string listLacking(const std::vector<CoveredTopic>& coverage) {
  std::string text;
  for (const CoveredTopic& topic : coverage) {
    std::string names;
    for (const CoveredItem& item : topic.items) {
      if (item.cases.empty()) names += fmt::format("  {}\n", item.name);
    }
    if (!names.empty()) text += fmt::format("\n{} without a case:\n{}", topic.title, names);
  }
  return text;
}

std::string listAll(const std::vector<CoveredTopic>& coverage) {
  std::string text;
  for (const CoveredTopic& topic : coverage) {
    std::size_t width = topic.title.size();
    for (const CoveredItem& item : topic.items) width = std::max(width, item.name.size());
    text += fmt::format("\n{:{}}  cases  first case\n", topic.title, width + 2);
    for (const CoveredItem& item : topic.items) {
      text += fmt::format("  {:{}}  {:5}  {}\n", item.name, width, item.cases.size(),
                          item.cases.empty() ? "-" : printable(item.cases.front()));
    }
  }
  return text;
}

}  // namespace djc::grader
