// The reference evaluator: runs a program by walking its checked tree. It shares nothing with the back end.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "reference/behaviour.h"
#include "typecheck/checked_program.h"

namespace djc::reference {

// The definition of DJ asks for Java's order, which is both of these off. Most compilers of the course have both on.
struct Order {
  bool valueBeforeReceiver = false;       // In `o.f = e`.
  bool nullCheckBeforeArguments = false;  // In `o.m(e)`.
};

// A program that needs no more than this under the course's layout must complete.
constexpr std::uint64_t kSafeMemory = dism::kMemorySize * 99 / 100;

// Is told when each expression begins and when it has its value. One that is in progress when the run ends never
// leaves.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual void enter(ast::ExprId id) = 0;
  virtual void leave(ast::ExprId id, Word value) = 0;
};

struct EvaluationOptions {
  Order order;
  std::uint64_t maxSteps = 10'000'000;     // A step is one expression.
  std::uint64_t safeMemory = kSafeMemory;  // Past this many words, memory counts as low.
  bool hasParameterLists = false;          // In such an edition, the course's frames have one more word.
  Observer* observer = nullptr;
};

// Memory runs out only when it would under the leanest layout: a word for each field, and one for each call.
struct Evaluation {
  Behaviour behaviour;
  std::uint64_t steps = 0;
  std::uint64_t operations = 0;  // Arithmetic, comparisons, field accesses and I/O; a call or `new` counts two.
  std::uint64_t peakMemory = 0;  // In words, under the course's layout.
  std::size_t numbersRead = 0;
  // The run passed safeMemory, and what it shows depends on just where a compiler's layout runs out.
  bool dependsOnLayout = false;
  // Memory ran out, but under another layout it might have done so in a call and not in `new`, or the reverse.
  bool eitherMayRunOut = false;
};

// Runs `work` on a new stack that can hold a tree of kTreeDepthLimit levels, as runOnLargeStack does. The evaluator
// recurses as deeply as the DJ program, so it asks for another stack each time that one is used up.
using StackProvider = int (*)(const std::function<int()>& work);

// Call this on such a stack.
Evaluation evaluate(const CheckedProgram& program, std::string_view input, StackProvider onFreshStack,
                    const EvaluationOptions& options = {});

}  // namespace djc::reference
