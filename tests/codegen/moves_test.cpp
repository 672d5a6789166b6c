// Parallel moves: what they print as, and that any set of them acts as if all were made at once.
#include "codegen/dism/registers/moves.h"

#include <algorithm>
#include <map>

#include "codegen/dism/printer.h"
#include "reference/generator/random.h"
#include "tests/harness/catch.h"

namespace djc::machine {
namespace {

Place r(Word number) { return Place::inRegister(number); }
Place slot(Word number) { return {Place::Kind::InSlot, number}; }
Place constant(Word number) { return {Place::Kind::Constant, number}; }

Code codeFor(std::vector<Move> moves, RegisterSet usable) {
  Code code;
  appendMoves(moves, usable, ir::kNoValue, code);
  return code;
}

// Each move is {to, from}. Registers 1 to `lastUsable` may be overwritten.
std::string printed(std::vector<Move> moves, Register lastUsable) {
  const auto usable = static_cast<RegisterSet>(setOf(lastUsable + 1) - 2);
  const Names names{.ofSlot = [](WebId web) { return "s" + std::to_string(indexOf(web)); }};
  return "\n" + toText(codeFor(std::move(moves), usable), names);
}

// A machine in which each place starts with a value of its own.
class Places {
 public:
  Word& operator[](Place place) {
    const Word first =
        place.kind == Place::Kind::Constant ? place.number : 1000 * (indexOf(place.kind) + 1) + place.number;
    return values_.try_emplace({place.kind, place.number}, place == r(kOne) ? 1 : first).first->second;
  }

  void execute(const Instruction& instruction) {
    Places& at = *this;
    const Place scratch{Place::Kind::Scratch, instruction.immediate};
    switch (instruction.operation) {
      case Operation::Multiply: at[r(instruction.a)] = at[r(instruction.b)] * at[r(instruction.c)]; break;
      case Operation::Move: at[r(instruction.a)] = instruction.immediate; break;
      case Operation::LoadSlot: at[r(instruction.a)] = at[slot(instruction.immediate)]; break;
      case Operation::StoreSlot: at[slot(instruction.immediate)] = at[r(instruction.a)]; break;
      case Operation::Load: at[r(instruction.a)] = at[scratch]; break;
      case Operation::Store: at[scratch] = at[r(instruction.a)]; break;
      default: FAIL("a move needs no other operation");
    }
  }

 private:
  std::map<std::pair<Place::Kind, Word>, Word> values_;
};

}  // namespace

TEST_CASE("a move waits for those that read its target") {
  CHECK(printed({{r(3), r(2)}, {r(2), r(1)}, {r(1), constant(7)}}, 3) == R"(
  r3 = copy r2
  r2 = copy r1
  r1 = 7
)");
}

TEST_CASE("a cycle of moves is broken with a spare register") {
  CHECK(printed({{r(1), r(2)}, {r(2), r(1)}}, 3) == R"(
  r3 = copy r2
  r2 = copy r1
  r1 = copy r3
)");
}

TEST_CASE("a cycle of moves is broken through memory when no register is spare") {
  CHECK(printed({{r(1), r(2)}, {r(2), r(1)}}, 2) == R"(
  store [65534], r2
  r2 = copy r1
  r1 = load [65534]
)");
}

TEST_CASE("a move between slots goes through a register that is yet to be filled") {
  CHECK(printed({{r(1), constant(7)}, {slot(0), slot(1)}}, 1) == R"(
  r1 = reload s1
  spill s0, r1
  r1 = 7
)");
}

TEST_CASE("a move between slots borrows a register when all must keep their values") {
  CHECK(printed({{r(1), r(1)}, {slot(0), slot(1)}}, 1) == R"(
  store [65535], r1
  r1 = reload s1
  spill s0, r1
  r1 = load [65535]
)");
}

TEST_CASE("any moves act as if all were made at once") {
  const std::vector<Place> targets{r(1), r(2), r(3), r(4), slot(0), slot(1), slot(2)};
  std::vector<Place> sources = targets;
  sources.insert(sources.end(), {constant(1), constant(7)});
  reference::Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<Move> moves;
    for (const Place target : targets) {
      if (random.below(8) != 0) moves.push_back({target, sources[random.below(sources.size())]});
    }
    Places before;
    Places after;
    for (const Instruction& instruction : codeFor(moves, argumentRegisters(4))) after.execute(instruction);
    INFO("round " << round);
    REQUIRE(std::ranges::all_of(moves, [&](const Move& move) { return after[move.to] == before[move.from]; }));
  }
}

}  // namespace djc::machine
