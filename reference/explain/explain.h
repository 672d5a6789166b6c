// Finds the first place at which another compiler's DISM departs from the DJ program that it was made from.
//
// The DISM runs in step with a walk of the program's tree. Nothing is known of its labels or comments: only that, in
// the course's layout, each expression leaves its value on top of the stack. The files, from the bottom up:
//
//     student_run   runs the DISM from one event to the next, and can go back
//     matcher       finds the moment at which the DISM has done what one expression should
//     follower      walks the tree, and tells the matcher what to look for
//     diagnosis     when the matcher finds nothing, works out which earlier code is the cause
//     search        follows again with other guesses at the compiler's habits, and at a wrong turn
//     explain       decides whether the run is wrong at all, and gathers the evidence
//     report        puts the explanation into text
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/evaluator.h"

namespace djc::reference {

// A DJ program, what some compiler made of it, and the input for both.
struct Trial {
  const CheckedProgram& program;
  const Edition& edition;
  const dism::Program& dism;
  std::string_view input;
  StackProvider onFreshStack = nullptr;
  std::uint64_t maxSteps = 1'000'000'000;  // For the DISM.
  bool exactHaltCodes = false;             // Otherwise one failing code is as good as another.
};

// The instructions that run after `begin` steps, until `end` steps have been made.
struct Steps {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

struct StackWord {
  Word address = 0;
  std::optional<Word> expected;  // None for a word that should not be on the stack, or that may hold anything.
  std::optional<Word> found;     // None for a word that is not on the stack.
  Span valueOf;                  // The expression whose value it should be, if any.
};

struct StackPicture {
  std::uint64_t step = 0;  // When it was taken.
  Word expectedPointer = 0;
  Word foundPointer = 0;
  std::vector<StackWord> words;  // The top one last.
};

struct Note {
  Span span;
  std::string message;
};

struct Departure {
  Span span;                        // The construct whose code is wrong.
  std::string message;              // What should have happened, and what did.
  std::string symptom;              // The same with nothing that is particular to the program, for grouping failures.
  std::optional<Note> consequence;  // Where it came to light, if that was later.
  std::vector<Span> models;         // The constructs whose code from --layout=course is worth comparing.
  std::string help;
  std::string doubt;  // If not empty, why the blame may be misplaced.

  std::vector<Steps> steps;        // The code to blame, in the order in which it ran. It may be empty.
  std::vector<Word> instructions;  // Their addresses, each once. Of a long stretch, only the start and the end.
  std::optional<StackPicture> stack;
};

struct Explanation {
  enum class Verdict : std::uint8_t {
    Right,
    Unknown,  // Nothing was seen to be wrong, but the run could not be judged to its end.
    Wrong,
  };
  Verdict verdict = Verdict::Right;
  Behaviour expected;
  Behaviour actual;
  std::string whyUnknown;
  std::optional<Departure> departure;  // Only for a wrong run.
};

// Call this on a large stack, as `evaluate`.
Explanation explain(const Trial& trial);

}  // namespace djc::reference
