// The man pages and bash completion keep up with the programs' options.
#include <regex>
#include <string>

#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

TEST_CASE("each option of --help is in the man page") {
  const std::string command = GENERATE("djc", "sim-dism", "dj-grade", "dj-grade run", "dj-grade record",
                                       "dj-grade fuzz", "dj-grade reduce", "dj-grade explain");
  const std::string page = contentsOf("packaging/man/" + command.substr(0, command.find(' ')) + ".1");
  const std::string help = Scratch().run(command + " --help").out;
  REQUIRE(help.find("--help") != std::string::npos);
  const std::regex option("--([a-z-]+)");
  for (std::sregex_iterator match(help.begin(), help.end(), option), end; match != end; ++match) {
    INFO(command << ' ' << match->str());
    CHECK(std::regex_search(page, std::regex(R"(Fl \\-)" + match->str(1) + R"(\s)")));
  }
}

// What Tab offers, given the words as bash splits them.
std::string completions(const std::string& words) {
  const Scratch folder;
  for (const char* name : {"a.dj", "a.dism", "a.txt"}) folder.write(name, "");
  return folder
      .run("bash -s " + words, "source " + shellWord(repositoryPath("packaging/bash/djc.bash")) + R"(
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _djc_complete "$1" "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"
        echo -n "${COMPREPLY[*]}")")
      .out;
}

TEST_CASE("bash completes options, their values, commands and files") {
  CHECK(completions("djc --di") == "--diagnostics --dism");
  CHECK(completions("djc -W") == "-Wall -Werror -Wno-error");
  CHECK(completions("djc --emit = a") == "ast ast-dot");
  CHECK(completions("djc --branch =") == "blt bgt");
  CHECK(completions("djc --with = for,wh") == "for,while");
  CHECK(completions("djc a") == "a.dj");
  CHECK(completions("sim-dism a") == "a.dism");
  CHECK(completions("dj-grade re") == "record reduce");
  CHECK(completions("dj-grade run --subm") == "--submissions");
  CHECK(completions("dj-grade run --format j") == "junit");
}

}  // namespace
}  // namespace djc::testing
