// The errors or warnings found in a program, as plain data. driver/report.h prints them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/source.h"

namespace djc {

enum class Stage : std::uint8_t { Lex, Parse, Check };

// "lex", "parse" or "check"
std::string_view nameOf(Stage stage);

enum class Severity : std::uint8_t { Error, Warning, Note, Help };

// Another place that bears on an error, such as an earlier declaration.
struct Note {
  Span span;
  std::string message;
};

// New text for a span. An empty span makes it an insertion, and empty text a removal.
struct Edit {
  Span span;
  std::string text;
};

inline Edit insertAt(std::uint32_t offset, std::string text) { return {{offset, offset}, std::move(text)}; }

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
  std::optional<Edit> fix;  // What the help asks for, where an editor can do it.
  // For a construct of another edition, the options that may allow it: see driver/edition_advice.h.
  std::vector<std::string> options;
  Severity severity = Severity::Error;
};

class Diagnostics {
 public:
  // Past this many, further errors help nobody, and each stage stops looking for them.
  static constexpr std::size_t kLimit = 50;

  // One that is full from the start, for a caller who wants a stage's result and not its errors.
  static Diagnostics muted();

  void add(Diagnostic diagnostic);

  bool empty() const { return all_.empty(); }
  // Warnings are sought only in a program that has no errors, so the two are never mixed.
  bool hasErrors() const { return !empty() && all_.front().severity == Severity::Error; }
  const std::vector<Diagnostic>& all() const { return all_; }
  std::vector<Diagnostic>& all() { return all_; }
  // Whether an error was dropped because of the limit.
  bool overflowed() const { return overflowed_; }

 private:
  std::vector<Diagnostic> all_;
  bool overflowed_ = false;
};

// Source text in backquotes for a message: printable, and cut short if it is long.
std::string quote(std::string_view text);

}  // namespace djc
