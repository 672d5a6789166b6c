// A move is made once nothing still to be moved reads its target. What is left then are cycles, and one is broken by
// setting a value aside.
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
      if (!makeReadyMoves(false) && !makeReadyMoves(true)) breakCycle();
    }
  }

 private:
  void settle(Place place) {
    if (place.isRegister()) unsettled_ &= ~setOf(place.number);
  }

  bool makeReadyMoves(bool toRegisters) {
    const std::size_t before = moves_.size();
    for (std::size_t index = moves_.size(); index-- > 0;) {
      const Move move = moves_[index];
      if (move.to.isRegister() != toRegisters || std::ranges::find(moves_, move.to, &Move::from) != moves_.end()) {
        continue;
      }
      make(move);
      settle(move.to);
      moves_[index] = moves_.back();
      moves_.pop_back();
    }
    return moves_.size() != before;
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
      return access(Operation::Store, static_cast<Register>(move.from.number), move.to, move.saves);
    }
    if (move.from == Place{Place::Kind::Constant, 1}) return access(Operation::Store, kOne, move.to);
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
    code_.push_back({.operation = Operation::Multiply,
                     .a = to,
                     .b = static_cast<Register>(from.number),
                     .c = kOne,
                     .source = source_});
  }

  void access(Operation operation, Register reg, Place place, ValueId saves = ir::kNoValue) {
    const bool isSlot = place.kind == Place::Kind::InSlot;
    if (isSlot) operation = operation == Operation::Load ? Operation::LoadSlot : Operation::StoreSlot;
    code_.push_back({.operation = operation,
                     .a = reg,
                     .b = kOne,
                     .immediate = isSlot ? place.number : fromOne(place.number),
                     .extra = indexOf(saves),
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
