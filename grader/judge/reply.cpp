// The compiler gets a fresh folder that holds only the program, and the edition in DJC_FLAGS.
#include "grader/judge/reply.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "driver/pipeline.h"
#include "grader/judge/trouble.h"
#include "platform/files.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::size_t kBytesShownOfALine = 160;

// Comments often give the expected result. What is left of each still tests that a scanner passes over it.
std::string withCommentsMasked(std::string source) {
  for (std::size_t at = 0; (at = source.find("//", at)) != std::string::npos;) {
    for (; at < source.size() && source[at] != '\n' && source[at] != '\r'; ++at) {
      if (std::isalnum(static_cast<unsigned char>(source[at])) != 0) source[at] = 'x';
    }
  }
  return source;
}

std::string asShellCommand(std::vector<std::string> words) {
  for (std::string& word : words) word = shellWord(word);
  return joinWords(words);
}

}  // namespace

Reply askCompiler(const Command& compiler, const Case& asked, const Rules& rules, const Limits& limits,
                  TemporaryFolder& folder, const Stop& stop) {
  const std::string stem = rules.hidesNames ? "program" : asked.name.substr(asked.name.rfind('/') + 1);
  folder.renew();
  writeFile(folder.path() + "/" + stem + ".dj", withCommentsMasked(asked.source));
  Invocation invocation = compiler.in(folder.path(), (stem.starts_with('-') ? "./" : "") + stem + ".dj");
  invocation.environment = {"DJC_FLAGS=" + joinWords(asked.flags.words()), "DJ_COMPILER_DIR=" + invocation.home};
  handOver(folder.path(), limits.confinement.user);
  const Clock::time_point start = Clock::now();
  Reply reply{asShellCommand(invocation.words), runChild(invocation, limits, stop)};
  reply.seconds = secondsSince(start);
  checkForTrouble(reply.child, invocation, limits.confinement, stop);
  if (!reply.child.succeeded() || !rules.runsPrograms()) return reply;
  try {
    reply.dism.emplace(stem + ".dism", readUntrustedFile(folder.path(), stem + ".dism", kSourceSizeLimit));
  } catch (const FileError& error) {
    reply.whyNoDism = error.what();
  }
  return reply;
}

std::string excerptOf(const ChildResult& child, std::size_t lineCount, bool fromEnd) {
  std::string text;
  for (std::string_view stream : {std::string_view(child.out), std::string_view(child.err)}) {
    const std::size_t mostBytes = std::min(stream.size(), 4 * lineCount * kBytesShownOfALine);
    const std::vector<std::string_view> lines =
        splitWords(stream.substr(fromEnd ? stream.size() - mostBytes : 0, mostBytes), "\r\n");
    const std::size_t count = std::min(lineCount, lines.size());
    for (const std::string_view line : std::span(lines).subspan(fromEnd ? lines.size() - count : 0, count)) {
      text += "\n  | ";
      // Many compilers indent a message with a tab, which the report would show as a control character.
      for (const char byte : line.substr(0, kBytesShownOfALine)) byte == '\t' ? text += "    " : text += byte;
      if (line.size() > kBytesShownOfALine) text += "...";
    }
  }
  return text;
}

}  // namespace djc::grader
