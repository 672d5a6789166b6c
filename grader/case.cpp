// Reads suites from folders, and the text of .out files.
#include "grader/case.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "driver/pipeline.h"
#include "grader/words.h"
#include "support/files.h"
#include "support/text.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

Word readNumber(const Source& file, std::string_view word) {
  const std::optional<Word> number = toNumber<Word>(word);
  if (!number) refuse(file, word, fmt::format("expected a number from 0 to 4294967295, found {}", quote(word)));
  return *number;
}

Rejection readRejection(const Source& file, const std::vector<std::string_view>& words) {
  Rejection rejection;
  if (words.size() > 1) {
    for (const Stage stage : {Stage::Lex, Stage::Parse, Stage::Check}) {
      if (nameOf(stage) == words[1]) rejection.stage = stage;
    }
    if (!rejection.stage)
      refuse(file, words[1], fmt::format("expected lex, parse or check, found {}", quote(words[1])));
  }
  if (words.size() > 2) rejection.line = readNumber(file, words[2]);
  if (words.size() > 3) refuse(file, words[3], "nothing may follow `reject STAGE LINE`");
  return rejection;
}

// Hidden files and folders are left out: they are an editor's, a version control system's, or macOS's.
std::vector<std::string> stemsBelow(const fs::path& folder, std::string_view extension) {
  std::vector<std::string> stems;
  try {
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->path().extension() == extension && !entry->is_directory()) {
        stems.push_back(entry->path().lexically_relative(folder).replace_extension());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw SuiteError(fmt::format("cannot read {}: {}", printable(folder.string()), error.code().message()));
  }
  std::ranges::sort(stems, comesNaturallyBefore);
  return stems;
}

Case readInputAndExpectation(const fs::path& folder, const std::string& name) {
  Case read{.name = name, .path = (folder / name).lexically_normal()};
  if (fs::exists(read.path + ".in")) read.input = readSuiteFile(read.path + ".in").text();
  if (fs::exists(read.path + ".out")) read.expected = readExpectation(readSuiteFile(read.path + ".out"));
  return read;
}

Case readPair(const fs::path& folder, const std::string& name, const EditionOptions& defaults) {
  Case read = readInputAndExpectation(folder, name);
  if (!read.expected || !std::holds_alternative<Behaviour>(*read.expected)) {
    throw SuiteError(fmt::format("{}.out must list the numbers printed, then `halt CODE`", printable(read.path)));
  }
  read.flags = flagsOf(read.path + ".out", defaults);
  return read;
}

}  // namespace

void refuse(const Source& file, std::string_view word, std::string_view problem) {
  const auto offset = static_cast<std::uint32_t>(word.data() - file.text().data());
  throw SuiteError(fmt::format("{}:{}: {}", printable(file.name()), file.lineOf(offset), problem));
}

Expectation readExpectation(const Source& file) {
  const std::vector<std::string_view> words = splitWords(file.text());
  if (!words.empty() && words.front() == "reject") return readRejection(file, words);
  Behaviour behaviour;
  auto word = words.begin();
  for (; word != words.end() && *word != "halt"; ++word) behaviour.printed.push_back(readNumber(file, *word));
  if (words.end() - word != 2) {
    refuse(file, words.empty() ? file.text() : words.back(),
           "the last line must be `halt CODE`, or the only one `reject`");
  }
  behaviour.haltCode = readNumber(file, words.back());
  return behaviour;
}

std::string toText(const Expectation& expectation) {
  std::string text;
  if (const auto* rejection = std::get_if<Rejection>(&expectation)) {
    if (rejection->stage) text += fmt::format(" {}", nameOf(*rejection->stage));
    if (rejection->stage && rejection->line) text += fmt::format(" {}", *rejection->line);
    return fmt::format("reject{}\n", text);
  }
  const auto& behaviour = std::get<Behaviour>(expectation);
  for (const Word number : behaviour.printed) text += fmt::format("{}\n", number);
  return text + fmt::format("halt {}\n", behaviour.haltCode);
}

bool satisfies(const Expectation& actual, const Expectation& expected) {
  const auto* given = std::get_if<Rejection>(&actual);
  const auto* wanted = std::get_if<Rejection>(&expected);
  if (given == nullptr || wanted == nullptr) return actual == expected;
  return (!wanted->stage || wanted->stage == given->stage) && (!wanted->line || wanted->line == given->line);
}

std::vector<Case> readSuite(const std::string& path, const EditionOptions& defaults) {
  const fs::path given = path;
  const bool isOneCase = given.extension() == ".dj" && !fs::is_directory(given);
  const fs::path folder = isOneCase ? given.parent_path() : given;
  std::vector<Case> cases;
  std::map<fs::path, EditionOptions> flagsOfFolder;
  for (const std::string& name : isOneCase ? std::vector{given.stem().string()} : stemsBelow(folder, ".dj")) {
    Case& read = cases.emplace_back(readInputAndExpectation(folder, name));
    read.source = readFile(read.path + ".dj", kSourceSizeLimit);
    const auto [flags, isNew] = flagsOfFolder.try_emplace(fs::path(name).parent_path());
    if (isNew) flags->second = flagsOf(read.path + ".dj", defaults);
    read.flags = flags->second;
  }
  return cases;
}

std::vector<Case> readPairs(const std::string& folder, const EditionOptions& defaults) {
  if (fs::path(folder).extension() == ".out") {
    return {readPair(fs::path(folder).parent_path(), fs::path(folder).stem(), defaults)};
  }
  for (const std::string& name : stemsBelow(folder, ".in")) {
    const fs::path partner = fs::path(folder) / (name + ".out");
    if (!fs::exists(partner)) throw SuiteError(fmt::format("{} is missing", printable(partner.string())));
  }
  std::vector<Case> cases;
  for (const std::string& name : stemsBelow(folder, ".out")) cases.push_back(readPair(folder, name, defaults));
  return cases;
}

EditionOptions flagsOf(const std::string& file, EditionOptions flags) {
  for (const std::string& path : settingsAbove(file, "djc.flags")) {
    try {
      flags.read(readSuiteFile(path).text());
      flags.edition();
    } catch (const UsageError& error) {
      throw SuiteError(fmt::format("{}: {}", printable(path), error.what()));
    }
  }
  return flags;
}

Source readSuiteFile(const std::string& path) {
  std::string text = readFile(path, kSourceSizeLimit);
  if (const std::optional<std::string> problem = explainWrongEncoding(text)) {
    throw SuiteError(fmt::format("{}: {}", printable(path), *problem));
  }
  return {path, std::move(text)};
}

std::vector<std::string> settingsAbove(const std::string& file, std::string_view name) {
  std::vector<std::string> paths;
  fs::path folder;
  for (const fs::path& part : fs::absolute(file).lexically_normal().parent_path()) {
    folder /= part;
    std::error_code unreadable;
    if (fs::exists(folder / name, unreadable)) paths.push_back(folder / name);
  }
  return paths;
}

bool comesNaturallyBefore(const std::string& one, const std::string& other) {
  // Padding every number to one width makes the order of the text that of the values.
  const auto padded = [](std::string_view text) {
    constexpr std::string_view kDigits = "0123456789";
    std::string key;
    while (!text.empty()) {
      const std::string_view digits = text.substr(0, text.find_first_not_of(kDigits));
      key += digits.empty() ? std::string(1, text.front()) : fmt::format("{:0>20}", digits);
      text.remove_prefix(std::max<std::size_t>(digits.size(), 1));
    }
    return key;
  };
  return std::pair(padded(one), one) < std::pair(padded(other), other);
}

}  // namespace djc::grader
