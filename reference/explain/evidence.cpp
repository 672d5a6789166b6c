// A run is deterministic, so a pass keeps only step numbers. The interpreter goes quickly to just before them.
#include "reference/explain/evidence.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "codegen/course/layout.h"
#include "runtime/engines/runner.h"

namespace djc::reference::lockstep {
namespace {

constexpr std::size_t kMostInstructions = 40;
constexpr std::size_t kInstructionsBeforeGap = 14;
constexpr Word kTopWordsShown = 3;

class Replay {
 public:
  explicit Replay(const Trial& trial)
      : input_(trial.input), runner_(trial.dism, {.engine = dism::Engine::Interpreter, .maxSteps = trial.maxSteps}) {}

  // It cannot go back. Gives false if the run has ended.
  bool goTo(std::uint64_t step) {
    if (isRunning_ && machine_->steps < step) {
      isRunning_ = runner_.run(*machine_, input_, step).status == dism::Status::StepLimit;
    }
    return isRunning_;
  }

  const dism::Machine& machine() const { return *machine_; }

 private:
  struct Input final : dism::Console {
    explicit Input(std::string_view text) : numbers(text) {}
    std::optional<Word> read() override { return numbers.readNumber(); }
    bool print(Word /*number*/) override { return true; }

    dism::Input numbers;
  };

  Input input_;
  dism::Runner runner_;
  dism::MachinePointer machine_ = dism::makeMachine();
  bool isRunning_ = true;
};

std::vector<Word> instructionsIn(const Trial& trial, const std::vector<Steps>& stretches) {
  Replay replay(trial);
  std::vector<Word> addresses;
  std::unordered_set<Word> seen;
  for (const Steps& steps : stretches) {
    for (std::uint64_t step = std::max(steps.begin, replay.machine().steps); step < steps.end && replay.goTo(step);
         ++step) {
      const Word pc = replay.machine().pc;
      if (pc < trial.dism.code.size() && seen.insert(pc).second) addresses.push_back(pc);
    }
  }
  if (addresses.size() > kMostInstructions) {
    addresses.erase(addresses.begin() + kInstructionsBeforeGap,
                    addresses.end() - (kMostInstructions - kInstructionsBeforeGap));
  }
  return addresses;
}

// Adds what is there to what should be, for the top few words of both stacks.
void addWordsFound(const Trial& trial, StackPicture& picture) {
  Replay replay(trial);
  replay.goTo(picture.step);
  picture.foundPointer = replay.machine().registers[course::kStackRegister];
  std::map<Word, StackWord, std::greater<>> words;
  for (const StackWord& word : picture.words) words[word.address] = word;
  for (Word depth = 1; depth <= kTopWordsShown; ++depth) words[picture.foundPointer + depth];
  picture.words.clear();
  for (auto& [address, word] : words) {
    if (address >= dism::kMemorySize) continue;
    word.address = address;
    if (address > picture.foundPointer) word.found = replay.machine().memory[address];
    picture.words.push_back(word);
  }
}

}  // namespace

void gatherEvidence(const Trial& trial, Departure& departure) {
  std::erase_if(departure.steps, [](const Steps& steps) { return steps.end <= steps.begin; });
  std::ranges::sort(departure.steps, {}, &Steps::begin);
  departure.instructions = instructionsIn(trial, departure.steps);
  if (departure.stack) addWordsFound(trial, *departure.stack);
}

}  // namespace djc::reference::lockstep
