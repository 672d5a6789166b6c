// Changes one instruction of --layout=course's output at random. If the result then goes wrong, the stretch that the
// explanation shows should hold that instruction.
#include <algorithm>

#include "grader/suite/case.h"
#include "reference/generator/generator.h"
#include "reference/generator/random.h"
#include "runtime/engines/operation.h"
#include "tests/explain/subject.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using dism::Opcode;
using reference::Random;

constexpr int kTrials = 1000;
constexpr std::uint64_t kLongestRun = 20'000;

// Our own cases and as many random programs, all of which run for a short while.
std::vector<Subject> subjects() {
  std::vector<Subject> all;
  const auto addIfShort = [&all](Subject subject) {
    subject.maxSteps = 10 * kLongestRun;
    const reference::Simulation run =
        reference::simulate(subject.courseCode().compiled.program, subject.input, kLongestRun);
    if (run.behaviour.ending == reference::Ending::Halted) all.push_back(std::move(subject));
  };
  for (const grader::Case& read : grader::readSuite("tests/cases")) {
    if (std::holds_alternative<reference::Behaviour>(*read.expected))
      addIfShort({read.source, read.flags.edition(), read.input});
  }
  for (std::uint64_t seed = 0, count = 2 * all.size(); all.size() < count; ++seed) {
    const Edition edition = allEditions()[seed % allEditions().size()];
    const reference::GeneratedProgram generated = reference::generateProgram(seed, {edition});
    addIfShort({generated.source, edition, generated.input});
  }
  return all;
}

// Another opcode with operands of the same kinds, another value of one operand, or no instruction at all.
void mutate(dism::Instruction& instruction, const dism::Program& program, Random& random) {
  const std::string_view kinds = dism::operandKindsOf(instruction.opcode);
  const std::uint32_t position = random.below(kinds.size());
  std::int32_t& operand = instruction.operands[position];
  if (random.percent(15)) {
    instruction = {.opcode = Opcode::Mov};
  } else if (random.percent(15)) {
    const auto other = static_cast<Opcode>(random.below(dism::kOpcodes.size()));
    if (dism::operandKindsOf(other) == kinds) instruction.opcode = other;
  } else if ((instruction.labelOperands >> position & 1U) != 0) {
    operand = static_cast<std::int32_t>(random.pick(program.labels).address);
  } else if (kinds[position] == 'r') {
    operand = static_cast<std::int32_t>(random.below(dism::kRegisterCount));
  } else {
    operand = static_cast<std::int32_t>(static_cast<std::uint32_t>(operand) + random.pick({-2, -1, 1, 2}));
  }
}

}  // namespace

TEST_CASE("unchanged code is followed to its end") {
  for (const Subject& subject : subjects()) {
    INFO(subject.source.text());
    const dism::Program dism = subject.courseCode().compiled.program;
    CHECK(subject.explain(dism).verdict == reference::Explanation::Verdict::Right);
    CHECK(subject.map(dism).rightUntil == UINT64_MAX);
  }
}

TEST_CASE("the stretch that is shown holds the instruction that was changed") {
  const std::vector<Subject> all = subjects();
  Random random(1);
  int found = 0;
  std::size_t shown = 0;
  for (int trials = 0; trials < kTrials;) {
    const Subject& subject = all[random.below(all.size())];
    const course::StackCode code = subject.courseCode();
    dism::Program mutant = code.compiled.program;
    const dism::Word address = random.below(mutant.code.size());
    mutate(mutant.code[address], mutant, random);
    const reference::Explanation explanation = subject.explain(mutant);
    if (!explanation.departure) continue;
    ++trials;
    const std::vector<dism::Word>& stretch = explanation.departure->instructions;
    shown += stretch.size();
    if (std::ranges::count(stretch, address) > 0) ++found;
  }
  CHECK(found >= kTrials * 9 / 10);
  // A stretch that held the whole program would pass too.
  CHECK(shown <= 20 * kTrials);
}

}  // namespace djc::testing
