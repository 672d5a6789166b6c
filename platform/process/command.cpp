// A command of plain words is run directly, as make does, which saves starting a shell for every case.
//
// The command runs in another folder, so its paths are made absolute. But a program may look at the name that it was
// started under, and that should be the one that was typed: some insist on `./dj2dism`. So the name of a program stays,
// and a link makes it true in the other folder too. A script is never told that name. It is told the path that was
// executed, and gets the real one, from which it can find the files beside it.
#include "platform/process/command.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <filesystem>

#include "platform/process/folders.h"
#include "support/words.h"

namespace djc {
namespace {

namespace fs = std::filesystem;

// Whether a shell would take the word just as it is.
bool isPlain(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](unsigned char character) {
    return character > 127 || std::isalnum(character) != 0 ||
           std::string_view("%+,-./:=@_").find(static_cast<char>(character)) != std::string_view::npos;
  });
}

bool isProgram(const fs::path& path) {
  std::error_code ignored;
  return access(path.c_str(), X_OK) == 0 && !fs::is_directory(path, ignored);
}

// A word is a path if there is such a file and the word looks like one. A bare word may well be a subcommand.
std::string resolve(std::string_view word, bool isFirst, const fs::path& home) {
  const bool looksLikePath = word.find_first_of(isFirst ? "/" : "/.") != std::string_view::npos;
  std::error_code ignored;
  const bool isPath = (looksLikePath || (isFirst && !isOnPath(word))) && fs::exists(home / word, ignored);
  return isPath ? (home / (word.starts_with("./") ? word.substr(2) : word)).string() : std::string(word);
}

// An interpreter that cannot find its script exits with 1 or 2, and so would seem to reject every program.
bool namesAScript(std::string_view word) {
  constexpr std::array kExtensions = {".jar", ".js", ".pl", ".py", ".rb", ".sh"};
  if (!isPlain(word) || word.starts_with('-') || word.find_first_of("=:") != std::string_view::npos) return false;
  const std::string extension = fs::path(word).extension();
  return extension.empty() ? word.starts_with("./") : std::ranges::count(kExtensions, extension) > 0;
}

std::optional<std::string> obstacleTo(std::string_view word, const std::string& resolved, bool isFirst) {
  std::error_code ignored;
  const bool isThere = resolved.starts_with('/') && fs::exists(resolved, ignored);
  if (!isFirst) return isThere || !namesAScript(word) ? std::nullopt : std::optional("there is no " + printable(word));
  if (isThere) return isProgram(resolved) ? std::nullopt : std::optional(printable(word) + " is not executable");
  if (word.find('/') == std::string_view::npos && isOnPath(word)) return std::nullopt;
  return "there is no such program as " + printable(word);
}

// The next word as the shell would cut it, with its quotes.
std::string_view nextWord(std::string_view text) {
  std::size_t end = 0;
  for (char quote = 0; end < text.size() && (quote != 0 || text[end] != ' '); ++end) {
    if (text[end] == '\\' && quote != '\'') {
      ++end;
    } else if (text[end] == quote) {
      quote = 0;
    } else if (quote == 0 && (text[end] == '\'' || text[end] == '"')) {
      quote = text[end];
    }
  }
  return text.substr(0, end);
}

// What a word means to the shell, if it is plain or simply quoted.
std::optional<std::string_view> literalOf(std::string_view word) {
  if (isPlain(word)) return word;
  if (word.size() < 2 || (word.front() != '\'' && word.front() != '"')) return std::nullopt;
  const std::size_t special = word.find_first_of(word.front() == '"' ? "\"$`\\" : "'", 1);
  if (special != word.size() - 1 || word.back() != word.front()) return std::nullopt;
  return word.substr(1, word.size() - 2);
}

}  // namespace

std::string shellWord(std::string_view text) {
  if (isPlain(text)) return std::string(text);
  std::string word = "'";
  for (const char character : text) character == '\'' ? word += "'\\''" : word += character;
  return word + "'";
}

std::string fileWord(const std::string& path) { return shellWord(path.starts_with('-') ? "./" + path : path); }

bool isOnPath(std::string_view name) {
  const char* folders = std::getenv("PATH");
  return std::ranges::any_of(splitWords(folders != nullptr ? folders : "/bin:/usr/bin", ":"),
                             [&](const fs::path& folder) { return folder.is_absolute() && isProgram(folder / name); });
}

Command::Command(const std::string& text, const std::string& home) : home_(fs::absolute(home)) {
  bool needsShell = false;
  std::string_view rest = text;
  for (std::size_t start = 0; (start = rest.find_first_not_of(' ')) != std::string_view::npos;) {
    const std::string_view word = nextWord(rest.substr(start));
    rest.remove_prefix(start + word.size());
    const std::optional<std::string_view> literal = literalOf(word);
    const bool isFirst = script_.empty();
    needsShell |= !literal || (isFirst && word.find('=') != std::string_view::npos);
    if (literal) literals_.emplace_back(*literal);
    if (literal) words_.push_back(adapt(*literal, isFirst));
    script_ += (literal && words_.back() != *literal ? shellWord(words_.back()) : std::string(word)) + " ";
  }
  if (script_.empty()) obstacle_ = "the command is empty";
  if (!needsShell) return;
  words_.clear();
  obstacle_.reset();  // A line of shell may make its own files, or look for them elsewhere.
}

std::string Command::adapt(std::string_view literal, bool isFirst) {
  std::string resolved = resolve(literal, isFirst, home_);
  if (!obstacle_) {
    obstacle_ = obstacleTo(literal, resolved, isFirst);
    culprit_ = literal;
  }
  const bool isBelowHome = resolved != literal && literal.find("..") == std::string_view::npos;
  const bool hasFolder = literal.find('/') != std::string_view::npos;  // Or the shell would look for it on PATH.
  if (!isBelowHome || !hasFolder || !isProgram(resolved) || !isMachineCode(resolved)) return resolved;
  links_.insert(*fs::path(literal).lexically_normal().begin());
  return std::string(literal);
}

Invocation Command::in(const std::string& folder, const std::string& argument) const {
  for (const std::string& name : links_) fs::create_symlink(fs::path(home_) / name, fs::path(folder) / name);
  if (words_.empty()) return {"/bin/sh", {"/bin/sh", "-c", script_ + shellWord(argument)}, folder, home_};
  Invocation invocation{resolve(literals_.front(), true, home_), words_, folder, home_};
  invocation.words.front() = literals_.front();
  invocation.words.push_back(argument);
  return invocation;
}

}  // namespace djc
