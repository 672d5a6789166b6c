// Only a run that a user could see to be wrong is ever blamed: its output or its ending differs from the reference's,
// under every order of evaluation that a compiler may choose.
#include "reference/explain/explain.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/course/stack_machine.h"
#include "reference/explain/evidence.h"
#include "reference/explain/search.h"

namespace djc::reference {
namespace {

using namespace lockstep;
using Verdict = Explanation::Verdict;

// Every expression takes a step of the DISM, or nearly every one.
constexpr std::uint64_t kFewestEvaluationSteps = 10'000'000;
// A run that keeps up for this long is on a stack machine, whatever its code looks like.
constexpr std::uint64_t kCheckpointsOfAStackMachine = 8;

// A run that prints this many right numbers without one checkpoint keeps its values elsewhere.
constexpr std::size_t kPrintsThatAreNoLuck = 2;

struct Reference {
  Order order;
  Evaluation evaluation;
};

bool agree(const Trial& trial, const Behaviour& actual, const Evaluation& evaluation) {
  const Behaviour& expected = evaluation.behaviour;
  if (actual.printed != expected.printed || actual.ending != expected.ending) return false;
  if (!trial.exactHaltCodes) return (actual.haltCode == 0) == (expected.haltCode == 0);
  return actual.haltCode == expected.haltCode || (evaluation.eitherMayRunOut && isOutOfMemory(actual));
}

EvaluationOptions optionsFor(const Trial& trial, Order order) {
  return {.order = order,
          .maxSteps = std::max(trial.maxSteps / 10, kFewestEvaluationSteps),
          .hasParameterLists = trial.edition.has(Feature::ParameterLists)};
}

// The evaluation that the run agrees with, or else the one that it agrees with for longest.
Reference closestReference(const Trial& trial, const Behaviour& actual) {
  const bool assignsToFields = std::ranges::any_of(trial.program.tree.exprs, [](const ast::Expr& expr) {
    const auto* assign = std::get_if<ast::Assign>(&expr.node);
    return assign != nullptr && assign->receiver;
  });
  std::optional<Reference> closest;
  bool endsWell = false;
  for (const Order order : {Order{false, false}, Order{false, true}, Order{true, false}, Order{true, true}}) {
    // When a run ends well, no receiver was null.
    if ((order.valueBeforeReceiver && !assignsToFields) || (order.nullCheckBeforeArguments && endsWell)) continue;
    Reference tried{order, evaluate(trial.program, trial.input, trial.onFreshStack, optionsFor(trial, order))};
    const Behaviour& behaviour = tried.evaluation.behaviour;
    endsWell = behaviour.ending == Ending::Halted && behaviour.haltCode == 0;
    if (agree(trial, actual, tried.evaluation)) return tried;
    if (!closest || firstDifference(actual, behaviour) > firstDifference(actual, closest->evaluation.behaviour)) {
      closest = std::move(tried);
    }
  }
  return std::move(*closest);
}

// Why the difference between the two runs, if any, says nothing about the compiler.
std::string whyUnknown(const Behaviour& actual, const Evaluation& evaluation) {
  const Behaviour& expected = evaluation.behaviour;
  const std::size_t same = firstDifference(actual, expected);
  if (same < actual.printed.size() && same < expected.printed.size()) return "";
  if (expected.ending == Ending::TooLong || expected.ending == Ending::Flooded) {
    const bool stopsEarly =
        actual.ending != Ending::TooLong && actual.ending != Ending::Flooded && same < expected.printed.size();
    return stopsEarly ? "" : "the DJ program runs for too long to be compared to its end";
  }
  if (expected.ending == Ending::OutOfInput && actual == expected) {
    return "the program asks for a number that the input does not have";
  }
  if (evaluation.dependsOnLayout &&
      (isOutOfMemory(actual) || (isOutOfMemory(expected) && actual.ending == Ending::Halted))) {
    return "the program all but fills memory, so what it does depends on a compiler's layout";
  }
  return "";
}

// In the course's layout SP starts near the top of memory, is moved by `add` and `sub`, and is the base of most stores.
bool looksLikeAStackMachine(const dism::Code& code) {
  constexpr Word kNearTheTop = course::kStackStart - 16;
  std::size_t stores = 0;
  std::size_t stackStores = 0;
  bool startsAtTheTop = false;
  bool moves = false;
  for (const dism::Operation& operation : code) {
    const bool readsPointer = operation.left == course::kStackRegister;
    const bool setsPointer = operation.result == course::kStackRegister;
    stores += operation.kind == dism::Kind::Store;
    stackStores += operation.kind == dism::Kind::Store && readsPointer;
    startsAtTheTop |= operation.kind == dism::Kind::Mov && setsPointer && operation.immediate >= kNearTheTop &&
                      operation.immediate <= course::kStackStart;
    moves |= operation.kind == dism::Kind::Sub && readsPointer && setsPointer;
  }
  return startsAtTheTop || (moves && stackStores > 0 && 3 * stackStores >= stores);
}

// Finds the `printNat` that prints the number at an index, or else the expression in which the run ends.
class EventFinder final : public Observer {
 public:
  EventFinder(const CheckedProgram& program, std::size_t index) : program_(program), printsToGo_(index) {}

  void enter(ast::ExprId id) override { open_.push_back(id); }

  void leave(ast::ExprId id, Word /*value*/) override {
    open_.pop_back();
    const auto* unary = std::get_if<ast::Unary>(&program_.tree[id].node);
    if (unary != nullptr && unary->op == ast::UnaryOperator::Print && printsToGo_-- == 0) print_ = id;
  }

  // Nothing for the end of `main`.
  std::optional<ast::ExprId> found() const { return print_ || open_.empty() ? print_ : open_.back(); }

 private:
  const CheckedProgram& program_;
  std::size_t printsToGo_;
  std::vector<ast::ExprId> open_;
  std::optional<ast::ExprId> print_;
};

// All that can be said without following the run: where the DJ program was when the two first differed.
Departure firstWrongOutput(const Trial& trial, const Reference& reference, const Behaviour& actual) {
  const Behaviour& expected = reference.evaluation.behaviour;
  const std::size_t index = firstDifference(actual, expected);
  EventFinder finder(trial.program, index);
  EvaluationOptions options = optionsFor(trial, reference.order);
  options.observer = &finder;
  evaluate(trial.program, trial.input, trial.onFreshStack, options);
  const std::optional<ast::ExprId> at = finder.found();
  const SymbolTables& symbols = trial.program.symbols;
  const auto nextOf = [index](const Behaviour& behaviour) {
    return index < behaviour.printed.size() ? fmt::format("prints {}", behaviour.printed[index])
                                            : describeEnding(behaviour);
  };
  return {.span = at ? trial.program.tree[*at].span : course::epilogueOf(symbols.methods[symbols.main()]),
          .message = fmt::format("here the DJ program {}, but the DISM {}", nextOf(expected), nextOf(actual))};
}

Departure findDeparture(const Trial& trial, const Reference& reference, const Behaviour& actual) {
  const Behaviour& expected = reference.evaluation.behaviour;
  const Comparison comparison{trial, dism::decode(trial.dism), numbersIn(trial.input),
                              firstDifference(actual, expected), isOutOfMemory(expected)};
  BestPass best = search(comparison);
  const bool isStackMachine = best.pass.checkpoints >= kCheckpointsOfAStackMachine ||
                              (looksLikeAStackMachine(comparison.code) &&
                               (best.pass.checkpoints > 0 || comparison.rightPrints < kPrintsThatAreNoLuck));
  if (!isStackMachine || !best.departure) {
    Departure departure = firstWrongOutput(trial, reference, actual);
    departure.doubt = isStackMachine ? "no step of the run was seen to be wrong, so this is only where it first shows"
                                     : "this DISM is not a stack machine in the course's layout, so this is only "
                                       "where the fault first shows";
    return departure;
  }
  Departure& departure = *best.departure;
  gatherEvidence(trial, departure);
  // A right number after the walk has lost the DISM suggests that it was the walk that went wrong.
  if (departure.doubt.empty() && !departure.consequence && !best.guess.wrongTurn && !best.pass.keptUp &&
      !best.pass.isFamiliar && best.pass.printCount < comparison.rightPrints) {
    departure.doubt = "the run goes on to print a right number, so this may be a harmless oddity";
    const Departure output = firstWrongOutput(trial, reference, actual);
    departure.consequence = {output.span, output.message};
  }
  return std::move(departure);
}

}  // namespace

Explanation explain(const Trial& trial) {
  Explanation explanation{.actual = simulate(trial.dism, trial.input, trial.maxSteps).behaviour};
  const Reference reference = closestReference(trial, explanation.actual);
  explanation.expected = reference.evaluation.behaviour;
  const bool agrees = agree(trial, explanation.actual, reference.evaluation);
  if (agrees && explanation.actual.ending == Ending::Halted) return explanation;
  explanation.whyUnknown = whyUnknown(explanation.actual, reference.evaluation);
  explanation.verdict = explanation.whyUnknown.empty() ? Verdict::Wrong : Verdict::Unknown;
  if (explanation.verdict == Verdict::Wrong)
    explanation.departure = findDeparture(trial, reference, explanation.actual);
  return explanation;
}

}  // namespace djc::reference
