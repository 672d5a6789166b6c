// Going back gives exactly the state that there was, in bounded memory.
#include "debugger/motion/timeline.h"

#include <map>
#include <random>

#include "debugger/reports/backtrace.h"
#include "runtime/loader.h"
#include "tests/harness/catch.h"

namespace djc::dism {
namespace {

// Mixes each number that it reads into a table, 20,000 times, and prints the result.
Program mixer() {
  return load(Source("mix.dism",
                     "mov 1 1 mov 6 20000 #Read: rdn 2 mov 3 0 "
                     "#Mix: lod 4 3 0 mul 5 5 2 add 5 5 4 add 5 5 1 str 3 0 5 add 3 3 1 blt 3 6 #Mix "
                     "ptn 5 beq 0 0 #Read"))
      .program;
}

std::string numbers(int count) {
  std::string text;
  for (int number = 0; number < count; ++number) text += std::to_string(2 * number + 3) + " ";
  return text;
}

TEST_CASE("a seek finds the state that there was, edits included, and nothing is read or printed twice") {
  const Program program = mixer();
  const std::string input = numbers(40);
  MemoryConsole console(input);
  Timeline timeline(program, Engine::Auto, {}, console);
  std::mt19937 random(1);
  std::map<std::uint64_t, std::pair<Registers, Word>> states;
  for (std::uint64_t next = 0; timeline.forward() == Status::Running;) {
    if (timeline.now() < next) continue;
    if (states.size() % 5 == 4) timeline.edit({Place::Kind::Register, 5}, random());
    states[timeline.now()] = {timeline.machine().registers, timeline.machine().memory[777]};
    next += random() % 200'000;
  }
  CHECK(timeline.now() > 5'000'000);
  CHECK(timeline.checkpointCount() <= 64);

  const std::vector<std::pair<std::uint64_t, std::pair<Registers, Word>>> saved(states.begin(), states.end());
  for (std::size_t round = 0; round < 2 * saved.size(); ++round) {
    const auto& [step, state] = saved[random() % saved.size()];
    timeline.seek(step);
    REQUIRE(timeline.now() == step);
    REQUIRE((state == std::pair(timeline.machine().registers, timeline.machine().memory[777])));
  }
  CHECK(console.printed().size() == 40);
}

TEST_CASE("a long backtrace with no cycle keeps its two ends") {
  std::vector<std::string> frames(1000);
  for (std::size_t index = 0; index < frames.size(); ++index) frames[index] = "f" + std::to_string(index);
  const std::string text = formatBacktrace(frames);
  CHECK(text.find("#29    f29\n       ... 960 more frames ...\n#990   f990\n") != std::string::npos);
  CHECK(text.ends_with("#999   f999\n"));
}

}  // namespace
}  // namespace djc::dism
