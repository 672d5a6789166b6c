// What the debug adapter does with a program that it has launched for debugging.
#include <regex>
#include <string>

#include "tests/editor/debug_client.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

constexpr const char* kList = R"(class Node extends Object {
  static nat made;
  nat value;
  Node next;
  Node push(nat number) { Node node;
    node = new Node();
    node.value = number;
    node.next = this;
    made = made + 1;
    node; }
}
main { Node list; nat i;
  list = new Node();

  for (i = 1; i < 4; i = i + 1) {
    list = list.push(i * 10);
    printNat(i);
  };
  printNat(list.next.value);
})";

constexpr const char* kCountdown = R"(       rdn 1
       mov 2 1
; the loop
#Loop: ptn 1
       str 1 100 1
       sub 1 1 2
       blt 0 1 #Loop
       hlt 2
)";

constexpr const char* kEndless = "main { nat i;\n for (0; true; 0) { i = i + 1; }; }";

// Where objects lie depends on the layout.
std::string withoutAddresses(const std::string& text) { return std::regex_replace(text, std::regex("@[0-9]+"), ""); }

TEST_CASE("the adapter steps forward and back, by lines") {
  DebugClient client;
  client.launch(kList, {{"stopOnEntry", true}, {"layout", GENERATE("own", "course")}});
  CHECK(client.move("configurationDone") == "entry at a.dj:13");
  CHECK(client.move("stepBack") == "entry at a.dj:13");
  CHECK(client.move("next") == "step at a.dj:15");
  CHECK(client.move("next") == "step at a.dj:16");
  CHECK(client.move("stepIn") == "step at a.dj:6");
  CHECK(withoutAddresses(client.frames()[0]["name"]) == "Node.push(this = Node, number = 10)");
  CHECK(client.frames()[1]["line"] == 16);
  CHECK(client.move("stepOut") == "step at a.dj:16");
  CHECK(withoutAddresses(client.variables(client.scope("Locals"))) ==
        "Node.push returned = Node {value = 10, next = Node}; list = Node {value = 0, next = null}; i = 1; ");
  CHECK(client.move("next") == "step at a.dj:17");
  CHECK(client.move("dj/stepBackIn") == "step at a.dj:10");
  CHECK(client.move("stepBack") == "step at a.dj:9");
  CHECK(client.evaluate("Node.made") == "0");
  CHECK(client.move("reverseContinue") == "entry at a.dj:13");
  CHECK(client.move("stepOut") == "exit 0");
  CHECK(client.output("stdout") == "1\n2\n3\n20\n");
  CHECK(client.refusalOf("next") == "The program has ended.");
}

TEST_CASE("the adapter's breakpoints move to code, and have conditions and hit counts") {
  DebugClient client;
  client.launch(kList);
  const Json set = client.setBreakpoints(Json::parse(
      R"([14, {"line": 7, "condition": "number == 20"}, {"line": 17, "hitCondition": " 3"}, 99,
          {"line": 7, "condition": "numbr == 1"}, {"line": 7, "hitCondition": "often"}])"));
  CHECK(set[0]["line"] == 15);
  CHECK(set[3]["message"] == "There is no code on or after line 99.");
  CHECK(set[4]["message"] == "There is no `numbr` here.");
  CHECK(set[5]["verified"] == false);
  CHECK(client.setBreakpoints({7}, "/work/b.dj")[0]["message"] == "This file is not part of the program.");

  CHECK(client.move("configurationDone") == "breakpoint at a.dj:15");
  CHECK(client.move("continue") == "breakpoint at a.dj:7");
  CHECK(client.events("stopped").back()["hitBreakpointIds"][0] == set[1]["id"]);
  CHECK(client.evaluate("number") == "20");
  // The count of hits goes on when the file's other breakpoints change.
  CHECK(client.setBreakpoints(Json::parse(R"([{"line": 17, "hitCondition": "3"}])"))[0]["id"] == set[2]["id"]);
  CHECK(client.move("continue") == "breakpoint at a.dj:17");
  CHECK(client.evaluate("i") == "3");

  client.setBreakpoints(Json::array());
  client.ask("setFunctionBreakpoints", Json::parse(R"({"breakpoints": [{"name": "Node.push"}]})"));
  CHECK(client.move("reverseContinue") == "function breakpoint at a.dj:6");
  CHECK(client.evaluate("number") == "30");
}

TEST_CASE("a line that is only a literal has a stop, if it gives its block a value") {
  DebugClient client;
  client.launch(R"(class F extends Object {
    nat base(nat n) { if (n == 0) {
      1;
    } else { n; }; }
    bool yes(nat n) {
      true;
    } }
    main { new F().base(0); new F().yes(0); })",
                {{"layout", GENERATE("own", "course")}});
  client.setBreakpoints({3, 6});
  CHECK(client.move("configurationDone") == "breakpoint at a.dj:3");
  CHECK(client.move("continue") == "breakpoint at a.dj:6");
}

TEST_CASE("a data breakpoint stops at a change, in either direction, until its call returns") {
  DebugClient client;
  client.launch(kList);
  client.setBreakpoints({6});
  client.move("configurationDone");
  client.setBreakpoints(Json::array());
  const auto watch = [&](const char* scope, const char* name, const char* condition) {
    const Json offer = client.ask("dataBreakpointInfo", {{"variablesReference", client.scope(scope)}, {"name", name}});
    const Json wanted = {{"dataId", offer["dataId"]}, {"condition", condition}};
    return client.ask("setDataBreakpoints", {{"breakpoints", Json::array({wanted})}})["breakpoints"][0];
  };

  const Json local = watch("Locals", "node", "");
  CHECK(client.move("continue").starts_with("data breakpoint"));
  CHECK(withoutAddresses(client.output("console")) ==
        "`node` changes from null to Node at /work/a.dj:6, in Node.push.\n");
  CHECK(client.move("continue") == "data breakpoint at a.dj:16");
  CHECK(client.events("breakpoint").at(0)["reason"] == "removed");
  CHECK(client.events("breakpoint").at(0)["breakpoint"]["id"] == local["id"]);

  watch("Statics", "Node.made", "made == 3");
  client.move("continue");
  CHECK(client.evaluate("Node.made") == "3");
  client.move("next");
  CHECK(client.move("reverseContinue") == "data breakpoint at a.dj:9");
  CHECK(client.evaluate("Node.made") == "2");
  CHECK(client.ask("dataBreakpointInfo", {{"name", "1 + 1"}})["dataId"].is_null());
}

TEST_CASE("objects unfold, and values can be changed") {
  DebugClient client({}, {{"supportsInvalidatedEvent", true}});
  client.launch(kList);
  client.setBreakpoints({19});
  client.move("configurationDone");
  const auto firstIn = [&](const Json& reference, std::size_t index) {
    return client.ask("variables", {{"variablesReference", reference}})["variables"][index];
  };
  const Json locals = client.scope("Locals");
  const Json next = firstIn(firstIn(locals, 0)["variablesReference"], 1);
  CHECK(next["type"] == "Node");
  CHECK(client.evaluate(next["evaluateName"]) == next["value"].get<std::string>());
  CHECK(client.variables(next["variablesReference"]) == "value = 20; next = Node@6 {value = 10, next = Node@3}; ");
  CHECK(client.variables(client.scope("Heap"), {{"start", 3}, {"count", 5}}) ==
        "12 = Node@12 {value = 30, next = Node@9}; ");
  CHECK(client.variables(client.scope("Memory"), {{"count", 3}}) ==
        "M[1] heap (next free word) = 15; M[2] statics Node.made = 3; M[3] Node@3 (class) = 1; ");

  client.ask("setVariable",
             {{"variablesReference", next["variablesReference"]}, {"name", "value"}, {"value", "i + 1"}});
  CHECK(client.events("invalidated").size() == 1);
  CHECK(client.ask("setExpression", {{"expression", "i"}, {"value", "8"}})["value"] == "8");
  CHECK(client.refusalOf("setExpression", {{"expression", "i + 1"}, {"value", "8"}}) == "`i + 1` cannot be changed.");
  CHECK(client.refusalOf("evaluate", {{"expression", "list.nxt"}}) == "Class Node has no field `nxt`.");
  CHECK(client.move("continue") == "exit 0");
  CHECK(client.output("stdout") == "1\n2\n3\n5\n");
  CHECK(client.refusalOf("variables", {{"variablesReference", locals}}) == "The program has moved since then.");
}

TEST_CASE("a failure stops at the expression that failed, and going on ends the run") {
  DebugClient client;
  client.launch("class A extends Object { A a; }\nmain { A x;\n x = new A();\n printNat(1);\n x.a.a; }");
  CHECK(client.move("configurationDone") == "exception at a.dj:5");
  CHECK(client.events("stopped").back()["text"] == "null dereference (halt code 88)");
  CHECK(client.output("stderr").starts_with("/work/a.dj:5:"));
  SECTION("at once") { CHECK(client.move("continue") == "exit 88"); }
  SECTION("unless the user goes back and mends it") {
    client.move("stepBack");
    client.ask("setExpression", {{"expression", "x.a"}, {"value", "x"}});
    CHECK(client.move("continue") == "exit 0");
  }
}

TEST_CASE("the adapter asks for input, and the move then goes on") {
  DebugClient client;
  client.launch("main {\n printNat(readNat());\n printNat(readNat() + readNat());\n readNat(); }",
                {{"input", "1"}, {"askForInput", true}});
  CHECK(client.move("configurationDone") == "input at a.dj:3");
  CHECK(client.events("dj/needsInput").size() == 1);
  CHECK(client.refusalOf("dj/input", {{"text", "2 3x"}}) == "`3x` is not a number from 0 to 2147483647.");
  CHECK(client.ask("evaluate", {{"expression", "2 + 2"}, {"context", "repl"}})["result"] == "4");
  CHECK(client.move("dj/input", {{"text", "20"}}) == "input at a.dj:3");
  CHECK(client.move("evaluate", {{"expression", "3"}, {"context", "repl"}}) == "input at a.dj:4");
  CHECK(client.output("stdout") == "1\n23\n");
  CHECK(client.move("dj/input", {{"end", true}}) == "exception at a.dj:4");
}

TEST_CASE("an endless loop runs in slices, and can be paused, given a breakpoint and left") {
  DebugClient client;
  client.launch(kEndless);
  client.send("configurationDone");
  client.runSlice();
  CHECK(client.isBusy());
  CHECK(client.refusalOf("setExpression", {{"expression", "r1"}, {"value", "0"}}) == "Pause the program first.");
  CHECK(client.move("pause") == "pause at a.dj:2");
  client.send("continue");
  client.runSlice();
  client.setBreakpoints({2});
  client.send("continue");
  client.send("disconnect");
  CHECK(!client.isBusy());
}

TEST_CASE("a DISM program is debugged by instructions, with its registers and memory") {
  DebugClient client;
  client.launch(kCountdown, {{"program", "/work/a.dism"}, {"input", "3"}, {"stopOnEntry", true}});
  CHECK(client.setBreakpoints(Json::parse(R"([{"line": 3, "condition": "r1 == 1"}])"), "/work/a.dism")[0]["line"] == 4);
  CHECK(client.move("configurationDone") == "entry at a.dism:1");
  CHECK(client.move("next") == "step at a.dism:2");
  CHECK(client.move("continue") == "breakpoint at a.dism:4");
  CHECK(client.variables(client.scope("Registers")) ==
        "r0 = 0; r1 = 1; r2 = 1; r3 = 0; r4 = 0; r5 = 0; r6 = 0; r7 = 0; pc = 2 <#Loop>; ");
  CHECK(client.variables(client.scope("Memory")) == "M[102] = 2; M[103] = 3; ");
  CHECK(client.move("stepBack") == "step at a.dism:7");
  CHECK(client.refusalOf("stepOut") == "A DISM program has no calls to step out of.");
  SECTION("to its halt") {
    client.move("continue");
    CHECK(client.move("continue") == "exit 1");
  }
  SECTION("or out of the program") {
    client.ask("setVariable", {{"variablesReference", client.scope("Registers")}, {"name", "pc"}, {"value", "99"}});
    CHECK(client.move("continue") == "exception at nowhere:0");
  }
}

TEST_CASE("the disassembly has the lines of its instructions, and takes breakpoints") {
  DebugClient client;
  client.launch(kList, {{"stopOnEntry", true}});
  client.move("configurationDone");
  const Json pc = client.frames()[0]["instructionPointerReference"];
  const Json code =
      client.ask("disassemble",
                 {{"memoryReference", pc}, {"instructionOffset", -500}, {"instructionCount", 1000}})["instructions"];
  REQUIRE(code.size() == 1000);
  CHECK(code.front()["presentationHint"] == "invalid");
  CHECK(code.back()["presentationHint"] == "invalid");
  CHECK(code[500]["address"] == pc);
  CHECK(code[500]["line"] == 13);
  const std::string text = client.ask("source", {{"sourceReference", 1}})["content"];
  CHECK(text.find(code[501]["instruction"].get<std::string>()) != std::string::npos);

  client.move("stepIn", {{"granularity", "instruction"}});
  CHECK(client.frames()[0]["instructionPointerReference"] == code[501]["address"]);
  client.move("stepBack", {{"granularity", "instruction"}});
  const Json wanted = {{"instructionReference", pc}, {"offset", 2}};
  client.ask("setInstructionBreakpoints", {{"breakpoints", Json::array({wanted})}});
  CHECK(client.move("continue") == "instruction breakpoint at a.dj:13");
  CHECK(client.frames()[0]["instructionPointerReference"] == code[502]["address"]);
}

// The stack machine's own code stands for a student's.
std::string courseCodeOf(const std::string& program) {
  return Scratch().run("djc --layout=course - -o -", program).out;
}

TEST_CASE("another compiler's DISM is two threads, one in each file") {
  const std::string program = "main { nat n;\n n = readNat();\n printNat(n); }";
  DebugClient client;
  client.launch(program, {{"dism", "/work/mine.dism"}, {"files", {{"/work/mine.dism", courseCodeOf(program)}}}});
  CHECK(client.ask("threads")["threads"][1]["name"] == "mine.dism");
  CHECK(client.setBreakpoints({3})[0]["reason"] == "pending");
  CHECK(client.move("configurationDone").starts_with("input"));
  CHECK(client.move("dj/input", {{"text", "7"}}) == "breakpoint at a.dj:3");
  CHECK(client.events("breakpoint").at(0)["breakpoint"]["verified"] == true);
  CHECK(client.variables(client.scope("Locals")) == "n = 7; ");

  const int line = client.frames(2)[0]["line"];
  CHECK(client.move("next", {{"threadId", 2}}) == "step at mine.dism:" + std::to_string(line + 1));
  client.setBreakpoints(Json::array());
  client.setBreakpoints({line}, "/work/mine.dism");
  CHECK(client.move("reverseContinue") == "breakpoint at mine.dism:" + std::to_string(line));
}

TEST_CASE("a launch with `explain` stops at the code that is to blame") {
  const std::string wrong = std::regex_replace(courseCodeOf(kList), std::regex(R"(mov 1 10\b)"), "mov 1 11");
  DebugClient client;
  client.launch(kList, {{"dism", "/work/mine.dism"}, {"files", {{"/work/mine.dism", wrong}}}, {"explain", true}});
  const Json explained = client.events("dj/explained").at(0);
  CHECK(explained["verdict"] == "wrong");
  CHECK(explained["place"]["line"] == 16);
  CHECK(client.output("console").starts_with("/work/a.dj:16:"));
  CHECK(client.move("configurationDone") == "goto at a.dj:16");
  CHECK(client.ask("dj/state")["step"] == explained["step"]);
  CHECK(client.move("stepBack") == "step at a.dj:16");
  CHECK(client.move("next").starts_with("departure"));
}

TEST_CASE("the state at a step is the same however it was reached") {
  DebugClient client;
  client.launch(kList, {{"stopOnEntry", true}, {"stopAtEnd", true}});
  client.move("configurationDone");
  CHECK(client.move("dj/goTo", {{"step", 1e30}}).starts_with("end"));
  const int end = client.ask("dj/state")["endStep"];
  CHECK(client.ask("dj/state")["printed"] == 4);
  CHECK(client.move("continue").starts_with("end"));

  client.ask("dj/goTo", {{"step", 0}});
  std::vector<Json> states;
  for (int step = 0; step < end; step += 7) {
    states.push_back(client.ask("dj/state"));
    for (int count = 0; count < 7; ++count) client.ask("stepIn", {{"granularity", "instruction"}});
  }
  for (auto state = states.rbegin(); state != states.rend(); ++state) {
    client.ask("dj/goTo", {{"step", (*state)["step"]}});
    CHECK(client.ask("dj/state") == *state);
  }
  CHECK(states.front()["printed"] == 0);
  CHECK(client.output("stdout") == "1\n2\n3\n20\n");
}

TEST_CASE("a picture of the state is bounded, and has the objects that are nearest to the frames") {
  DebugClient client;
  client.launch(R"(class A extends Object { A next;
    nat down(nat n) { if (n == 0) {
      0; } else { 1 + down(n - 1); }; } }
    main { A a; new A(); a = new A(); a.next = new A(); a.down(500); })");
  client.setBreakpoints({3});
  client.move("configurationDone");
  const Json state = client.ask("dj/state", {{"maxFrames", 3}});
  CHECK(state["frameCount"] == 502);
  REQUIRE(state["frames"].size() == 3);
  CHECK(state["frames"][2]["name"] == "main");
  CHECK(state["place"]["line"] == 3);
  CHECK(state["registerRoles"][7] == "SP");
  const Json& objects = state["objects"];
  CHECK(state["frames"][0]["slots"][0]["refersTo"] == objects[0]["address"]);
  CHECK(objects[0]["slots"][0]["refersTo"] == objects[1]["address"]);
  CHECK(objects[1]["isReachable"] == true);
  CHECK(objects[2]["isReachable"] == false);
  CHECK(client.ask("dj/state", {{"maxObjects", 1}})["objects"].size() == 1);

  const Json page = client.ask("dj/memory", {{"start", 5}, {"count", 4}, {"onlyUsed", true}});
  CHECK(page["words"][0] == Json{{"address", 5}, {"word", 6}, {"owner", "A@4"}, {"name", "next"}, {"value", "A@6"}});
  CHECK(page["next"] > 60'000);
  CHECK(client.ask("stackTrace", {{"threadId", 1}, {"startFrame", 500}, {"levels", 20}})["stackFrames"].size() == 2);
}

}  // namespace
}  // namespace djc::testing
