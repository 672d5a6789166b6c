// Each sample does what its first comment says.
#include <algorithm>
#include <string>

#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

// What the sample prints, on one line.
std::string printedBy(const std::string& command, const std::string& sample, const std::string& input) {
  Outcome outcome = Scratch().run(command + ' ' + shellWord(repositoryPath("samples/" + sample)), input);
  CHECK(outcome.status == 0);
  std::replace(outcome.out.begin(), outcome.out.end(), '\n', ' ');
  return outcome.out;
}

TEST_CASE("the DJ samples work at both levels") {
  const std::string run = GENERATE("djc --run", "djc --run -O0");
  CHECK(printedBy(run, "hello.dj", "") == "0 1 1 2 3 5 8 13 21 34 ");
  CHECK(printedBy(run, "factorial.dj", "10") == "3628800 ");
  CHECK(printedBy(run, "gcd.dj", "1071 462") == "21 ");
  CHECK(printedBy(run, "shapes.dj", "") == "0 0 25 1 150 1 ");
  CHECK(printedBy(run, "tickets.dj", "") == "1 2 2 ");
  CHECK(printedBy(run, "sort.dj", "5  30 10 50 10 20") == "10 10 20 30 50 ");
  CHECK(printedBy(run, "calculator.dj", "1 6  1 7  4  1 5  5  1 3  3  1 9  2  1 0  5  0") == "42 8 5 14 0 ");
  CHECK(printedBy(run, "calculator.dj", "1 2147483647  1 2  4  1 7  5  0") == "4294967294 613566756 ");
  CHECK(printedBy(run, "hanoi.dj", "3") == "13 12 32 13 21 23 13 ");
  CHECK(printedBy(run, "primes.dj", "30") == "2 3 5 7 11 13 17 19 23 29 ");
  CHECK(Scratch().run(run + ' ' + shellWord(repositoryPath("samples/null-error.dj"))).status == 88);
}

TEST_CASE("the DISM samples work") {
  CHECK(printedBy("sim-dism --quiet", "countdown.dism", "3") == "3 2 1 ");
  CHECK(printedBy("sim-dism --quiet", "reverse.dism", "4 5 6 0") == "6 5 4 ");
}

}  // namespace
}  // namespace djc::testing
