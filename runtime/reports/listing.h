// A loaded program beside its text, for showing instructions to people.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/engines/machine.h"
#include "runtime/loader.h"

namespace djc::dism {

class Listing {
 public:
  // It refers to both.
  Listing(const Source& source, const LoadResult& loaded) : source_(source), loaded_(loaded) {}

  const Source& source() const { return source_; }
  const Program& program() const { return loaded_.program; }
  Word size() const { return static_cast<Word>(loaded_.program.code.size()); }

  Span spanOf(Word address) const { return loaded_.spans[address]; }
  std::uint32_t lineOf(Word address) const { return source_.lineOf(spanOf(address).begin); }
  // The first instruction on or after a line.
  std::optional<Word> addressOfLine(std::uint32_t line) const;
  // The name is without its '#'.
  std::optional<Word> addressOfLabel(std::string_view name) const;

  // "12", or "12 <#Loop+3>" if a label comes before it.
  std::string nameOf(Word address) const;
  // The instruction's line with its comment, or the instruction alone if the line is not all its own.
  std::string textOf(Word address) const;

 private:
  const Source& source_;
  const LoadResult& loaded_;
};

// The last label at or before `address`, or null.
const Label* labelBefore(const Program& program, Word address);

// A line of any source, made printable and cut to a length that suits a terminal.
std::string displayLine(const Source& source, std::uint32_t line);

}  // namespace djc::dism
