// Puts each kind of fault into a sentence that says what should have happened, and then what did.
#include <fmt/format.h>

#include "codegen/course/stack_machine.h"
#include "reference/explain/diagnosis.h"
#include "reference/explain/wording.h"

namespace djc::reference::lockstep {
namespace {

bool isLoop(const ast::Expr& expr) {
  return std::holds_alternative<ast::For>(expr.node) || std::holds_alternative<ast::While>(expr.node);
}

// A drift of `extra` words, as the words that an expression leaves.
std::string describeWordsLeft(std::int64_t extra) {
  if (extra < -1) return fmt::format("takes {} off it", countWords(static_cast<std::uint64_t>(-extra - 1)));
  const std::string count = countWords(static_cast<std::uint64_t>(extra + 1));
  return "leaves " + (extra == -1 ? "none" : count.substr(0, count.find(' ')));
}

std::string describeExtra(std::int64_t extra) {
  return fmt::format("{} too {} on the stack", countWords(static_cast<std::uint64_t>(std::abs(extra))),
                     extra > 0 ? "many" : "few");
}

Departure blameDriftAtEntry(const CheckedProgram& program, const Drift& drift, std::int64_t extra) {
  const MethodInfo& method = program.symbols.methods[drift.passage.method];
  Departure departure =
      blamePart(course::prologueOf(method), "prologue", program.symbols.fullNameOf(drift.passage.method),
                fmt::format("should complete the frame, and leaves {}", describeExtra(extra)),
                "makes a frame of the wrong size", {drift.steps});
  if (method.owner) departure.models.push_back(program.tree[drift.expr].span);
  return departure;
}

}  // namespace

Departure blame(const CheckedProgram& program, ast::ExprId id, const std::string& complaint, std::string_view symptom,
                std::vector<Steps> steps) {
  const Span span = program.tree[id].span;
  return {.span = span,
          .message = fmt::format("this {} {}", nameOf(program, id), complaint),
          .symptom = fmt::format("{}: it {}", kindNameOf(program, id), symptom),
          .models = {span},
          .steps = std::move(steps)};
}

Departure blamePart(Span span, std::string_view part, const std::string& method, const std::string& complaint,
                    std::string_view symptom, std::vector<Steps> steps) {
  return {.span = span,
          .message = fmt::format("the {} of `{}` {}", part, method, complaint),
          .symptom = fmt::format("{}: it {}", part, symptom),
          .models = {span},
          .steps = std::move(steps)};
}

Departure blameDrift(const CheckedProgram& program, const Drift& drift) {
  const std::int64_t extra = std::int64_t{drift.expected} - drift.found;
  const std::string_view symptom =
      extra > 0 ? "leaves too many words on the stack" : "leaves too few words on the stack";
  Departure departure;
  if (drift.passage.kind == Passage::Kind::Entry) {
    departure = blameDriftAtEntry(program, drift, extra);
  } else if (drift.passage.kind == Passage::Kind::Part) {
    departure = blame(program, drift.expr,
                      "should pop the value of one part before it begins the next, and leaves " + describeExtra(extra),
                      symptom, {drift.steps});
  } else {
    departure = blame(program, drift.expr, "should leave one word on the stack, and " + describeWordsLeft(extra),
                      symptom, {drift.steps});
    if (drift.passage.kind == Passage::Kind::Statement && !isLoop(program.tree[drift.expr])) {
      departure.message = fmt::format("this {} is a statement, so its value should be popped, and {} {} after it",
                                      nameOf(program, drift.expr), std::abs(extra) == 1 ? "there is" : "there are",
                                      describeExtra(extra));
    }
  }
  departure.stack = {.step = drift.seenAt, .expectedPointer = drift.expected - 1};
  departure.stack->words.push_back(
      {.address = drift.expected, .expected = drift.value, .valueOf = program.tree[drift.top].span});
  return departure;
}

Departure blameOverlap(const CheckedProgram& program, const Object& older, const Object& newer) {
  const ClassInfo& info = program.symbols.classes[newer.classId];
  const std::string neighbour =
      older.birth.steps.end == 0
          ? "its fields would lie below the start of the heap"
          : fmt::format("it overlaps the `{}` at {}", program.symbols.classes[older.classId].name, older.address);
  Departure departure =
      blame(program, newer.birth.expr,
            fmt::format("should take {} of the heap that nothing else has, and puts its object at {}, where {}",
                        countWords(course::objectSize(info.objectFieldCount)), newer.address, neighbour),
            "makes objects that overlap", {older.birth.steps, newer.birth.steps});
  departure.help = "each `new` should move HP past all the fields, inherited ones too, and the class number";
  return departure;
}

Departure blameLiberty(const CheckedProgram& program, const Stretch& liberty) {
  const ast::BinaryOperator op = std::get<ast::Binary>(program.tree[liberty.expr].node).op;
  if (op != ast::BinaryOperator::And && op != ast::BinaryOperator::Or) {
    return blame(program, liberty.expr, "should evaluate its left operand first, and begins with its right one",
                 "evaluates its right operand first", {liberty.steps});
  }
  return blame(program, liberty.expr,
               fmt::format("is {} after its left side, but the right side ran", op == ast::BinaryOperator::Or),
               "does not short-circuit", {liberty.steps});
}

Departure blameTest(const CheckedProgram& program, ast::ExprId id, bool test) {
  const ast::Expr& expr = program.tree[id];
  if (std::holds_alternative<ast::If>(expr.node)) {
    return blame(program, id, fmt::format("has a {} test, but its {} branch ran", test, test ? "`else`" : "first"),
                 "takes the wrong branch");
  }
  if (isLoop(expr)) {
    return blame(program, id, test ? "has a true test, but the loop ended" : "has a false test, but its body ran",
                 "goes the wrong way after its test");
  }
  if (test == (std::get<ast::Binary>(expr.node).op == ast::BinaryOperator::Or))
    return blameLiberty(program, {.expr = id});
  return blame(program, id, fmt::format("has a {} left side, so its right side should run, and does not", test),
               "skips its right side");
}

Departure blameDispatch(const CheckedProgram& program, const Turn& call, MethodId entered, bool hasRunBefore) {
  const std::string name = program.symbols.fullNameOf(entered);
  return blame(program, call.expr,
               fmt::format("should enter `{}`, and enters the code {}", program.symbols.fullNameOf(*call.method),
                           hasRunBefore ? fmt::format("that `{}` ran", name) : fmt::format("of `{}`", name)),
               "enters the wrong method");
}

bool hasCourseNumbers(const CheckedProgram& program, const StudentRun& run, const Frame& frame) {
  const MethodId named = std::get<MethodId>(program.bindings[frame.call]);
  const ClassId owner = *program.symbols.methods[named].owner;
  return run.word(frame.base - course::kStaticClassDepth) == indexOf(owner) &&
         run.word(frame.base - course::kStaticMethodDepth) == course::methodNumber(program.symbols, named);
}

void addOddDispatchWords(Departure& departure, const CheckedProgram& program, const Ledger& ledger,
                         const StudentRun& run, const Frame& frame) {
  const auto add = [&](Word address, std::string_view what, Word usual, const Stretch& writer) {
    if (address >= dism::kMemorySize || run.word(address) == usual) return;
    departure.help += fmt::format("{}M[{}], {}, is {}, where the course's layout has {}",
                                  departure.help.empty() ? "" : "; ", address, what, run.word(address), usual);
    departure.steps.insert(departure.steps.begin(), writer.steps);
  };
  const Object& receiver = ledger.objects.at(frame.self.value);
  add(receiver.address, "the receiver's class", indexOf(receiver.classId), receiver.birth);
  const Word classWord = frame.base - course::kStaticClassDepth;
  const Word methodWord = frame.base - course::kStaticMethodDepth;
  if (ledger.numbersDifferently || classWord >= dism::kMemorySize || methodWord >= dism::kMemorySize) return;
  const MethodId named = std::get<MethodId>(program.bindings[frame.call]);
  add(classWord, "the static class", indexOf(*program.symbols.methods[named].owner), ledger.writers.at(classWord));
  add(methodWord, "the static method", course::methodNumber(program.symbols, named), ledger.writers.at(methodWord));
}

}  // namespace djc::reference::lockstep
