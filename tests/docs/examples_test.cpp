// Runs the examples of README.md and docs/, so that the manual cannot drift from the programs.
//
// In a ```console block, each line that begins with `$ ` is a command, and the lines after it are what it prints on
// both streams; a line `...` stands for any lines. A block that follows `<!-- file: NAME -->` is saved as that file.
// The commands of a page run in order, in one folder that has a copy of samples/.
#include <regex>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

using Lines = std::vector<std::string>;

struct Block {
  std::string lineBefore;
  std::string language;
  Lines lines;
};

struct Example {
  std::string command;
  Lines output;
};

// Spaces at the end of a line cannot be seen on a page, so they do not count.
Lines linesOf(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  return lines;
}

std::string joined(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

std::vector<Block> blocksOf(const std::string& page) {
  std::vector<Block> blocks;
  bool inside = false;
  std::string previous;
  for (const std::string& line : linesOf(page)) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({previous, line.substr(3), {}});
    } else if (inside) {
      blocks.back().lines.push_back(line);
    }
    if (!line.empty()) previous = line;
  }
  return blocks;
}

std::vector<Example> examplesOf(const Block& block) {
  std::vector<Example> examples;
  for (const std::string& line : block.lines) {
    if (line.starts_with("$ ")) {
      examples.push_back({line.substr(2), {}});
      continue;
    }
    REQUIRE_FALSE(examples.empty());
    if (examples.back().command.ends_with('\\')) {
      examples.back().command += '\n' + line;
    } else {
      examples.back().output.push_back(line);
    }
  }
  return examples;
}

bool matches(std::span<const std::string> pattern, std::span<const std::string> lines) {
  if (pattern.empty()) return lines.empty();
  if (pattern.front() != "...") {
    return !lines.empty() && pattern.front() == lines.front() && matches(pattern.subspan(1), lines.subspan(1));
  }
  for (std::size_t skipped = 0; skipped <= lines.size(); ++skipped) {
    if (matches(pattern.subspan(1), lines.subspan(skipped))) return true;
  }
  return false;
}

void checkExample(const Example& example, const Scratch& folder) {
  const std::string printed = folder.run("exec 2>&1\n" + example.command).out;
  INFO("$ " << example.command << "\nThe page says:\n" << joined(example.output) << "It printed:\n" << printed);
  CHECK(matches(example.output, linesOf(printed)));
}

Lines allPages() {
  Lines pages = filesBelow("docs", ".md");
  pages.emplace_back("README.md");
  return pages;
}

TEST_CASE("`...` stands for any lines, and every other line for itself") {
  CHECK(matches(Lines{"a", "...", "d"}, Lines{"a", "b", "d", "d"}));
  CHECK(matches(Lines{"a", "..."}, Lines{"a"}));
  CHECK_FALSE(matches(Lines{"...", "b"}, Lines{"b", "c"}));
  CHECK_FALSE(matches(Lines{"a"}, Lines{"a", "b"}));
}

TEST_CASE("each example prints what its page says") {
  const std::string page = GENERATE(from_range(allPages()));
  INFO(page);
  const Scratch folder;
  REQUIRE(folder.run("cp -R " + shellWord(repositoryPath("samples")) + " .").status == 0);
  const std::regex fileMarker("<!-- file: (.+) -->");
  for (const Block& block : blocksOf(contentsOf(page))) {
    if (std::smatch name; std::regex_match(block.lineBefore, name, fileMarker)) {
      folder.write(name.str(1), joined(block.lines));
    } else if (block.language == "console") {
      for (const Example& example : examplesOf(block)) checkExample(example, folder);
    }
  }
}

TEST_CASE("each link leads to a file") {
  const std::string page = GENERATE(from_range(allPages()));
  const std::string text = contentsOf(page);
  const std::regex link(R"(\]\(([\w./-]+)[#)])");
  for (std::sregex_iterator match(text.begin(), text.end(), link), end; match != end; ++match) {
    const std::string target = page.substr(0, page.rfind('/') + 1) + match->str(1);
    INFO(page << " links to " << target);
    CHECK(Scratch().has(repositoryPath(target)));
  }
}

TEST_CASE("the README lists every page") {
  const std::string page = GENERATE(from_range(filesBelow("docs", ".md")));
  INFO(page);
  CHECK(contentsOf("README.md").find("(" + page + ")") != std::string::npos);
}

}  // namespace
}  // namespace djc::testing
