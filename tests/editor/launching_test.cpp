// How the debug adapter finds and starts a program, what a run without the debugger gives, and `djc --dap` itself.
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "editor/debug/paths.h"
#include "editor/framing.h"
#include "tests/editor/debug_client.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

TEST_CASE("a launch that cannot be made says why, and another may follow") {
  DebugClient client;
  const auto refusal = [&](const char* arguments) { return client.refusalOf("launch", Json::parse(arguments)); };
  CHECK(client.refusalOf("next") == "No program has been launched.");
  CHECK(refusal("{}") == "`program` must be given.");
  CHECK(refusal(R"({"program": 7})") == "`program` must be a string.");
  CHECK(refusal(R"({"program": "a.dj", "cwd": "/work"})") == "There is no file `/work/a.dj`.");
  CHECK(refusal(R"({"program": "a.dj", "files": {"a.dj": "main { 0; }"}, "explain": true})").starts_with("`explain`"));
  CHECK(refusal(R"({"program": "a.dj", "files": {"a.dj": "main {\n x; }"}})") ==
        "a.dj has an error on line 2: `x` is not declared");
  CHECK(client.output("stderr").starts_with("a.dj:2:2: error: `x` is not declared"));
  CHECK(refusal(R"({"program": "a.dism", "files": {"a.dism": "mov r1 2"}})")
            .starts_with("a.dism has an error on line 1"));
  CHECK(client.events("initialized").empty());
  client.launch("main { 0; }");
  CHECK(client.refusalOf("next") == "The program has not started.");
  CHECK(client.move("configurationDone") == "exit 0");
}

TEST_CASE("a launch reads its files and its edition through the host, on Windows too") {
  const auto readFile = [](const std::string& path) -> std::optional<std::string> {
    if (path == R"(C:\work\djc.flags)") return "--edition=2021";
    if (path == R"(C:\work\week/a.in)")
      return "\xEF\xBB\xBF"
             "2\r\n";
    if (path != R"(C:\work\week/a.dj)") return std::nullopt;
    return "\xEF\xBB\xBFmain { nat n; n = readNat();\r\n while (0 < n) {\r\n printNat(n = n - 1); }; }";
  };
  DebugClient client({.readFile = readFile}, {{"linesStartAt1", false}, {"columnsStartAt1", false}});
  client.ask("launch", {{"program", "a.dj"},
                        {"cwd", R"(C:\work\week)"},
                        {"inputFile", "a.in"},
                        {"flags", "--edition=2024 -Wall"},
                        {"stopOnEntry", true}});
  CHECK(client.setBreakpoints({2}, R"(c:\work\week\a.dj)")[0]["line"] == 2);
  CHECK(client.move("configurationDone") == "entry at a.dj:0");
  CHECK(client.ask("dj/state")["place"]["endColumn"] == 27);
  CHECK(client.move("continue") == "breakpoint at a.dj:2");
  CHECK(client.evaluate("n") == "2");

  CHECK(editor::dap::isSamePath("/work/./week/../a.dj", "/work/a.dj"));
  CHECK(!editor::dap::isSamePath("work/a.dj", "/work/a.dj"));
  CHECK(!editor::dap::isSamePath("/work/A.dj", "/work/a.dj"));
}

TEST_CASE("a run without the debugger prints and fails as `djc --run` does") {
  const bool optimises = GENERATE(true, false);
  const Scratch scratch;
  for (const char* folder : {"tests/cases/null", "tests/cases/io", "tests/cases/memory", "tests/cases/corners"}) {
    for (const std::string& file : filesBelow(folder, ".dj")) {
      const std::string stem = file.substr(0, file.size() - 3);
      if (contentsOf(stem + ".out").starts_with("reject")) continue;
      INFO(file << (optimises ? "" : " at -O0"));
      const std::string input = std::filesystem::exists(stem + ".in") ? contentsOf(stem + ".in") : "";
      scratch.write("a.dj", contentsOf(file));
      const Outcome expected = scratch.run(optimises ? "djc -w --run a.dj" : "djc -w -O0 --run a.dj", input);
      DebugClient client;
      client.launch(contentsOf(file),
                    {{"program", "a.dj"}, {"noDebug", true}, {"optimise", optimises}, {"input", input}});
      CHECK(client.move("configurationDone") == "exit " + std::to_string(expected.status));
      CHECK(client.output("stdout") == expected.out);
      CHECK(client.output("stderr") == expected.err);
    }
  }
}

TEST_CASE("a fault in DISM is reported as `sim-dism` reports it, at the jump that led to it") {
  const Scratch scratch;
  scratch.write("a.dism", "rdn 1 mov 2 1\n#Loop: sub 1 1 2 blt 0 1 #Loop\njmp 2 99\nhlt 0");
  DebugClient client;
  client.launch(scratch.read("a.dism"), {{"program", "a.dism"}, {"noDebug", true}, {"input", "40000"}});
  CHECK(client.move("configurationDone") == "exit 255");
  CHECK(client.output("stderr") == scratch.run("sim-dism a.dism", "40000").err);
  CHECK(client.events("dj/ended").at(0)["backtrace"][0]["place"]["line"] == 3);
}

TEST_CASE("a run without the debugger ends with its backtrace and its profile") {
  const std::string program =
      "class A extends Object { A a;\n nat f(nat n) { a.f(n); } }\nmain { new A().f(readNat()); }";
  DebugClient client;
  client.launch(program, {{"noDebug", true}, {"profile", true}, {"optimise", false}});
  CHECK(client.setBreakpoints({2})[0]["verified"] == false);
  client.ask("configurationDone");
  CHECK(client.events("dj/needsInput").size() == 1);
  CHECK(client.refusalOf("pause") == "The program is running without the debugger.");
  CHECK(client.move("dj/input", {{"text", "1"}}) == "exit 88");
  CHECK(client.events("stopped").empty());

  const Json ended = client.events("dj/ended").at(0);
  CHECK(ended["message"] == "null dereference (halt code 88)");
  CHECK(ended["backtrace"][0]["name"] == "A.f");
  CHECK(ended["backtrace"][1]["place"]["line"] == 3);
  CHECK(ended["stepsByLine"].back()["line"] == 3);
  int total = 0;
  for (const Json& count : ended["stepsByAddress"]) total += count.get<int>();
  CHECK(ended["steps"] == total);
}

TEST_CASE("a flood of output is cut short, and the program goes on to its limit") {
  DebugClient client;
  client.launch("main { nat i; for (0; true; 0) { printNat(i = i + 1); }; }",
                {{"noDebug", true}, {"maxOutput", 3}, {"maxSteps", 100'000}});
  CHECK(client.move("configurationDone") == "exit 255");
  CHECK(client.output("stdout") == "1\n2\n3\n");
  CHECK(client.output("console") == "Only the first 3 numbers are shown.\n");
  CHECK(client.events("dj/ended").at(0)["message"] == "the program is still running after 100000 steps");
}

TEST_CASE("no message ends the adapter, and it hears `disconnect` during an endless loop") {
  const Scratch scratch;
  scratch.write("a.dj", "main { for (0; true; 0) { 0; }; }");
  const auto request = [](int number, const std::string& rest) {
    return R"({"type":"request","seq":)" + std::to_string(number) + R"(,"command":)" + rest + "}";
  };
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  std::string input = "noise\r\n\r\n";
  for (const std::string& message : std::vector<std::string>{
           "", "{", "7", "\xFF", deep, R"({"type":"request"})", request(1, "null"), request(2, R"("initialize")"),
           request(3, R"("launch","arguments":{"program":)" + deep + "}"),
           request(4, R"("launch","arguments":{"program":"a.dj"})"),
           request(5, R"("variables","arguments":{"variablesReference":-1})"), request(6, R"("configurationDone")")}) {
    input += editor::frame(message);
  }
  scratch.write("last", editor::frame(request(7, R"("disconnect")")));
  // The pause lets the loop begin.
  const Outcome outcome = scratch.run("{ cat; sleep 0.1; cat last; } | djc --dap", input);
  CHECK(outcome.status == 0);
  editor::MessageReader reader;
  reader.feed(outcome.out);
  std::string answers;
  while (const std::optional<std::string> message = reader.next()) {
    const Json reply = Json::parse(*message);
    if (reply["type"] == "response") answers += reply["success"].dump() + " ";
  }
  CHECK(answers == "false true false true false true true ");
}

}  // namespace
}  // namespace djc::testing
