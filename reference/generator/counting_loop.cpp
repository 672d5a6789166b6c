// Loops are drawn at random until one ends. Each aims at a chosen number of rounds, and may miss by wrapping.
#include "reference/generator/counting_loop.h"

#include <algorithm>

namespace djc::reference {
namespace {

using Term = CountingLoop::Term;
using Values = std::array<std::uint32_t, CountingLoop::VariableCount>;
using enum CountingLoop::Variable;

constexpr std::uint32_t kMostRounds = 400;

std::uint32_t nearACorner(Random& random) {
  const std::uint32_t corner = random.pick({0U, 0U, 1U << 31U, random.below(UINT32_MAX)});
  return corner + random.pick({0U, 0U, 1U, 2U, 9U, 0U - 1, 0U - 2, 0U - 9});
}

std::uint32_t randomStride(Random& random) {
  return random.percent(20) ? nearACorner(random) : random.pick({1U, 1U, 1U, 2U, 3U, 7U, 10U, 65537U, 30'000'001U});
}

std::uint32_t valueOf(const Term& term, const Values& values) {
  const std::uint32_t left = values[term.left];
  const std::uint32_t right = term.right == VariableCount ? term.constant : values[term.right];
  switch (term.operation) {
    case '+': return left + right;
    case '-': return left - std::min(left, right);
    case '*': return left * right;
    default: return left;
  }
}

bool holds(const CountingLoop::Test& test, const Values& values) {
  const std::uint32_t low = valueOf(test.low, values);
  const std::uint32_t high = valueOf(test.high, values);
  if (test.relation == CountingLoop::Differs) return low != high;
  return test.relation == CountingLoop::Less ? low < high : low <= high;
}

bool ends(const CountingLoop& loop) {
  Values values = loop.start;
  for (std::uint32_t round = 0; round < kMostRounds; ++round) {
    if (!holds(loop.test, values)) return true;
    for (const auto& [target, value, unless] : loop.body) {
      if (!unless || !holds(*unless, values)) values[target] = valueOf(value, values);
    }
  }
  return false;
}

// `left`, combined with `right` or with the constant that `right` starts as.
Term combined(Random& random, const CountingLoop& loop, CountingLoop::Variable left, char operation,
              CountingLoop::Variable right) {
  return {left, operation, random.percent(50) ? right : VariableCount, loop.start[right]};
}

Term tested(Random& random, const CountingLoop& loop, CountingLoop::Variable variable) {
  if (random.percent(70)) return {variable};
  const char operation = random.pick({'+', '+', '-', '-', '*'});
  if (random.percent(50)) return {variable, operation, VariableCount, random.pick({1U, 1U, 2U})};
  return combined(random, loop, variable, operation, random.pick({Stride, Stride, Counter}));
}

CountingLoop::Test testAgainst(Random& random, const CountingLoop& loop, CountingLoop::Variable bound, bool isAbove) {
  CountingLoop::Test test;
  test.low = tested(random, loop, random.percent(15) ? Last : Moving);
  test.high = tested(random, loop, bound);
  if (isAbove) std::swap(test.low, test.high);
  test.relation = random.pick({CountingLoop::Less, CountingLoop::Less, CountingLoop::AtMost, CountingLoop::Differs});
  return test;
}

void insertAnywhere(Random& random, CountingLoop& loop, const CountingLoop::Assignment& assignment) {
  loop.body.insert(loop.body.begin() + random.below(loop.body.size() + 1), assignment);
}

// An assignment that starts, stops or happens just once, when the moving variable gets to a mark on its way.
void addIf(Random& random, CountingLoop& loop, std::uint32_t rounds, bool falls) {
  const std::uint32_t stride = loop.start[Stride];
  const std::uint32_t way = random.below(rounds + 1) * stride + random.pick({0U, 0U, 1U});
  const auto step = std::ranges::find(loop.body, Moving, &CountingLoop::Assignment::target);
  loop.start[Mark] = step->value.operation == '-' ? loop.start[Moving] - way : loop.start[Moving] + way;
  CountingLoop::Assignment assignment = random.pick<CountingLoop::Assignment>({
      {Counter, {Counter, '+', Amount}},
      {Counter, {Moving}},
      {Amount, {Stride}},
      {Moving, {Bound}},
      {Mark, {Mark, '+', Amount}},
  });
  assignment.unless = testAgainst(random, loop, Mark, falls != random.percent(50));
  insertAnywhere(random, loop, assignment);
}

void addBystanders(Random& random, CountingLoop& loop) {
  const auto insert = [&](const CountingLoop::Assignment& assignment) { insertAnywhere(random, loop, assignment); };
  if (random.percent(80)) insert({Counter, combined(random, loop, Counter, random.pick({'+', '+', '-'}), Amount)});
  if (random.percent(15)) insert({Bound, {Bound, random.pick({'+', '-'}), VariableCount, random.between(1, 3)}});
  if (random.percent(25)) insert({Last, tested(random, loop, Moving)});
}

CountingLoop draw(Random& random) {
  CountingLoop loop;
  const std::uint32_t stride = randomStride(random);
  const std::uint32_t rounds = random.percent(30) ? random.below(5) : random.below(kMostRounds / 2);
  const std::uint32_t distance = rounds * stride + random.pick({0U, 0U, 1U, stride - 1});
  const bool falls = random.percent(55);
  const std::uint32_t corner = falls && random.percent(40) ? stride : nearACorner(random);
  const std::uint32_t low = random.percent(70) ? corner : corner - distance;
  loop.start[Moving] = falls ? low + distance : low;
  loop.start[Bound] = falls ? low : low + distance;
  loop.start[Stride] = falls && random.percent(15) ? 0 - stride : stride;
  loop.start[Counter] = nearACorner(random);
  loop.start[Amount] = randomStride(random);
  loop.start[Last] = loop.start[Moving];

  const char operation = falls && loop.start[Stride] == stride ? '-' : '+';
  loop.body.push_back({Moving, combined(random, loop, Moving, operation, Stride)});
  addBystanders(random, loop);
  // A few loops move away from their bound, and end by wrapping.
  loop.test = testAgainst(random, loop, Bound, falls != random.percent(10));
  if (random.percent(30)) addIf(random, loop, rounds, falls);
  return loop;
}

}  // namespace

CountingLoop randomCountingLoop(Random& random) {
  for (;;) {
    CountingLoop loop = draw(random);
    if (ends(loop)) return loop;
  }
}

}  // namespace djc::reference
