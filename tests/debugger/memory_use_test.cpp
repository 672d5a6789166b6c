// What djc says of a program that runs out of memory, and the peaks that --stats gives.
#include <regex>

#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

// It recurses `depth` deep, returns, makes `count` pairs of objects, and recurses `again` deep.
const char* const kProgram = R"(class Small extends Object { Small next; }
class Large extends Small { nat a; nat b; nat c; }
class Diver extends Object {
  nat dive(nat depth) { if (depth == 0) { 0; } else { dive(depth - 1) * depth + printNat(0); }; }
}
main {
  nat count;
  new Diver().dive(readNat());
  for (count = readNat(); 0 < count; count = count - 1) { new Small(); new Large(); };
  new Diver().dive(readNat());
})";

std::string reportOn(const std::string& options, std::string_view input) {
  const Scratch scratch;
  scratch.write("p.dj", kProgram);
  return scratch.run("djc --stats p.dj " + options, input).err;
}

int numberIn(const std::string& report, const std::string& pattern) {
  std::smatch match;
  REQUIRE(std::regex_search(report, match, std::regex(pattern)));
  return std::stoi(match[1]);
}

TEST_CASE("a call that fails because objects fill the heap says so, and names their classes") {
  const std::string report = reportOn(GENERATE("-O0", ""), "0 8000 60000");
  INFO(report);
  CHECK(report.find("out of memory in a call, because the heap is full (halt code 77)") != std::string::npos);
  const int large = numberIn(report, R"(class\n +(\d+) +8000  Large\n)");
  const int small = numberIn(report, R"((\d+) +8000  Small\n)");
  const int heap = numberIn(report, R"(the heap has (\d+))");
  const int stack = numberIn(report, R"(and the stack (\d+))");
  CHECK(large - small == 3 * 8000);
  CHECK((heap >= large + small && heap < large + small + 10));
  CHECK((heap + stack > 65000 && heap + stack <= 65536));
  CHECK(numberIn(report, R"((\d+) for the stack)") >= stack);
}

TEST_CASE("the `new` that fails is not counted, and a full stack lists no classes") {
  const std::string level = GENERATE("-O0", "");
  const std::string heap = reportOn(level, "0 60000");
  INFO(heap);
  CHECK(heap.find("out of memory in `new`, because the heap is full") != std::string::npos);
  CHECK(numberIn(heap, R"((\d+) +\d+  Large)") + numberIn(heap, R"((\d+) +\d+  Small)") <
        numberIn(heap, R"(the heap has (\d+))"));
  CHECK(numberIn(heap, R"(and the stack (\d+))") < 10);

  const std::string stack = reportOn(level, "100000");
  CHECK(stack.find("out of memory in a call, because the stack is full") != std::string::npos);
  CHECK(stack.find("objects") == std::string::npos);
}

TEST_CASE("the stack's peak is known even when the heap has since grown over it") {
  const std::string level = GENERATE("-O0", "");
  const int alone = numberIn(reportOn(level, "7000 0 0"), R"((\d+) for the stack)");
  CHECK(alone > 6000);
  CHECK(numberIn(reportOn(level, "7000 60000"), R"((\d+) for the stack)") == alone);
}

}  // namespace
}  // namespace djc::testing
