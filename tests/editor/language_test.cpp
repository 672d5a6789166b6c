// What the language server answers. In each text, `@` is the cursor.
#include <optional>
#include <string>
#include <vector>

#include "editor/framing.h"
#include "tests/editor/client.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

constexpr const char* kShapes =
    "class Shape extends Object { nat id; Shape next; nat area(nat scale) { id; } }\n"
    "class Square extends Shape { nat side; nat area(nat scale) { side = id = scale; } }\n"
    "class Plot extends Object { nat area(nat n) { n; } }\n";

Json answerTo(const std::string& method, const std::string& text, const Json& parameters = Json::object()) {
  Client client;
  client.open(text);
  return client.ask(method, parameters).at("result");
}

std::string labelsOf(const Json& items, const char* key = "label") {
  std::string labels;
  for (const Json& item : items) labels += item.at(key).get<std::string>() + " ";
  return labels;
}

// The new text, or the reason for a refusal.
std::string renamed(const std::string& text, const std::string& name, const std::string& uri = "file:///a.dj") {
  Client client({}, uri);
  client.open(text);
  const Json response = client.ask("rename", {{"newName", name}});
  return response.contains("error") ? response["error"]["message"].get<std::string>()
                                    : client.edited(response["result"]);
}

TEST_CASE("positions count UTF-16 code units, under any line ending") {
  const editor::Text text("a\r\n\xC3\xA9\xF0\x9F\x98\x80z\rb");
  CHECK(text.positionOf(9) == editor::Position{1, 3});
  CHECK(text.offsetOf({1, 3}) == 9);
  CHECK(text.offsetOf({0, 99}) == 1);
  CHECK(text.offsetOf({2, 0}) == 11);
  CHECK(text.offsetOf({9, 0}) == 12);
  const editor::Text marked("\xEF\xBB\xBFxy");
  CHECK(marked.replaced({0, 2}, {0, 3}, "z").source().text() == "xz");
  CHECK(marked.replaced({0, 2}, {0, 3}, "z").positionOf(1) == editor::Position{0, 2});
}

TEST_CASE("a quick fix mends its error or warning") {
  const std::string text =
      GENERATE(as<std::string>(), "main { nat total; totl = 1; }", "main { int x; 0; }", "main { nat a, b; 0; }",
               "main { nat x; x++; }", "main { if (true) { 0; }; }", "main { nat x; if (x = 1) { 0; } else { 0; }; }",
               "main() { 0; }", "main { }", "class A { } main { 0; }", "main { printNat(2 \xE2\x80\x93 1); }",
               "main { nat x; x = 1\n x; }", "main { nat x; x == 1; }", "main { nat x; if (x) { 0; } else { 0; }; }",
               "main { Object o; for (0; o; o = null) { 0; }; }",
               "class A extends Object { nat n; nat m(nat n) { n = n; } } main { 0; }",
               "class A extends Object { public nat m(nat n) { n; } } main { 0; }");
  INFO(text);
  Client client;
  client.open(text);
  REQUIRE(client.diagnostics().size() == 1);
  client.open(client.edited(client.ask("codeAction")["result"].at(0)["edit"]));
  CHECK(client.diagnostics().empty());
}

TEST_CASE("members are completed after a dot in unfinished code") {
  const std::string rest =
      GENERATE(as<std::string>(), "main { Square s; s.@", "main { Square s; s.@ }", "main { Square s; s.si@; }",
               "main { Square s; if (0 < (s).@", "main { Square s; printNat(1 + s.@\n s.id; }",
               "main { nat x = 1; Square s; for (0; s.@) { 0; }; }", "main { new Square().@ }",
               "main { Square s; 0\n s.@ }", "main { Square s; if (true) { 0; }}}; s.@ }",
               "class C extends Object { nat f(Square s) { if (true) { s.@ \n nat g(nat n) { 0; } } main { 0; }",
               "class C extends Object { nat f(nat n) { g(0).@ \n Square g(nat n) { null; } ",
               "class C { public nat f(nat n) { Square s; s.@ } }");
  INFO(rest);
  CHECK(labelsOf(answerTo("completion", kShapes + rest)) == "side area id next ");
}

TEST_CASE("other completions suit their place") {
  const std::string shapes = kShapes;
  CHECK(labelsOf(answerTo("completion", shapes + "main { nat count; co@")).starts_with("count Object Shape"));
  CHECK(labelsOf(answerTo("completion", shapes + "main { new @")) == "Object Shape Square Plot ");
  CHECK(answerTo("completion", shapes + "main { Shape s; // s.@").empty());
  CHECK(answerTo("completion", shapes + "main { Shape s; s.id.@").empty());
}

TEST_CASE("hover, definition, references and the outline work in spite of errors") {
  Client client;
  client.open(kShapes + std::string("main { Square s; s.ar@ea(1); s.id = true; 1 1"));
  CHECK(client.ask("hover")["result"]["contents"]["value"] ==
        "```dj\nnat area(nat scale)\n```\nA method of class `Square`. It overrides `Shape.area`.");
  CHECK(client.ask("definition")["result"]["range"]["start"] == Json{{"line", 1}, {"character", 43}});
  CHECK(client.ask("references")["result"].size() == 3);
  CHECK(client.ask("references", {{"context", {{"includeDeclaration", false}}}})["result"].size() == 1);
  const Json outline = client.ask("documentSymbol")["result"];
  CHECK(labelsOf(outline, "name") == "Shape Square Plot main ");
  CHECK(labelsOf(outline[0]["children"], "name") == "id next area ");
  CHECK(answerTo("hover", "main { printNat(1 @< 2); }")["contents"]["value"] ==
        "```dj\nbool\n```\nThe type of this expression.");
}

TEST_CASE("signature help follows the call that is open") {
  Client client({.editions = EditionOptions(findEdition("all").value())});
  client.open("class C extends Object { nat f(nat a, C b) { 0; } nat g() { f(g(), (@");
  const Json help = client.ask("signatureHelp")["result"];
  CHECK(help["signatures"][0]["label"] == "nat f(nat a, C b)");
  CHECK(help["activeParameter"] == 1);
  client.type("this));");
  CHECK(client.ask("signatureHelp")["result"].is_null());
}

TEST_CASE("a rename follows overriding, and refuses a clash") {
  const std::string classes = "class A extends Object { nat f; nat m(nat @) { f; } nat k(nat n) { n; } } ";
  const auto with = [&](const std::string& parameter) {
    return std::string(classes).replace(classes.find('@'), 1, parameter);
  };
  CHECK(renamed("class A extends Object { nat m(nat n) { n; } } class B extends A { nat @m(nat n) { m(n); } } "
                "class C extends Object { nat m(nat n) { n; } } main { new A().m(0); }",
                "go") ==
        "class A extends Object { nat go(nat n) { n; } } class B extends A { nat go(nat n) { go(n); } } "
        "class C extends Object { nat m(nat n) { n; } } main { new A().go(0); }");
  CHECK(renamed("class @A extends Object { A a; } class B extends A { } main { new A() instanceof A; }", "Z") ==
        "class Z extends Object { Z a; } class B extends Z { } main { new Z() instanceof Z; }");
  CHECK(renamed(with("@p") + "main { 0; }", "f") ==
        "the new name would clash: a use of `f` would come to mean something else");
  CHECK(renamed(with("p") + "class B extends A { nat @j(nat n) { n; } } main { 0; }", "k") ==
        "the new name would clash: one method `k` would override another");
  CHECK(renamed("main { nat @a; nat b; 0; }", "b") == "the new name would clash: `b` is declared twice in `main`");
  CHECK(renamed("main { nat @a; 0; }", "for") == "`for` cannot be a name in DJ 2024");
  CHECK(renamed("main { nat @a; 0; }", "b c") == "`b c` cannot be a name in DJ 2024");
  CHECK(renamed("main { nat @a; a a; }", "b").starts_with("mend the syntax errors first"));
  CHECK(renamed("main { @Object o; 0; }", "B") == "there is no name here that the program declares");
}

TEST_CASE("DISM has errors, hover and labels") {
  Client client({}, "file:///a.dism");
  client.open("mov r1 5\n#top: @lod 1 2 -3\njmp 0 #top\n");
  CHECK(client.textOf(client.diagnostics().at(0)["range"]) == "r1");
  CHECK(client.ask("hover")["result"]["contents"]["value"].get<std::string>().starts_with(
      "```text\nR[1] = M[R[2] + -3]\n"));
  const std::string loop = "#top: mov 1 #end ; #top\n#end: jmp 0 #t@op\n";
  client.open(loop);
  CHECK(client.ask("definition")["result"]["range"]["start"]["line"] == 0);
  CHECK(renamed(loop, "again", "file:///a.dism") == "#again: mov 1 #end ; #top\n#end: jmp 0 #again\n");
  CHECK(renamed(loop, "#end", "file:///a.dism") == "the new name would clash: `#end` is already in use");
}

TEST_CASE("in DISM, opcodes and labels are completed") {
  Client client({}, "file:///a.dism");
  const auto completed = [&](const std::string& text) {
    client.open("#top: hlt 0\r\n#end: " + text);
    return client.ask("completion")["result"];
  };
  CHECK(completed("l@")[4]["detail"] == "lod d s i: R[d] = M[R[s] + i]");
  CHECK(labelsOf(completed("jmp 0 #@")) == "#top #end ");
  CHECK(client.textOf(completed("jmp 0 #to@")[0]["textEdit"]["range"]) == "#to");
  CHECK(completed("jmp @").empty());
  CHECK(completed("hlt 0 ; #@").empty());
}

TEST_CASE("djc.flags overrides the editor's setting, and a wrong one is reported") {
  std::optional<std::string> flags;
  Client client(
      {.readFile = [&](const std::string& uri) { return uri == "file:///work/djc.flags" ? flags : std::nullopt; }},
      "file:///work/deep/a.dj");
  const auto configure = [&](const char* setting) {
    client.notify("workspace/didChangeConfiguration", {{"settings", {{"dj", {{"flags", setting}}}}}});
  };
  client.open("main { nat spare; while (0) { 0; }; }");
  CHECK(client.diagnostics().at(0)["severity"] == 1);
  configure("--edition=2021");
  CHECK(client.diagnostics().empty());
  flags = "--edition=2023";
  configure("--edition=2024 -Wall");
  CHECK(labelsOf(client.diagnostics(), "code") == "unused-variable ");
  CHECK(client.diagnostics().at(0)["tags"] == Json::array({1}));
  flags = "--edition=1999";
  configure("--edition=2021");
  CHECK(
      labelsOf(client.diagnostics(), "message").starts_with("file:///work/djc.flags is ignored: --edition cannot be"));
}

TEST_CASE("no message, however malformed, ends the server") {
  std::string input =
      "noise\r\n\r\nContent-Length: -1\r\n\r\nContent-Length: 99999999999999999999\r\n\r\nContent-Length: "
      "2\r\n\r\n{}and more";
  for (const std::string& message : std::vector<std::string>{
           R"({"id":1,"method":"shutdown"})", R"({"id":2,"method":"initialize"})", "", "{", "[]", "7", "\xFF",
           std::string(100'000, '[') + std::string(100'000, ']'), R"({"id":{},"method":"x"})",
           R"({"id":3,"method":"textDocument/hover","params":[]})", R"({"id":4,"method":"nonsense"})",
           R"({"method":"textDocument/didOpen","params":{"textDocument":{"uri":7}}})",
           R"({"id":5,"method":"shutdown"})", R"({"method":"exit"})"}) {
    input += editor::frame(message);
  }
  const Outcome outcome = Scratch().run("djc --lsp", input);
  CHECK(outcome.status == 0);
  editor::MessageReader reader;
  std::string answers;
  for (const char byte : outcome.out) {
    reader.feed({&byte, 1});
    const Json reply = Json::parse(reader.next().value_or("{}"));
    if (reply.value("id", Json()).is_number())
      answers += reply.value("/error/code"_json_pointer, Json("ok")).dump() + " ";
  }
  CHECK(answers == R"(-32002 "ok" -32602 -32601 "ok" )");
}

TEST_CASE("Neovim can use the server, set up as the manual says") {
  const Scratch scratch;
  if (scratch.run("command -v nvim").status != 0) SKIP("it needs nvim on PATH");
  const Outcome outcome = scratch.run("sh " + shellWord(repositoryPath("tests/editor/neovim.sh")));
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
}

}  // namespace
}  // namespace djc::testing
