// The DISM that comes out: its text, its cost, and the paths that only unusual programs take.
#include "codegen/ir/verifier.h"
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using Words = std::vector<dism::Word>;

bool contains(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

// The steps that one more round of the program's loop or recursion takes, its input being the number of rounds.
std::uint64_t stepsPerRound(std::string_view program) {
  return (execute(program, "2000").steps - execute(program, "1000").steps) / 1000;
}

}  // namespace

TEST_CASE("each source line stands above its code") {
  CHECK(dismOf("main {\n  nat n;\n  n = readNat();  // \xC3\xA9\n\tprintNat(n\t* n);\n}\n") ==
        R"(; Register 0 always holds 1. So `beq 0 0` jumps, `mul d s 0` copies, and `lod d 0 i` reads word i + 1.
          mov 0 1

; 3: n = readNat();
#main:    rdn 7
; 4: printNat(n * n);
          mul 7 7 7
          ptn 7
; 5: }
          mov 1 0
          hlt 1
)");
}

TEST_CASE("a long source line is cut short") {
  const std::string text =
      dismOf("main { " + repeated(100, [](const auto& n) { return "printNat(" + n + "); "; }) + "}");
  CHECK(contains(text, "...\n"));
  CHECK(!contains(text, "printNat(20)"));
}

TEST_CASE("labels that would be spelt alike are told apart") {
  const char* program = R"(
    class A extends Object { nat bC(nat n) { 1; } nat b_C(nat n) { 2; } }
    class AB extends Object { nat c(nat n) { 3; } }
    class L extends Object { nat _1(nat n) { if (n < 1) { 4; } else { 5; }; } }
    class Stack extends Object { nat full(nat n) { 6; } }
    main { printNat(new A().bC(0)); printNat(new A().b_C(0)); printNat(new AB().c(0)); printNat(new L()._1(0));
           printNat(new Stack().full(0)); })";
  CHECK(execute(program, "", {.optimise = false}).printed == Words{1, 2, 3, 4, 6});
  CHECK(contains(dismOf(program, {.optimise = false}), "#ABC:"));
}

TEST_CASE("only the chosen year's branch is used") {
  const char* program = "main { if (readNat() < 5) { printNat(1); } else { 0; }; }";
  CHECK(!contains(dismOf(program), "bgt"));
  CHECK(!contains(dismOf(program, {.branchOnGreater = true}), "blt"));
}

TEST_CASE("a counted loop costs its work, its step and its test") {
  CHECK(stepsPerRound("main { nat i; nat n; nat sum; n = readNat();"
                      "       for (i = 0; i < n; i = i + 1) { sum = sum + i; }; printNat(sum); }") == 3);
}

TEST_CASE("getters, setters and the only object of a class cost nothing") {
  CHECK(stepsPerRound(R"(
    class Counter extends Object { nat n; nat get() { n; } nat set(nat to) { n = to; } }
    main { Counter c; nat limit; c = new Counter(); limit = readNat();
           while (c.get() < limit) { c.set(printNat(c.get()) + 1); }; printNat(c.get()); })") == 3);
}

TEST_CASE("values that rotate through more registers than there are keep their order") {
  const std::string program =
      "main { nat i; nat t; " + repeated(12, [](const auto& n) { return "nat v" + n + "; "; }) +
      repeated(12, [](const auto& n) { return "v" + n + " = " + n + "; "; }) +
      "for (i = readNat(); 0 < i; i = i - 1) { t = v0; " +
      repeated(11, [](const auto& n) { return "v" + n + " = v" + std::to_string(std::stoi(n) + 1) + "; "; }) +
      "v11 = t; }; " + repeated(12, [](const auto& n) { return "printNat(v" + n + "); "; }) + "}";
  CHECK(execute(program, "17").printed == Words{5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4});
}

TEST_CASE("operands that wait beyond the red zone survive a call and a new") {
  const std::string program =
      "class C extends Object { nat f; nat m(nat n) { new C().f = n; } }\nmain { nat a; a = readNat(); printNat(" +
      repeated(500, [](const auto& n) { return "a * " + n + " + ("; }) + "new C().m(a)" + std::string(500, ')') +
      "); }";
  const bool optimise = GENERATE(false, true);
  CHECK(execute(program, "2", {.optimise = optimise}).printed == Words{2 * (499 * 500 / 2) + 2});
}

TEST_CASE("more operands than a live set lists wait across branches, loops and calls") {
  // Level n is worth n or 2n, and its operand waits for all the deeper levels. Every third is itself a phi.
  const auto level = [](const std::string& n) {
    const std::string operand =
        std::stoi(n) % 3 == 0 ? "(if (a < 2) { " + n + "; } else { 2 * " + n + "; })" : "a * " + n;
    return operand + " + ((for (i = 0; i < 2; i = i + 1) { c.m(i); }) + (if (i < a) { c.m(1); } else { 0; }) +\n";
  };
  const std::string program =
      "class C extends Object { nat m(nat n) { n * n; } }\n"
      "main { C c; nat a; nat i; c = new C(); a = readNat(); printNat(" +
      repeated(500, level) + "0" + std::string(500, ')') + "); }";
  const bool optimise = GENERATE(false, true);
  CHECK(execute(program, "1", {.optimise = optimise}).printed == Words{499 * 500 / 2});
  CHECK(execute(program, "2", {.optimise = optimise}).printed == Words{499 * 500});
}

TEST_CASE("variables that hand a value on take turns with the registers") {
  const char* program = R"(
    main { nat a; nat b; nat next; nat n; b = 1;
           for (n = readNat(); 0 < n; n = n - 1) { next = a + b; printNat(a); a = b; b = next; }; })";
  // An addition, a print, a subtraction and a test in each round. Without unrolling there would be copies as well.
  CHECK(execute(program, "600").steps - execute(program, "300").steps == 4 * 300);
}

TEST_CASE("a variable that lags one step behind another is not computed") {
  const char* program = R"(
    main { nat power; nat next; nat n; power = 1; next = 3;
           for (n = readNat(); 0 < n; n = n - 1) { printNat(power); printNat(next); power = power * 3; next = next * 3; }; })";
  CHECK(execute(program, "3").printed == Words{1, 3, 3, 9, 9, 27});
  const std::string text = toPassesText(checked(program), {.shownPass = "lagging"});
  CHECK(contains(text, "multiply"));
  CHECK(text.find("multiply") == text.rfind("multiply"));
}

TEST_CASE("a chain of calls that uses up the fixed slots goes on with the stack") {
  const auto method = [](const std::string& n) {
    const std::string next = "m" + std::to_string(std::stoi(n) + 1);
    return "nat m" + n + "(nat x) { if (x == 0) { " + next + "(7); } else { " + next + "(x + 1) - x; } + 2 * x; }\n";
  };
  const std::string program = "class C extends Object {" + repeated(600, method) + "nat m600(nat x) { x + 1000; } }\n" +
                              "main { printNat(new C().m0(readNat())); }";
  CHECK(execute(program, "1").printed == Words{1601 + 600 * 601 / 2});
}

TEST_CASE("shared values may not make a frame larger than the course's") {
  // Each product is used on both sides of the call, so value numbering would keep all twenty in the frame.
  const std::string products = repeated(20, [](const auto& n) { return "total = total * 3 + n * 1" + n + "; "; });
  const std::string program = "class C extends Object { nat total; nat down(nat n) { if (n == 0) { 0; } else { " +
                              products + "down(n - 1); " + products +
                              "}; } }\nmain { printNat(new C().down(readNat())); }";
  const Execution optimised = execute(program, "10000");
  CHECK(optimised.haltCode == 0);
  CHECK(optimised.printed == execute(program, "10000", {.optimise = false}).printed);
}

TEST_CASE("the stack is given back after a call from a method with many locals") {
  const std::string program =
      "class Cell extends Object { Cell next; }\nclass C extends Object {\n nat large(nat n) { " +
      repeated(4000, [](const auto& n) { return "nat v" + n + "; "; }) + R"(fill(n); }
      nat fill(nat n) { Cell list; Cell cell;
        if (n == 0) { 0; } else {
          large(0);
          for (0; 0 < n; n = n - 1) { cell = new Cell(); cell.next = list; list = cell; };
          if (list instanceof Cell && (if (n == 0) { list; } else { this; }) instanceof Cell) { 1; } else { 2; }; }; } }
    main { printNat(new C().fill(readNat())); })";
  // Two words for each cell, in 99% of memory.
  CHECK(execute(program, "32400").printed == Words{1});
}

TEST_CASE("a large object is cleared where the stack has been") {
  const std::string program = "class Big extends Object { " +
                              repeated(40, [](const auto& n) { return "nat f" + n + "; "; }) +
                              "nat take() { nat sum; " +
                              repeated(40, [](const auto& n) { return "sum = sum + f" + n + "; f" + n + " = 1; "; }) +
                              R"(sum; } }
    class R extends Object { nat down(nat n) { if (n == 0) { 0; } else { down(n - 1) - n; }; } }
    main { nat i; nat dirt; printNat(new R().down(readNat()));
           for (i = 0; i < 1560; i = i + 1) { dirt = dirt + new Big().take(); }; printNat(dirt); })";
  const bool optimise = GENERATE(false, true);
  CHECK(execute(program, "9000", {.optimise = optimise}).printed == Words{0, 0});
}

TEST_CASE("a recursion deeper than memory halts, however it is optimised") {
  const std::string body = GENERATE("down(n - 1)", "n + down(n - 1)", "down(n - 1) - 1", "down(n - 1) + down(n - 2)");
  const std::string program = "class C extends Object { nat down(nat n) { if (n < 2) { 0; } else { " + body +
                              "; }; } }\nmain { printNat(new C().down(readNat())); }";
  CHECK(execute(program, "70000").haltCode == 77);
}

TEST_CASE("a method with too many phis for linear time is left unoptimised, and still right") {
  const std::string program =
      "main { " + repeated(300, [](const auto& n) { return "nat v" + n + "; "; }) +
      repeated(300, [](const auto& n) { return "if (readNat() == 0) { 0; } else { v" + n + " = " + n + "; "; }) +
      repeated(300, [](const auto&) { return "}; "; }) + "printNat(" +
      repeated(300, [](const auto& n) { return "v" + n + " + "; }) + "0); }";
  CHECK(execute(program, "1 1 1 1 0").printed == Words{6});
}

TEST_CASE("an unoptimised method whose arguments are all known still finds its way back") {
  const char* program =
      "class A extends Object { nat f(nat n) { new A().g(n) + n; } nat g(nat n) { printNat(n); } }\n"
      "main { printNat(new A().f(3)); }";
  CHECK(execute(program, "", {.unoptimisedMethods = {MethodId{0}, MethodId{1}}}).printed == Words{3, 6});
}

TEST_CASE("a recursion with registers to spare keeps its frame size and the heap's end in them") {
  const char* program = R"(
    class Leaf extends Object { Leaf left; nat value; nat size() { value; } }
    class Fork extends Leaf { nat size() { left.size() - value; } }
    class Twig extends Leaf { nat size() { left.size() * value; } }  // So that the calls stay dispatches.
    main { Leaf tree; Leaf fork; nat n; new Twig(); tree = new Leaf(); tree.value = 5000;
           for (n = readNat(); 0 < n; n = n - 1) { fork = new Fork(); fork.left = tree; fork.value = 1; tree = fork; };
           printNat(tree.size()); })";
  CHECK(execute(program, "1000").printed == Words{4000});
  CHECK(execute(program, "15000").haltCode == 77);
  const std::string text = dismOf(program);
  CHECK(contains(text.substr(text.find("#ForkSize:")), "sub 7 7 2\n          blt 7 3 #StackFull\n"));
}

TEST_CASE("the verifier names the rule that is broken") {
  Subject subject("main { nat a; if (readNat() == 0) { a = readNat(); } else { 0; }; printNat(a); }");
  ir::Function& main = subject["main"];
  ir::Operands& operands = main[main.phis(ir::reversePostorder(main).back())[0]].operands;
  std::swap(operands[0], operands[1]);
  CHECK_THROWS_WITH(
      ir::verify(subject.module, main, "a swap"),
      Catch::Matchers::StartsWith("after a swap, b2 breaks the rule that a definition dominates its uses"));
}

}  // namespace djc::testing
