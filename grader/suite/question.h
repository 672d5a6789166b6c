// A case made ready to be put to a compiler: what the right answer is, and whether it is fair to ask.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "grader/suite/case.h"
#include "platform/stack.h"
#include "reference/generator/generator.h"
#include "support/diagnostics.h"

namespace djc::grader {

// The course's assignments, and the whole compiler.
enum class Assignment : std::uint8_t { Lex, Parse, Ast, Check, Run, Whole };

struct Rules {
  Assignment assignment = Assignment::Whole;
  reference::Level level = reference::Level::Classes;
  bool keepUnfair = false;
  bool exactHaltCodes = false;
  bool checkLines = false;
  bool hidesNames = false;                // A name such as bad12 tells a compiler the answer.
  std::optional<std::uint64_t> maxSteps;  // By default it grows with the work that the program does.

  bool runsPrograms() const { return assignment >= Assignment::Run; }
};

struct Question {
  Case asked;
  Edition edition;

  // A Behaviour stands for mere acceptance where the rules run no programs.
  Expectation answer;
  std::string dump;                    // The tokens or the tree, for those two assignments.
  std::optional<Diagnostic> error;     // The first that the reference finds.
  std::set<std::uint32_t> errorLines;  // Under --check-lines, those that a rejection may name.

  bool applies = true;     // It reaches the assignment's stage and is within its level.
  std::string skipReason;  // Why it is not to be asked, if it is not.
  std::string objection;   // What the reference says, where that is not what the .out file says.

  std::size_t errorCount = 0;
  std::size_t numbersRead = 0;
  bool eitherMayRunOut = false;
  std::uint64_t evaluatorSteps = 0;
  std::uint64_t djcSteps = 0;  // 0 if not known.

  bool isAsked() const { return applies && skipReason.empty(); }
};

// How hard the reference tries.
struct Effort {
  std::uint64_t evaluatorSteps = 20'000'000;
  // Compile with djc too, for its step count, and for the answer where the evaluator runs out of steps.
  bool runsDjc = true;
};

// This goes by the tokens, since a program that does not parse has a level too.
reference::Level levelOf(std::string_view text, const Edition& edition);

// A verdict of the reference's, to follow "the reference": "rejects it at the parse stage, on line 3".
std::string describeVerdict(const Expectation& verdict, const Rules& rules);

// The .out file has the last word; what it leaves unsaid comes from the reference. Call this inside runOnLargeStack.
Question prepare(Case asked, const Rules& rules, const Effort& effort = {});

}  // namespace djc::grader
