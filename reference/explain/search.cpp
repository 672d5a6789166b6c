// A pass may stop because the compiler has a habit that the pass did not expect. So each habit that it relied on is
// changed in turn, and a change is kept if the DISM then keeps up for longer: hill climbing.
//
// The same trick names a wrong turn. If the DISM keeps up with a walk that enters `A.m` where it should enter `B.m`,
// then it is the code of `A.m` that ran.
#include "reference/explain/search.h"

#include <algorithm>

namespace djc::reference::lockstep {
namespace {

// One checkpoint more may be luck, since small numbers come up so often.
constexpr std::uint64_t kConvincingGain = 2;
// A wrong turn shows soon after it is taken, and is soon confirmed.
constexpr std::uint64_t kCheckpointsAroundATurn = 16;
constexpr std::size_t kMostMethodsTried = 24;
// A pass costs as much as the run so far, so a long run gets few guesses. In such a run, a habit that has
// held many times counts as settled.
constexpr std::uint64_t kStepsForGuesses = 4'000'000;
constexpr std::uint64_t kSettledUses = 64;

Habits usualHabits(const Edition& edition) {
  Habits habits;
  habits[Habit::ValueBeforeReceiver] = 1;
  habits[Habit::NullCheckBeforeArguments] = 1;
  habits[Habit::WordsBeforeReceiver] = course::kReceiverDepth;
  habits[Habit::WordsAfterReceiver] = course::kFirstArgumentDepth - course::kStaticClassDepth;
  habits[Habit::WordsAfterArguments] = static_cast<std::uint8_t>(
      course::frameOverhead(edition.has(Feature::ParameterLists)) - course::kFirstArgumentDepth);
  return habits;
}

// Those of a compiler that evaluates in Java's order and treats `f` as `this.f`, as --layout=course does. In `f = e`,
// it may push `this` first, or find it afterwards.
Habits textbookHabits(const Edition& edition, std::uint8_t wordsBeforeFieldValue) {
  Habits habits = usualHabits(edition);
  habits[Habit::ValueBeforeReceiver] = 0;
  habits[Habit::NullCheckBeforeArguments] = 0;
  habits[Habit::ThisBeforeField] = 1;
  habits[Habit::WordsBeforeFieldValue] = wordsBeforeFieldValue;
  return habits;
}

std::uint8_t largestChoice(Habit habit) {
  switch (habit) {
    case Habit::WordsBeforeReceiver: return 2;
    case Habit::WordsAfterReceiver: return 3;
    case Habit::WordsAfterArguments: return 4;
    default: return 1;
  }
}

bool isConvincing(const Pass& tried, const Pass& best) {
  return tried.checkpoints >= best.checkpoints + (tried.keptUp ? 1 : kConvincingGain);
}

bool isUnsettled(const Pass& pass, Habit habit) {
  const std::uint64_t uses = pass.habitUses[indexOf(habit)];
  return uses > 0 && (uses <= kSettledUses || pass.steps * kHabitCount <= kStepsForGuesses);
}

// Each way of changing one habit that the pass relied on.
std::vector<Habits> neighboursOf(const BestPass& best) {
  std::vector<Habits> neighbours;
  for (std::size_t index = 0; index < kHabitCount; ++index) {
    const auto habit = static_cast<Habit>(index);
    if (!isUnsettled(best.pass, habit)) continue;
    for (std::uint8_t choice = 0; choice <= largestChoice(habit); ++choice) {
      if (choice != best.guess.habits[habit]) neighbours.emplace_back(best.guess.habits)[habit] = choice;
    }
  }
  return neighbours;
}

// The best change of one habit, if any helps at all.
std::optional<BestPass> bestNeighbour(const Comparison& comparison, const BestPass& from) {
  std::optional<BestPass> best;
  for (const Habits& habits : neighboursOf(from)) {
    BestPass tried{.guess = {habits}};
    tried.pass = follow(comparison, tried.guess);
    if (tried.pass.checkpoints > (best ? *best : from).pass.checkpoints) best = std::move(tried);
  }
  return best;
}

// A gain too small to convince is followed up, since a call may need several habits changed before it works.
BestPass learnHabits(const Comparison& comparison) {
  BestPass best{.guess = {usualHabits(comparison.trial.edition)}};
  best.pass = follow(comparison, best.guess);
  // These go together, and while one of them is wrong, changing another may not help.
  const auto doubts = [&best](Habit habit) { return !best.pass.keptUp && isUnsettled(best.pass, habit); };
  for (std::uint8_t words = 0; words <= largestChoice(Habit::WordsBeforeFieldValue); ++words) {
    if (!doubts(Habit::ThisBeforeField) && !doubts(Habit::WordsBeforeFieldValue) && !doubts(Habit::ValueBeforeReceiver))
      break;
    BestPass textbook{.guess = {textbookHabits(comparison.trial.edition, words)}};
    textbook.pass = follow(comparison, textbook.guess);
    if (textbook.pass.checkpoints > best.pass.checkpoints) best = std::move(textbook);
  }
  for (std::optional<BestPass> next = best; !next->pass.keptUp && (next = bestNeighbour(comparison, *next));) {
    if (isConvincing(next->pass, best.pass)) best = *next;
  }
  return best;
}

// Methods that could run on the same arguments, those of the same name first.
std::vector<MethodId> methodsMistakenFor(const SymbolTables& symbols, MethodId right) {
  std::vector<MethodId> methods;
  for (const MethodId method : symbols.methods.ids()) {
    if (method != right && method != symbols.main() &&
        symbols.methods[method].parameterCount == symbols.methods[right].parameterCount) {
      methods.push_back(method);
    }
  }
  std::stable_partition(methods.begin(), methods.end(),
                        [&](MethodId method) { return symbols.methods[method].name == symbols.methods[right].name; });
  methods.resize(std::min(methods.size(), kMostMethodsTried));
  return methods;
}

std::vector<Turn> possibleWrongTurns(const Comparison& comparison, const Pass& pass) {
  std::vector<Turn> turns;
  for (Turn turn : pass.lastTurns) {
    if (turn.checkpoints + kCheckpointsAroundATurn < pass.checkpoints) break;
    if (!turn.method) {
      turns.push_back(turn);
      continue;
    }
    for (const MethodId method : methodsMistakenFor(comparison.trial.program.symbols, *turn.method)) {
      turn.method = method;
      turns.push_back(turn);
    }
  }
  // However long the run, a turn is tried if next to nothing has gone right since.
  const bool isSuspect = !turns.empty() && turns.front().checkpoints + kConvincingGain > pass.checkpoints;
  turns.resize(std::min<std::uint64_t>(turns.size(), (isSuspect ? 1 : 0) + kStepsForGuesses / (pass.steps + 1)));
  return turns;
}

}  // namespace

BestPass search(const Comparison& comparison) {
  BestPass best = learnHabits(comparison);
  best.departure = best.pass.departure;
  if (best.pass.keptUp || best.pass.hasSureCause) return best;

  std::uint64_t furthest = 0;
  for (const Turn& turn : possibleWrongTurns(comparison, best.pass)) {
    const Pass tried = follow(comparison, {best.guess.habits, turn, best.pass.checkpoints + kCheckpointsAroundATurn});
    if (tried.wrongTurn && isConvincing(tried, best.pass) && tried.checkpoints > furthest) {
      furthest = tried.checkpoints;
      best.guess.wrongTurn = turn;
      best.departure = tried.wrongTurn;
    }
  }
  return best;
}

}  // namespace djc::reference::lockstep
