// Recursive descent that evaluates as it parses. Sums wrap at 32 bits, as the machine's addresses do.
#include "debugger/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "support/diagnostics.h"
#include "support/numbers.h"

namespace djc::dism {
namespace {

class Evaluator {
 public:
  Evaluator(std::string_view text, const Listing& listing, const Machine& machine, const PathResolver& resolve)
      : rest_(text), listing_(listing), machine_(machine), resolve_(resolve) {}

  Value whole() {
    Value value = sum();
    if (!trimmed(rest_).empty()) throw CommandError(fmt::format("Did not expect {}.", quote(trimmed(rest_))));
    return value;
  }

 private:
  bool accept(std::string_view token) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  Value closedBy(std::string_view bracket) {
    Value value = sum();
    if (!accept(bracket)) throw CommandError(fmt::format("Expected `{}`.", bracket));
    return value;
  }

  std::string_view name() {
    const auto belongs = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_' || byte == '.'; };
    const std::string_view text = rest_.substr(0, std::ranges::find_if_not(rest_, belongs) - rest_.begin());
    if (text.empty()) throw CommandError("Expected a number, a name, a register or M[ADDRESS].");
    rest_.remove_prefix(text.size());
    return text;
  }

  Value sum() {
    Value value = term();
    while (true) {
      if (accept("+")) {
        value = {value.word + term().word};
      } else if (accept("-")) {
        value = {value.word - term().word};
      } else {
        return value;
      }
    }
  }

  Value term() {
    if (accept("-")) return {0 - term().word};
    if (accept("*")) return valueAt(term().word, machine_);
    if (accept("(")) return closedBy(")");
    if (accept("M[")) return valueAt(closedBy("]").word, machine_);
    if (accept("R[")) return registerValue(closedBy("]").word);
    if (accept("#")) return labelValue(name());
    const bool isMachineName = accept("$");
    const std::string_view text = name();
    if (const std::optional<Word> number = toNumber<Word>(text)) return {*number};
    if (std::optional<Value> value = isMachineName ? std::nullopt : resolve_(text)) return std::move(*value);
    if (text == "pc") {
      return {machine_.pc, Place{Place::Kind::Pc}, [&listing = listing_](Word pc) { return listing.nameOf(pc); }};
    }
    const std::optional<Word> index = toNumber<Word>(text.substr(1));
    if (index && (text[0] == 'r' || text[0] == 'R')) return registerValue(*index);
    if (std::isdigit(static_cast<unsigned char>(text[0])) != 0) {
      throw CommandError(fmt::format("{} is not a number from 0 to 4294967295.", quote(text)));
    }
    throw CommandError(fmt::format("There is no {} here.", quote(text.substr(0, text.find('.')))));
  }

  Value registerValue(Word index) const {
    if (index >= kRegisterCount) throw CommandError("The registers are r0 to r7.");
    return {machine_.registers[index], Place{Place::Kind::Register, index}};
  }

  Value labelValue(std::string_view label) const {
    const std::optional<Word> address = listing_.addressOfLabel(label);
    if (!address) throw CommandError(fmt::format("There is no label {}.", quote(label)));
    return {*address};
  }

  std::string_view rest_;
  const Listing& listing_;
  const Machine& machine_;
  const PathResolver& resolve_;
};

}  // namespace

Value evaluate(std::string_view text, const Listing& listing, const Machine& machine, const PathResolver& resolve) {
  // This bounds the depth of the recursion.
  constexpr std::size_t kLongest = 500;
  if (text.size() > kLongest) {
    throw CommandError(fmt::format("An expression may have at most {} characters.", kLongest));
  }
  return Evaluator(text, listing, machine, resolve).whole();
}

Value valueAt(Word address, const Machine& machine) {
  if (address >= kMemorySize) {
    throw CommandError(fmt::format("Address {} is outside memory, which is 0 to {}.", address, kMemorySize - 1));
  }
  return {machine.memory[address], Place{Place::Kind::Memory, address}};
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace djc::dism
