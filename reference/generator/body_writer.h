// Writes one body, of a method or of `main`, as text. Its parts are in places.cpp, expressions.cpp, statements.cpp,
// bodies.cpp and extremes.cpp.
//
// Each function gives an expression that can stand as any operand, or statements that each end in `;`. One that finds
// nothing suitable gives the empty string, and `choose` then tries another way.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <utility>

#include "reference/generator/counting_loop.h"
#include "reference/generator/plan.h"

namespace djc::reference {

class BodyWriter {
 public:
  // `takenCounters` holds the counter fields that some loop of the program already uses.
  BodyWriter(const Plan& plan, Random& random, std::set<std::size_t>& takenCounters)
      : plan_(plan), random_(random), takenCounters_(takenCounters) {}

  std::string method(const Family& family, std::size_t owner);
  std::string maker(std::size_t owner);
  std::string main();
  // In extremes.cpp. A class `Extremes`, whose method `run` takes a 0 that the compiler cannot foresee.
  std::string extremes();

  // Roughly the expressions that one run of the body evaluates, leaving out its recursive calls.
  std::uint64_t cost() const { return cost_; }

 private:
  using Text = std::string;

  struct Variable {
    std::string name;
    Kind kind;
    bool locked = false;  // Something relies on its value here, so nothing may assign it.
    bool hidden = false;  // Nothing may read it.
  };
  struct Way {
    std::uint32_t weight;
    std::function<Text()> write;
  };
  struct Place {
    Text text;
    Kind kind;
  };
  struct Loop {
    Text start;
    Text test;
    Text step;
    std::uint32_t rounds = 0;
  };
  // Each menu of ways has its own stretch of Plan::tastes.
  enum class Menu : std::uint8_t { Nat, PureNat, Test, Object, Statement, Recursion };
  enum class Use : std::uint8_t { Read, Write, Both };

  // places.cpp
  Text choose(Menu menu, std::initializer_list<Way> ways);
  std::size_t declare(const Kind& kind);
  Text temporary(const Kind& kind);
  Text whileLocked(std::size_t variable, bool isSolid, const std::function<Text()>& write);
  bool suits(const Kind& declared, const Kind& wanted, Use use) const;
  std::optional<std::size_t> findVariable(const Kind& wanted, Use use);
  const FieldPlan* findField(const Kind& wanted, Use use);
  Text pureReceiver(std::size_t owner);
  Text receiver(std::size_t owner, int depth);
  Text member(const Text& object, const std::string& name, bool isField);
  Place fieldPlace(const Kind& wanted, Use use, int depth);
  Place purePlace(const Kind& wanted, Use use);
  bool affords(std::uint64_t cost) const { return cost_ + rounds_ * cost <= budget_; }
  int spend(int depth);

  // expressions.cpp
  Text value(const Kind& kind, int depth);
  Text number(std::uint32_t number) const;
  Text literal();
  Text truth(bool truth) const;
  Text less(const Text& left, const Text& right);
  Text both(const Text& left, const Text& right);
  Text either(const Text& left, const Text& right);
  Text comparison(const Text& left, const Text& right);
  Text atMost(std::uint32_t limit, int depth);
  Text read();
  Text pureNat(int depth);
  Text pureTest();
  Text remembered(std::vector<Text>& memory, const std::function<Text()>& write);
  Text nat(int depth);
  Text test(int depth);
  Text classTest(const Text& object);
  Text object(const Kind& kind, int depth);
  Text create(std::size_t classIndex);
  Text assignment(const Kind& kind, int depth);
  Text call(const std::optional<Kind>& result, int depth);
  Text callOn(const Text& object, const Family& family, int depth);
  Text arguments(const Family& family, const Text& fuel, int depth);
  Text recursiveCall(const Kind& result, int depth);
  Text choice(const std::optional<Kind>& kind, int depth);
  Text guardedChoice(const std::optional<Kind>& kind, int depth);

  // statements.cpp
  Text block(const std::optional<Kind>& kind, int depth);
  Text statements(std::uint32_t count, int depth);
  Text statement(int depth);
  Text update(int depth);
  Text rotation();
  Text assertion(int depth);
  Text push();
  Text unlink();
  Text walk(int depth);
  Text chase(int depth);
  Text countedLoop(int depth, const std::function<Text()>& writeBody);
  Loop countingPattern(const Text& counter, int depth);
  Text repeated(std::uint32_t rounds, const std::function<Text()>& write);
  Text spell(const Loop& loop, const Text& body);
  const FieldPlan* link() const;

  // bodies.cpp
  Text declareLocals(std::uint32_t count);
  Text declarations(std::size_t first) const;
  Text result(const Kind& kind);
  Text recursion(const Family& family);
  Text recursiveResult(const Kind& kind);
  Text objectChosenByInput(std::size_t upper);
  Text exercise(const Family& family);
  Text show(const Place& place);
  Text showState();
  Text useNull();

  // extremes.cpp
  Text opaque(std::uint32_t value);
  Text spellTest(const CountingLoop::Test& test, const std::vector<Text>& places);
  Text spellCountingLoop(std::uint32_t index, Text& members);
  Text tooDeepRecursion(Text& members);
  Text overlappingCalls(std::uint32_t count);
  Text overlappingRecursion(Text& members);

  const Plan& plan_;
  Random& random_;
  std::set<std::size_t>& takenCounters_;

  const Family* family_ = nullptr;
  std::optional<std::size_t> self_;
  std::vector<Variable> variables_;
  std::vector<Text> pastNats_;  // Expressions without effects, to be written again.
  std::vector<Text> pastTests_;

  int size_ = 0;  // Expressions left before only leaves are written.
  std::uint64_t budget_ = 0;
  std::uint64_t cost_ = 0;
  std::uint64_t rounds_ = 1;          // How often the code being written runs, for one run of the body.
  std::uint64_t recursiveCalls_ = 0;  // How many more may be made here. None outside the test of the fuel.
};

}  // namespace djc::reference
