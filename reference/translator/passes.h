// The passes of the translator. Each takes the text of a program, and returns it without one construct.
//
// A pass on the tree needs a program that parses, in an edition that has both the old construct and the new one. The
// program may have type errors. It never runs then, so the pass keeps the errors as they are rather than the meaning.
#pragma once

#include <string>

#include "lexer/edition.h"
#include "reference/translator/text_editor.h"
#include "support/source.h"

namespace djc::reference {

// words.cpp: passes on the tokens.

// Renames what is no name in the new edition, and drops leading zeros.
void respellWords(TextEditor& editor, const Edition& to);
// All that can be done for a program with a lexical or syntax error, which has no tree.
void respellBrokenProgram(TextEditor& editor, const Edition& from, const Edition& to);

std::string removeFinal(const Source& source, const Edition& edition);
std::string replaceBoolsByNats(const Source& source, const Edition& edition);

// loops.cpp
std::string replaceForByWhile(const Source& source, const Edition& edition);
std::string replaceWhileByFor(const Source& source, const Edition& edition);

// operators.cpp
std::string replaceLessByGreater(const Source& source, const Edition& edition);
std::string replaceGreaterByLess(const Source& source, const Edition& edition);
std::string replaceAndByOr(const Source& source, const Edition& edition);
std::string replaceOrByAnd(const Source& source, const Edition& edition);
std::string removeAssert(const Source& source, const Edition& edition);
std::string parenthesiseFor(Precedence scheme, const Source& source, const Edition& edition);

// parameters.cpp
std::string removeParameterLists(const Source& source, const Edition& edition);

// bools.cpp. The edition has no bools, and the result is for one that has.
std::string introduceBools(const Source& source, const Edition& edition);

}  // namespace djc::reference
