// Sequentialising a parallel move, as in Rideau, Serpette and Leroy, "Tilting at Windmills with Coq".
//
// The moves at a call or on an edge must act as if each read its source before any wrote its target. So a move is made
// only once no other that is still to be made reads its target. What is left then are cycles, and a cycle is broken by
// setting one value aside:
//
//                                            r3 = copy r1
//     r1, r2, r3 = r2, r1, r1        =>      r4 = copy r2        (set aside)
//                                            r2 = copy r1
//                                            r1 = copy r4
//
// If no register is spare, the two scratch words at the top of memory serve instead.
#include "codegen/dism/registers/moves.h"

#include "codegen/dism/frames/memory_map.h"

namespace djc::machine {
namespace {

class Mover {
 public:
  Mover(std::vector<Move>& moves, RegisterSet usable, ValueId source, Code& code)
      : moves_(moves), unsettled_(usable), source_(source), code_(code) {}

  void run() {
    std::erase_if(moves_, [&](const Move& move) {
      if (move.to == move.from) settle(move.to);
      return move.to == move.from;
    });
    while (!moves_.empty()) {
      // Stores go first, while the registers that are yet to be filled can still serve as temporaries.
      if (!makeReadyMoves(/*toRegisters=*/false) && !makeReadyMoves(/*toRegisters=*/true)) breakCycle();
    }
  }

 private:
  void settle(Place place) {
    if (place.isRegister()) unsettled_ &= ~setOf(place.number);
  }

  bool isStillRead(Place place) const { return std::ranges::find(moves_, place, &Move::from) != moves_.end(); }

  bool isReady(const Move& move, bool toRegisters) const {
    return move.to.isRegister() == toRegisters && !isStillRead(move.to);
  }

  // Returns whether there were any.
  bool makeReadyMoves(bool toRegisters) {
    const std::size_t before = moves_.size();
    for (std::size_t index = moves_.size(); index-- > 0;) {
      if (index < moves_.size()) makeChain(index, toRegisters);
    }
    return moves_.size() != before;
  }

  // Making a move may free its source to be written. Going on to that move at once saves a search of them all for each
  // link of a long chain.
  void makeChain(std::size_t index, bool toRegisters) {
    while (index < moves_.size() && isReady(moves_[index], toRegisters)) {
      const Move move = moves_[index];
      make(move);
      settle(move.to);
      moves_[index] = moves_.back();
      moves_.pop_back();
      index = static_cast<std::size_t>(std::ranges::find(moves_, move.from, &Move::to) - moves_.begin());
    }
  }

  void breakCycle() {
    const Place blocked = moves_.back().to;
    const Register spare = spareRegister();
    const Place aside = spare != kNoRegister ? Place::inRegister(spare) : Place{Place::Kind::Scratch, kScratchAddress};
    make({aside, blocked});
    for (Move& move : moves_) {
      if (move.from == blocked) move.from = aside;
    }
  }

  Register spareRegister() const {
    RegisterSet spare = unsettled_;
    for (const Move& move : moves_) {
      if (move.from.isRegister()) spare &= ~setOf(move.from.number);
    }
    return lowest(spare);
  }

  void make(Move move) {
    if (move.to.isRegister()) return load(static_cast<Register>(move.to.number), move.from);
    if (move.from.isRegister()) {
      return access(Operation::Store, static_cast<Register>(move.from.number), move.to, move.spilled);
    }
    if (move.from == Place{Place::Kind::Constant, 1}) return access(Operation::Store, kOne, move.to);
    // DISM cannot move from memory to memory. If no register is spare to carry the value, one is borrowed.
    const Register spare = spareRegister();
    const Register carrier = spare != kNoRegister ? spare : kFirstArgument;
    const Place saved{Place::Kind::Scratch, kScratchAddress + 1};
    if (spare == kNoRegister) access(Operation::Store, carrier, saved);
    load(carrier, move.from);
    access(Operation::Store, carrier, move.to);
    if (spare == kNoRegister) access(Operation::Load, carrier, saved);
  }

  void load(Register to, Place from) {
    if (from.kind == Place::Kind::Constant) return appendConstant(code_, to, from.number, source_);
    if (!from.isRegister()) return access(Operation::Load, to, from);
    code_.push_back(copyOf(to, static_cast<Register>(from.number), source_));
  }

  void access(Operation operation, Register reg, Place place, ValueId spilled = ir::kNoValue) {
    const bool isSlot = place.kind == Place::Kind::InSlot;
    if (isSlot) operation = operation == Operation::Load ? Operation::LoadSlot : Operation::StoreSlot;
    code_.push_back({.operation = operation,
                     .a = reg,
                     .b = kOne,
                     .immediate = isSlot ? place.number : fromOne(place.number),
                     .spilled = spilled,
                     .source = source_});
  }

  std::vector<Move>& moves_;
  RegisterSet unsettled_;  // Usable, and not yet holding its final value.
  ValueId source_;
  Code& code_;
};

}  // namespace

void appendMoves(std::vector<Move>& moves, RegisterSet usable, ValueId source, Code& code) {
  Mover(moves, usable, source, code).run();
}

}  // namespace djc::machine
