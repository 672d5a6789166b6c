// Makes the braces of an unfinished program balance, so that the parser can make a tree of all of it.
//
// A file that is being typed usually lacks a `}` somewhere, and counting cannot tell where. But three things can begin
// at only one depth: a class and `main` outside all braces, and a method directly inside a class. So the braces that
// close methods and classes are ignored, and new ones are put in wherever the next of those three begins.
//
//     nat f(nat x) { if (x == 0) { list.             nat f(nat x) { if (x == 0) { list. } }
//     nat g(nat x) { 0; } }                    =>    nat g(nat x) { 0; }
//     nat h(nat x) { 0; }                            nat h(nat x) { 0; } }
#pragma once

#include <vector>

#include "lexer/edition.h"
#include "lexer/token.h"
#include "support/source.h"

namespace djc::parsing {

// The tokens of the source, up to and including End. A brace that was put in has an empty span.
std::vector<Token> repairBraces(const Source& source, const Edition& edition);

}  // namespace djc::parsing
