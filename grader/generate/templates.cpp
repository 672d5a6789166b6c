// The templates are built into the program, so that `dj-grade generate` needs no other file.
#include "grader/generate/templates.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <utility>

#include "grader/generate/notation.h"
#include "grader/generate/variation.h"
#include "lexer/token.h"
#include "support/text.h"

namespace djc::grader {
namespace {

struct TemplateFile {
  const char* assignment;
  std::string_view text;
};

constexpr auto kFiles = std::to_array<TemplateFile>({
    {
        "lex",
#include "grader/generate/cases/lex.txt.inc"
    },
    {
        "parse",
#include "grader/generate/cases/parse.txt.inc"
    },
    {
        "check",
#include "grader/generate/cases/check.txt.inc"
    },
    {
        "run",
#include "grader/generate/cases/run.txt.inc"
    },
});

struct Template {
  std::string_view name;
  std::string_view conditions;
  std::vector<std::string_view> items;  // What EACH stands for.
  bool wantsMissingItems = false;
  std::string input;
  std::string source;
};

std::vector<Template> readTemplates(std::string_view text) {
  std::vector<Template> templates;
  for (const std::string_view line : linesOf(text.substr(text.find("=== ")))) {
    const std::string_view rest = line.substr(line.find(' ') + 1);
    if (line.starts_with("=== ")) {
      const std::string_view name = splitWords(rest).front();
      templates.push_back({name, rest.substr(name.size())});
    } else if (line.starts_with("each")) {
      templates.back().items = splitWords(rest);
      templates.back().wantsMissingItems = line.starts_with("each-missing:");
    } else if (line.starts_with("input:")) {
      templates.back().input = rest;
    } else {
      templates.back().source += line;
    }
  }
  return templates;
}

// A program that ends in a comment gets no line break after it, since that is what it tests.
std::string withoutBlankEnd(std::string source) {
  source.erase(source.find_last_not_of('\n') + 1);
  return linesOf(source).back().starts_with("//") ? source : source + "\n";
}

Edition editionOf(const Template& pattern, Edition edition) {
  using enum Feature;
  const std::vector<std::string_view> conditions = splitWords(pattern.conditions);
  for (const Feature feature : {For, While, Less, Greater, And, Or, Bool}) {
    const std::string denial = "no-" + std::string(kFeatureNames[static_cast<std::size_t>(feature)]);
    if (std::ranges::count(conditions, denial) == 0) edition.features |= bitOf(feature);
  }
  edition.precedence = Precedence::B;
  return edition;
}

const TokenInfo* findToken(std::string_view spelling) {
  const auto found = std::ranges::find(kTokens, spelling, &TokenInfo::spelling);
  return found != kTokens.end() ? &*found : nullptr;
}

void addDrafts(const Template& pattern, const Draft& draft, const Edition& edition, reference::Random& random,
               std::vector<Draft>& drafts) {
  const auto add = [&](Draft varied, std::string_view item) {
    Variation variation(random);
    varied.input = variation.applyTo(pattern.input);
    varied.source = withoutBlankEnd(variation.applyTo(pattern.source));
    for (std::size_t at = 0; (at = varied.source.find("EACH")) != std::string::npos;)
      varied.source.replace(at, 4, item);
    drafts.push_back(std::move(varied));
  };
  if (pattern.items.empty()) add(draft, "");
  for (std::size_t index = 0; index < pattern.items.size(); ++index) {
    const TokenInfo* token = findToken(pattern.items[index]);
    const bool isMissing = token != nullptr && token->feature && !edition.has(*token->feature);
    if (isMissing != pattern.wantsMissingItems) continue;
    Draft one = draft;
    one.name += "-" + (token != nullptr ? wordFor(*token) : std::to_string(index + 1));
    if (isMissing) one.writtenFor.features &= ~bitOf(*token->feature);
    add(std::move(one), pattern.items[index]);
  }
}

}  // namespace

std::string wordFor(const TokenInfo& token) {
  if (std::isalpha(static_cast<unsigned char>(token.spelling.front())) != 0) return std::string(token.spelling);
  std::string name(token.dumpName);
  for (char& letter : name) letter = static_cast<char>(letter - 'A' + 'a');
  return name;
}

std::vector<Draft> draftsFromTemplates(const Edition& edition, reference::Random& random) {
  std::vector<Draft> drafts;
  for (const TemplateFile& file : kFiles) {
    for (const Template& pattern : readTemplates(file.text)) {
      if (!holds(pattern.conditions, edition)) continue;
      const Draft draft{
          .assignment = file.assignment, .name = std::string(pattern.name), .writtenFor = editionOf(pattern, edition)};
      addDrafts(pattern, draft, edition, random, drafts);
    }
  }
  return drafts;
}

}  // namespace djc::grader
