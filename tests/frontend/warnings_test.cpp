// What is warned of, what is not, and that each fix does away with its warning.
#include <fmt/format.h>

#include <string>
#include <string_view>

#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"
#include "tests/harness/shared.h"

namespace djc::testing {
namespace {

Diagnostics warningsIn(const std::string& text, WarningLevel level, std::string_view flags = "--edition=all") {
  const auto outcome = checkSource(Source("test.dj", text), editionOf(flags), {level});
  REQUIRE(outcome.value);
  return outcome.diagnostics;
}

// Each warning's rule and the text that it underlines.
std::string summaryOf(const std::string& text, WarningLevel level = WarningLevel::Default) {
  const Source source("test.dj", text);
  const Diagnostics warnings = warningsIn(text, level);
  std::string summary;
  for (const Diagnostic& warning : warnings.all())
    summary += fmt::format("{}({})", warning.rule, source.text(warning.span));
  return summary;
}

std::string inMethod(std::string_view code) {
  return fmt::format(
      "class C extends Object {{ static nat s; nat f; nat m(nat n) {{ s = f = n; }}\n"
      "nat test(C p, nat n) {{ C c; nat x; nat y; {} 0; }} }} main {{ 0; }}",
      code);
}

TEST_CASE("a self-assignment is reported only where a field was meant") {
  const auto inInit = [](std::string_view code) {
    return summaryOf(
        fmt::format("class B extends Object {{ nat n; }} class C extends B {{ nat init({} }} }} main {{ 0; }}", code));
  };
  CHECK(inInit("nat n) { n = n; this.n;") == "self-assignment(n = n)");
  CHECK(inInit("nat m) { this.n = n;") == "self-assignment(this.n = n)");
  CHECK(inInit("nat n) { this.n = n;").empty());
  CHECK(inInit("nat m) { m = m;").empty());
  CHECK(inInit("C other) { other.n = n;").empty());
}

TEST_CASE("a dereference is reported if the variable is null on every path") {
  const std::string code =
      GENERATE(as<std::string>(), "c.f;", "c.f = 1; c.f;", "c.m(0); c = p;", "c = p; c = null; c.f;",
               "c = p; if (c == null) { c.f; } else { 0; };", "c = p; if (!(null == c)) { 0; } else { c.f; };",
               "if (x < y) { c = p; 0; } else { c.f; };", "c = p; if (c == null && c.f < 1) { 0; } else { 0; };",
               "while (x < 1) { x = c.f; }; c = p;", "c.f = (c = p).f;");
  INFO(code);
  CHECK(summaryOf(inMethod(code)) == "null-dereference(c)");
}

TEST_CASE("a dereference is not reported if it may be safe, or may not run") {
  const std::string code =
      GENERATE(as<std::string>(), "p.f;", "c.s;", "c.s = 1;", "c = p; c.f;", "if (x < y) { c = p; } else { c; }; c.f;",
               "c = p; if (x < y) { c = null; } else { c; }; c.f;",
               "while (x < 2) { if (x == 1) { c.f; } else { 0; }; c = p; x = x + 1; };",
               "for (0; x < 2; c.f) { c = p; x = 2; };", "for (c = p; x < 2; c = null) { x = c.f; };",
               "if (!(c == null)) { c.f; } else { 0; };", "if (c instanceof C) { c.f; } else { 0; };",
               "c = p; if (c == null) { c = p; c.f; } else { c.f; };", "c = p; x < y && (c = null) == p; c.f;",
               "c = p; while (c == null) { c = p; }; c.f;");
  INFO(code);
  CHECK(summaryOf(inMethod(code)).empty());
}

TEST_CASE("a value that is dropped is reported") {
  CHECK(summaryOf(inMethod("x == 1; x + 1; !(x < y);")) ==
        "dropped-value(x == 1)dropped-value(x + 1)dropped-value(!(x < y))");
  CHECK(summaryOf(inMethod("if (x < y) { x + 1; } else { 0; };")) == "dropped-value(x + 1)");
  CHECK(summaryOf(inMethod("for (x == 0; x < 1; x = 1) { y * 2; };")) == "dropped-value(x == 0)dropped-value(y * 2)");
  CHECK(summaryOf(inMethod("0; x; null; y = if (x < y) { x + 1; } else { 0; };")).empty());
  CHECK(summaryOf(inMethod("(x = 1) + (y = 2); x < y && m(0) == 0;")).empty());
  CHECK(summaryOf("class C extends Object { nat m(nat n) { n + 1; } } main { 0; }").empty());
}

TEST_CASE("a loop whose test cannot change is reported") {
  CHECK(summaryOf(inMethod("for (x = 0; x < n; y = y + 1) { m(x); };")) == "unchanging-loop(x < n)");
  CHECK(summaryOf(inMethod("while (!(p.f == 0)) { x = 1; };")) == "unchanging-loop(!(p.f == 0))");
  const std::string code =
      GENERATE(as<std::string>(), "while (true) { 0; };", "while (0 < 1) { 0; };", "while (x < readNat()) { 0; };",
               "while (f < 1) { m(1); };", "while (p.f < 1) { f = 1; };", "while (0 < p.f) { p = this; };",
               "while ((x = x + 1) < n) { 0; };", "while (x < n) { while (y < n) { x = y = n; }; };");
  INFO(code);
  CHECK(summaryOf(inMethod(code)).empty());
}

TEST_CASE("a field that is read and never assigned is reported") {
  CHECK(summaryOf("class C extends Object { nat read; nat set; nat idle; } main { C c; c = new C(); c.set = c.read; "
                  "c.set; }") == "unassigned-field(read)");
}

TEST_CASE("a method that nearly spells an inherited one is reported, unless it has a use of its own") {
  const auto inSubclass = [](std::string_view members, std::string_view main = "0;") {
    return summaryOf(
        fmt::format("class A extends Object {{ nat area(nat n) {{ 0; }} nat getX(nat n) {{ 0; }} }}"
                    "class B extends A {{ }} class C extends B {{ {} }} main {{ {} }}",
                    members, main));
  };
  for (const std::string name : {"Area", "aera", "are", "areaa", "arua"}) {
    CHECK(inSubclass("nat " + name + "(nat n) { 1; }") == "misspelt-override(" + name + ")");
  }
  for (const std::string name : {"area", "area2", "getY", "setX", "array"})
    CHECK(inSubclass("nat " + name + "(nat n) { 1; }").empty());
  CHECK(inSubclass("nat aera(nat n) { 1; }", "new C().aera(0);").empty());
  CHECK(inSubclass("nat aera(C c) { 1; }").empty());
  CHECK(inSubclass("nat area(nat n) { 1; } nat areas(nat n) { 1; }").empty());
}

TEST_CASE("-Wall adds what is unused, but for parameters") {
  const std::string text =
      "class A extends Object { nat idle; nat run(nat unused) { nat spare; 0; } nat loop(nat n) { loop(n); } }"
      "class B extends A { nat run(nat unused) { 1; } }"
      "class Lone extends Object { Lone next; nat m(nat n) { 0; } }"
      "main { A a; nat sink; a = new B(); sink = a.run(0); }";
  CHECK(summaryOf(text).empty());
  CHECK(summaryOf(text, WarningLevel::All) ==
        "unused-variable(idle)unused-variable(spare)unused-method(loop)unused-class(Lone)unused-variable(sink)");
}

TEST_CASE("the fix of a warning leaves a program that does not have it") {
  using Change = std::pair<std::string, std::string>;
  const auto [before, after] = GENERATE(Change{"x == 1; x;", "x = 1; x;"}, Change{"x + 1;", "x = x + 1;"},
                                        Change{"x = c.f;", "c = new C(); x = c.f;"});
  std::string text = inMethod(before);
  const Edit fix = warningsIn(text, WarningLevel::Default).all().at(0).fix.value();
  CHECK(text.replace(fix.span.begin, fix.span.end - fix.span.begin, fix.text) == inMethod(after));
  CHECK(summaryOf(text).empty());
}

TEST_CASE("no sample or benchmark has a warning") {
  for (const std::string folder : {"samples", "bench"}) {
    for (const std::string& file : filesBelow(folder, ".dj")) {
      const std::string text = contentsOf(file);
      CHECK(reportAsText(warningsIn(text, WarningLevel::Default), Source(file, text), false).empty());
    }
  }
}

TEST_CASE("all six slips of a student's interpreter are found") {
  SKIP_WITHOUT_SHARED();
  CHECK(summaryOf(contentsOf("../shared/faults/warnings/lambda.dj")).empty());
  const std::string text = contentsOf("../shared/faults/warnings/lambda-with-slips.dj");
  const std::string first = "self-assignment(n = n)unassigned-field(env)misspelt-override(opp)";
  const std::string last = "null-dereference(var)dropped-value(result == program.eval(null))";
  CHECK(summaryOf(text) == first + last);
  CHECK(summaryOf(text, WarningLevel::All) == first + "unused-variable(spare)" + last);
}

TEST_CASE("the options on warnings do what gcc's do") {
  const Scratch scratch;
  scratch.write("a.dj", "main { nat x; nat spare; x == 1; printNat(x); }");
  const auto run = [&](const std::string& options) { return scratch.run("djc " + options + " a.dj"); };
  const std::string warning =
      "a.dj:1:26: warning: the value of this comparison is not used\n"
      "    1 | main { nat x; nat spare; x == 1; printNat(x); }\n"
      "      |                          ^~~~~~\n"
      "      = help: `==` compares; to assign, write `=`\n";
  CHECK(run("-Werror").status == 1);
  CHECK(run("-Werror").err.starts_with("a.dj:1:26: error: the value"));
  CHECK_FALSE(scratch.has("a.dism"));
  for (const std::string options : {"", "--check", "--run", "-Werror -Wno-error"}) {
    CHECK(run(options).err == warning);
    CHECK(run(options).status == 0);
  }
  CHECK(run("-o -").out == run("-w -o -").out);
  CHECK(run("-Wall").err.find("`spare` is never used") != std::string::npos);
  CHECK(run("--diagnostics=json").err.find(R"("severity":"warning")") != std::string::npos);
  for (const std::string options : {"-w", "-w -Wall -Werror", "-Wall -Werror --diagnostics=course"}) {
    const auto outcome = run(options);
    CHECK(outcome.out + outcome.err == "");
    CHECK(outcome.status == 0);
  }
  CHECK(run("-Wnonsense").status == 2);
}

}  // namespace
}  // namespace djc::testing
