// The errors found in a DJ program, as plain data. driver/report.h prints them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.h"

namespace djc {

enum class Stage : std::uint8_t { Lex, Parse, Check };

// "lex", "parse" or "check"
std::string_view nameOf(Stage stage);

// Another place that bears on an error, such as an earlier declaration.
struct Note {
  Span span;
  std::string message;
};

struct Diagnostic {
  Stage stage = Stage::Check;
  Span span;
  std::string message;
  std::string help;  // How to fix it; may be empty.
  std::vector<Note> notes;
  // For Lex and Parse, the character or token at which the course's compilers stop. It is on the line of `span`.
  Span culprit;
  // For Check, the name of the rule that is broken: see typecheck/rules.h.
  std::string_view rule;
};

class Diagnostics {
 public:
  // Past this many, further errors help nobody, and each stage stops looking for them.
  static constexpr std::size_t kLimit = 50;

  void add(Diagnostic diagnostic);

  bool empty() const { return all_.empty(); }
  const std::vector<Diagnostic>& all() const { return all_; }
  // Whether an error was dropped because of the limit.
  bool overflowed() const { return overflowed_; }

 private:
  std::vector<Diagnostic> all_;
  bool overflowed_ = false;
};

// Source text in backquotes for a message: printable, and cut short if it is long.
std::string quote(std::string_view text);

}  // namespace djc
