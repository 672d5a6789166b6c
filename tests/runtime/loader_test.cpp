// What the loader says of mistakes, and that its fixes mend them.
#include "runtime/loader.h"

#include <random>
#include <regex>

#include "tests/harness/catch.h"

namespace djc::dism {
namespace {

LoadResult loadText(const std::string& text) { return load(Source("p.dism", text)); }

// From the last to the first, so that each span still holds.
std::string withFixes(std::string text) {
  const std::vector<Remark> remarks = loadText(text).error.value().remarks;
  for (auto remark = remarks.rbegin(); remark != remarks.rend(); ++remark) {
    const Replacement& fix = remark->fix.value();
    text.replace(fix.span.begin, fix.span.end - fix.span.begin, fix.text);
  }
  return text;
}

TEST_CASE("a mistake in the text is reported once, with its cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {std::string("\xFF\xFEh\0l\0t\0 \0x\0", 12), "UTF-16"},
      {"lod 1 2 \u20131", "dash"},
      {"hlt\u00A00", "no-break space"},
      {"HLT 0", "opcodes are lower case"},
      {"bne 1 2 #A\n#A: hlt 0", "`bne` is not an opcode"},
      {"addi 1 1 5", "`addi` is not an opcode"},
      {"add 1, 2, 3", "not commas"},
      {"hlt 0 // the end, at last", "a comment starts with `;`"},
      {"/* one\n two */ hlt 0", "a comment starts with `;`"},
      {"hlt 0 stop and add 1", "did not expect `stop`"},
      {"# A: hlt 0", "right after `#`"},
      {"hlt $", "cannot appear outside a comment"},
      {"#A hlt 0", "expected `:`"},
      {"#A:\n#B: hlt 0", "only one label"},
      {"hlt 0 #A:", "must be followed by an instruction"},
      {"hlt 0\n1 2", "expected an opcode"},
      {"hlt 0 1", "`hlt` takes one operand, but has two"},
      {"add 1 2\nhlt 0", "`add` takes three operands, but has two"},
      {"ptn\n#A: hlt 0", "`ptn` takes one operand, but has none"},
      {"mov 1 r2", "cannot be a register"},
      {"add SP 1 1", "`SP` is not a register"},
      {"mov 1 0x10", "`0x10` is not an operand"},
      {"lod 1 4(6)", "`4(6)` is not a register"},
  }));
  INFO(text);
  const LoadResult loaded = loadText(text);
  REQUIRE(loaded.error);
  REQUIRE(loaded.error->remarks.size() == 1);
  CHECK(loaded.error->remarks[0].message.find(cause) != std::string::npos);
  CHECK(loaded.warnings.empty());
}

TEST_CASE("the fixes mend the text") {
  CHECK(withFixes("top: MOV r1 +5 // five\r\nload $2 R[1] 0\r\nadd 1, 2,3 ; a, b\r\n#B jmp #top") ==
        "#top: mov 1 5 ; five\r\nlod 2 1 0\r\nadd 1 2 3 ; a, b\r\n#B: jmp 0 #top");
  CHECK(withFixes("#my_end: beq 0 0 #my_end jmp 7\njmp 0 myend") == "#myend: beq 0 0 #myend jmp 7 0\njmp 0 #myend");
}

TEST_CASE("the loader stops looking after fifty errors") {
  for (const std::string line : {"frob 1\n", "// comment\n", "#A:\n"}) {
    std::string text;
    for (int count = 0; count < 1000; ++count) text += line;
    const LoadError error = loadText(text).error.value();
    CHECK(error.remarks.size() == 50);
    CHECK(error.hasMore);
  }
}

TEST_CASE("recovery from mistakes changes nothing in what is accepted") {
  const std::string operand = R"(\s*(-?[0-9]+(?![0-9])|#[a-zA-Z0-9]+(?![a-zA-Z0-9])))";
  const std::regex grammar(R"((\s*(#[a-zA-Z0-9]+\s*:\s*)?(hlt)" + operand + "|mov" + operand + operand + R"())*\s*)");
  const std::vector<std::string> pieces = {"hlt", "hlt 0", "mov", "mov 1", "1", "-2", "#A", "#A:", ":",
                                           " ",   " ",     "\n",  ",",     "x", "#",  "//", "-"};
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (auto count = random() % 7; count > 0; --count) text += pieces[random() % pieces.size()];
    INFO(text);
    const bool isAccepted = !loadText(text).error;
    REQUIRE(isAccepted == std::regex_match(text, grammar));
    accepted += isAccepted ? 1 : 0;
  }
  CHECK(accepted > 500);
}

}  // namespace
}  // namespace djc::dism
