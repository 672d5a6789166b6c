// Sources, excerpts, untrusted text, spelling and the large stack.
#include "platform/stack.h"
#include "support/excerpt.h"
#include "support/spelling.h"
#include "support/text.h"
#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

std::string excerptOf(const std::string& text, std::string_view part) {
  const auto begin = static_cast<std::uint32_t>(text.find(part));
  return renderExcerpt(Source("a", text), {begin, begin + static_cast<std::uint32_t>(part.size())}, false);
}

TEST_CASE("LF, CRLF and CR each end one line") {
  const Source source("a", "1\n2\r\n3\r4\r\r\n\n7\r");
  std::string lines;
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
    lines.append(source.text(source.spanOfLine(line))).append("|");
  }
  CHECK(lines == "1|2|3|4|||7||");
}

TEST_CASE("printable text cannot control a terminal") {
  CHECK(printable("é日😀") == "é日😀");
  CHECK(printable("\x1B[2J\n\x7F") == "\\x1B[2J\\x0A\\x7F");
  CHECK(printable("\xC2\x9B\xE2\x80\x8B") == "<U+009B><U+200B>");
  CHECK(printable("\xC0\x80 \xED\xA0\x80 \xE2(( \xF0\x9F") == "\\xC0\\x80 \\xED\\xA0\\x80 \\xE2(( \\xF0\\x9F");
  CHECK(quote(repeat("x", 100)) == "`" + repeat("x", 64) + "...`");
}

TEST_CASE("the underline stays under its span") {
  CHECK(excerptOf("a\tb\tword", "word") == "    1 | a   b   word\n      |         ^~~~\n");
  CHECK(excerptOf("e\xCC\x81 日本 x", "日本") == "    1 | e\xCC\x81 日本 x\n      |   ^~~~\n");
  CHECK(excerptOf("\x1B x", "x") == "    1 | \\x1B x\n      |      ^\n");
  CHECK(columnOf(Source("a", "\n\té日x"), 7) == 4);
}

TEST_CASE("a long line is cut around the span, between characters") {
  CHECK(excerptOf(repeat("é", 500) + " here" + repeat("z", 500), "here") ==
        "    1 | ..." + repeat("é", 49) + " here" + repeat("z", 57) + "...\n      | " + repeat(" ", 53) + "^~~~\n");
}

TEST_CASE("colour is only added around the text") {
  CHECK(renderMessage(Source("a", "xy"), {0, 2}, Severity::Error, "bad", true) ==
        "\x1B[1ma:1:1:\x1B[0m \x1B[1;31merror:\x1B[0m \x1B[1mbad\x1B[0m\n    1 | xy\n      | \x1B[1;32m^~\x1B[0m\n");
}

TEST_CASE("only a near name is suggested") {
  const auto suggest = [](std::string_view word) {
    SpellingCorrector corrector(word);
    for (const char* candidate : {"i", "counter", "count", "size"}) corrector.consider(candidate);
    return corrector.suggestion();
  };
  CHECK(suggest("conut") == "did you mean `count`?");
  CHECK(suggest("counte") == "did you mean `counter`?");
  CHECK(suggest("I") == "did you mean `i`?");
  CHECK(suggest("j").empty());
  CHECK(suggest("length").empty());
}

TEST_CASE("the large stack passes on a result or an exception") {
  CHECK(runOnLargeStack([] { return 7; }) == 7);
  CHECK_THROWS_WITH(runOnLargeStack([]() -> int { throw std::runtime_error("thrown"); }), "thrown");
}

}  // namespace
}  // namespace djc::testing
