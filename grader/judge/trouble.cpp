// When make, a shell or gcc runs short of something, its exit status is that of any other failure, and only its message
// tells. Anyone can print such a message, so we look for ourselves wherever we can.
#include "grader/judge/trouble.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <initializer_list>
#include <set>

#include "platform/files.h"
#include "platform/process/confinement.h"
#include "platform/process/folders.h"
#include "support/text.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

// What compilers for the course are built and run with. A missing command that is not here is taken for a student's
// slip.
constexpr std::array<std::string_view, 23> kUsualTools = {
    "make", "cmake", "cc",   "gcc", "c++",  "g++",   "clang",  "clang++", "as",   "ld",   "ar",   "flex",
    "lex",  "bison", "yacc", "m4",  "java", "javac", "python", "python3", "bash", "perl", "cargo"};

// A compiler that does not check its writes leaves half a file and says nothing, so a disk this full is always trouble.
constexpr std::uintmax_t kBytesOfAFullDisk = 16 * 1024;
// A tool that finds the disk full removes what it has written, so by the time that we look there is some room again.
constexpr std::uintmax_t kBytesOfARoomyDisk = 256 * kMegabyte;

// Messages of this kind come last, and are short.
constexpr std::size_t kBytesRead = 16 * 1024;

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return text.find(phrase) != text.npos; });
}

bool isUsualTool(std::string_view name) { return std::ranges::count(kUsualTools, name) > 0; }

// A quota, or a lack of inodes, shows only when we write.
bool canWriteIn(const std::string& folder) {
  try {
    writeFile(TemporaryFolder(folder).path() + "/trial", std::string(kMegabyte, 'x'));
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void checkDisk(std::string_view messages, const std::string& folder) {
  const fs::space_info space = fs::space(folder);
  // libc++ reports any count that is 0 as unknown.
  const auto known = [](std::uintmax_t bytes) { return bytes == static_cast<std::uintmax_t>(-1) ? 0 : bytes; };
  const auto hasLessThan = [&](std::uintmax_t bytes) {
    return known(space.capacity) > 0 && known(space.available) < bytes;
  };
  const bool hasComplained = mentions(messages, {"No space left on device", "quota exceeded"});
  if (hasLessThan(kBytesOfAFullDisk) || (hasComplained && (hasLessThan(kBytesOfARoomyDisk) || !canWriteIn(folder)))) {
    throw Trouble("the disk that holds the temporary folder is full");
  }
}

// The command that a line says could not be run. Such lines are "make: flex: No such file or directory",
// "sh: 1: make: not found" and "gcc: fatal error: cannot execute 'as': execvp: No such file or directory".
std::string missingCommandIn(std::string_view line) {
  std::vector<std::string_view> pieces = splitWords(line, ":");
  std::erase(pieces, " execvp");
  if (pieces.size() < 2 || !mentions(pieces.back(), {"not found", "No such file", "Permission denied"})) return "";
  const std::string_view subject = pieces[pieces.size() - 2];
  const std::vector<std::string_view> words = splitWords(subject, " '`\"");
  return words.size() == 1 || mentions(subject, {"cannot execute"}) ? std::string(words.back()) : "";
}

// Our own limit on processes never makes fork fail: it ends the child instead.
void checkProcesses(std::string_view line) {
  const bool isAboutStarting = mentions(line, {"fork", "spawn", "make", "pthread_create", "native thread"});
  if (mentions(line, {"Cannot fork"}) || (isAboutStarting && mentions(line, {"temporarily unavailable", "EAGAIN"}))) {
    throw Trouble("the machine would not start another process");
  }
}

// Only namespaces can give a child a /tmp of its own. Java names the method that it was in, and not the file.
void checkTemporaryFolder(std::string_view messages, const Confinement& confinement) {
  if (confinement.method != Confinement::Method::Landlock) return;
  const auto isRefusal = [](std::string_view line) {
    const std::size_t at = line.rfind("/tmp/");
    const bool isInTmp = at != line.npos && line.find('/', at + std::string_view("/tmp/").size()) == line.npos;
    return isInTmp && mentions(line, {"Permission denied"});
  };
  if (std::ranges::any_of(splitWords(messages, "\n"), isRefusal) ||
      (mentions(messages, {".createTempFile("}) && mentions(messages, {"Permission denied", "AccessDenied"}))) {
    throw Trouble("the submission makes a file in /tmp, which Landlock cannot allow");
  }
}

std::string_view endOf(std::string_view text) { return text.substr(text.size() - std::min(text.size(), kBytesRead)); }

}  // namespace

void checkForTrouble(const ChildResult& child, const Invocation& invocation, const Confinement& confinement,
                     const Stop& stop, const std::vector<std::string>& needed) {
  if (child.end == ChildResult::End::Stopped || child.end == ChildResult::End::OverLimit) return;
  const std::string workspace = fs::path(invocation.folder).parent_path();
  const std::string messages = child.succeeded() ? "" : fmt::format("{}\n{}", endOf(child.out), endOf(child.err));
  checkDisk(messages, workspace);
  checkTemporaryFolder(messages, confinement);
  if (mentions(messages, {"cannot find -lfl", "cannot find -ll:"})) throw Trouble("flex's library is not installed");
  std::set<std::string> suspects;
  for (const std::string_view line : splitWords(messages, "\n")) {
    checkProcesses(line);
    const std::string name = missingCommandIn(line);
    const bool weHaveIt = name.find('/') == std::string::npos && isOnPath(name);
    if (weHaveIt || isUsualTool(name) || std::ranges::count(needed, name) > 0) suspects.insert(name);
  }
  for (const std::string& tool : suspects) {
    if (shellSucceeds("command -v " + shellWord(tool), confinement, workspace, stop)) continue;
    throw Trouble(tool + " is not installed" + (confinement.isAny() ? " where a submission can reach it" : ""));
  }
}

void checkDiskSpace(const std::string& folder) { checkDisk("", folder); }

void checkForTrouble(const Command& command) {
  const std::string& word = command.culprit();
  if (command.obstacle() && (word.starts_with('/') || isUsualTool(word))) throw Trouble(*command.obstacle());
}

}  // namespace djc::grader
