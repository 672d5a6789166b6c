// What the templates of cases and the hand-out have in common: conditions on the edition, and slots to fill.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lexer/edition.h"

namespace djc::grader {

// Whether each of some words is true of an edition. A word is a feature as --with spells it, `underscores-none` or
// the like, or `bgt`. After `no-` it means the opposite.
bool holds(std::string_view conditions, const Edition& edition);

// Replaces each `[[SLOT]]` by what `fill` makes of SLOT. A slot inside another is filled first.
std::string fillSlots(std::string text, const std::function<std::string(std::string_view)>& fill);

// The parts of a slot between `~` signs, without the spaces round them. A part may be empty.
std::vector<std::string> alternativesIn(std::string_view slot);

// Each with its line break.
std::vector<std::string_view> linesOf(std::string_view text);

}  // namespace djc::grader
