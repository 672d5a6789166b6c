// Gives each web that was spilled a word of memory.
#pragma once

#include "codegen/dism/context.h"

namespace djc::machine {

// A value gets a fixed address unless a recursive call could overwrite it there, or those addresses have run out.
struct Slot {
  bool onStack = false;
  Word index = 0;  // Downward from the top of the frame, or for fixedAddress().
};

struct Slots {
  IdVector<WebId, Slot> ofWeb;
  // For each call and heap check in the IR, how many words of the frame are in use there.
  IdVector<ValueId, Word> stackWordsAt;
  Word stackWords = 0;
  Word fixedWords = 0;
};

Slots assignSlots(const Context& context, const Function& code);

}  // namespace djc::machine
