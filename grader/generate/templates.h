// The templates in grader/generate/cases/, made into programs. There is a file for each assignment, and a template is:
//
//     === good-NAME CONDITION...       or bad-NAME; it serves the editions for which the conditions hold (notation.h)
//     each: + - <                      optional: a case for each of these that the edition has, in place of EACH
//     each-missing: for while          optional: the same for each that it lacks
//     input: #1 #2                     optional
//     // What it tests.
//     main { … }                       with names, numbers and alternatives as in variation.h
//
// A template may use bools, either loop, either comparison and either logical operator, unless a condition says that
// the edition lacks it. Precedence is that of scheme B. The translator does the rest.
#pragma once

#include <string>
#include <vector>

#include "lexer/edition.h"
#include "lexer/token.h"
#include "reference/generator/random.h"

namespace djc::grader {

// A case before the reference has seen it.
struct Draft {
  std::string assignment;  // "lex", "parse", "check" or "run".
  std::string name;        // It begins with "good-" or "bad-".
  std::string source;
  std::string input;
  Edition writtenFor;
};

// A token as a part of a case's name: "while", "plus".
std::string wordFor(const TokenInfo& token);

std::vector<Draft> draftsFromTemplates(const Edition& edition, reference::Random& random);

}  // namespace djc::grader
