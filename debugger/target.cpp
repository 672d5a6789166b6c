// Look-ups between addresses, lines and methods. Any address may be asked about, even one outside the program.
#include "debugger/target.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "debugger/memory/members.h"
#include "support/diagnostics.h"
#include "support/numbers.h"

namespace djc::debugger {

Target::Target(const dism::Listing& listing, const Subject& subject)
    : listing_(listing),
      subject_(subject),
      layout_(subject.compiled.debug.followsCourse ? courseLayout(subject) : ownLayout(subject)) {}

Target::Target(const dism::Listing& listing, const Source& source, const SymbolTables& symbols, Learner learner)
    : listing_(listing),
      learner_(std::move(learner)),
      subject_(Subject{source, symbols, learnt_}),
      layout_(courseLayout(*subject_)) {}

void Target::learn(std::span<const Word> input) {
  if (!isForeign() || (learntInput_ && std::ranges::equal(*learntInput_, input))) return;
  reference::CodeMap map = learner_(fmt::format("{}", fmt::join(input, "\n")));
  learnt_.debug = std::move(map.debug);
  rightUntil_ = map.rightUntil;
  learntInput_.emplace(input.begin(), input.end());
}

bool Target::hasRole(Word address, Role role) const {
  return hasSource() && address < listing_.size() && subject_->infoAt(address).role == role;
}

std::optional<MethodId> Target::methodAt(Word address) const {
  const MethodCode* code = hasSource() ? subject_->methodAt(address) : nullptr;
  return code != nullptr ? std::optional(code->method) : std::nullopt;
}

bool Target::isInBody(Word address) const {
  return methodAt(address) && address >= subject_->methodAt(address)->bodyStart;
}

// Our code that has no origin of its own, such as a prologue, stands at its method's name. In foreign code it may
// as well be a branch that the run never took.
Span Target::spanOf(Word address) const {
  if (!hasSource() || address >= listing_.size()) return {};
  const Span span = subject_->infoAt(address).origin.span;
  const std::optional<MethodId> method = span.empty() && !isForeign() ? methodAt(address) : std::nullopt;
  return method ? symbols().methods[*method].span : span;
}

std::uint32_t Target::lineOf(Word address) const {
  const Span span = spanOf(address);
  return span.empty() ? 0 : subject_->source.lineOf(span.begin);
}

std::optional<MethodId> Target::findMethod(std::string_view name) const {
  if (!hasSource()) return std::nullopt;
  if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
    const std::optional<ClassId> owner = findClass(symbols(), name.substr(0, dot));
    return owner ? debugger::findMethod(symbols(), *owner, name.substr(dot + 1)) : std::nullopt;
  }
  std::optional<MethodId> found;
  for (const MethodId id : symbols().methods.ids()) {
    if (symbols().methods[id].name != name) continue;
    if (found) {
      throw Refusal(
          fmt::format("{} could mean {} or {}.", quote(name), symbols().fullNameOf(*found), symbols().fullNameOf(id)));
    }
    found = id;
  }
  return found;
}

// As in gdb, a line may follow a file's name, which then says which of the two texts is meant.
std::optional<std::uint32_t> Target::lineNumberIn(std::string_view location, bool isOfSource) const {
  const std::size_t colon = location.rfind(':');
  const bool meansSource =
      colon == std::string_view::npos ? followsSource() : hasSource() && !location.substr(0, colon).ends_with(".dism");
  return meansSource == isOfSource ? toNumber<std::uint32_t>(location.substr(colon + 1)) : std::nullopt;
}

// The first statement on the first line from `line` on that has any. In foreign code a line that has none may only
// be one that the run has not reached, so no other line will do.
std::optional<Word> Target::addressOfSourceLine(std::uint32_t line) const {
  std::optional<Word> best;
  for (Word address = 0; address < listing_.size(); ++address) {
    if (!hasRole(address, Role::Statement) || lineOf(address) < line || (isForeign() && lineOf(address) > line))
      continue;
    if (!best || spanOf(address).begin < spanOf(*best).begin) best = address;
  }
  if (best || (isForeign() && line > 0 && line <= subject_->source.lineCount())) return best;
  throw Refusal(fmt::format("There is no code on or after line {}.", line));
}

std::optional<Word> Target::addressOfMethod(MethodId method) const {
  const std::vector<MethodCode>& methods = subject_->compiled.debug.methods;
  const auto code = std::ranges::find(methods, method, &MethodCode::method);
  if (code == methods.end()) {
    if (isForeign()) return std::nullopt;
    throw Refusal(fmt::format("{} is never called, so it has no code.", symbols().fullNameOf(method)));
  }
  Word address = code->bodyStart;
  while (address < code->end && !hasRole(address, Role::Statement)) ++address;
  return address < code->end ? address : code->bodyStart;
}

std::optional<Word> Target::locate(std::string_view location) const {
  if (const std::optional<std::uint32_t> line = lineNumberIn(location, true)) return addressOfSourceLine(*line);
  if (const std::optional<std::uint32_t> line = lineNumberIn(location, false)) {
    if (const std::optional<Word> address = listing_.addressOfLine(*line)) return address;
    throw Refusal(fmt::format("There is no instruction on or after line {}.", *line));
  }
  const bool isLabel = location.starts_with('#');
  if (isLabel || !followsSource()) {
    location.remove_prefix(isLabel ? 1 : 0);
    if (const std::optional<Word> address = listing_.addressOfLabel(location)) return address;
    if (isLabel || !hasSource()) throw Refusal(fmt::format("There is no label {}.", quote(location)));
  }
  if (const std::optional<MethodId> method = findMethod(location)) return addressOfMethod(*method);
  throw Refusal(fmt::format("There is no {} {}.", isForeign() ? "label or method" : "method", quote(location)));
}

std::optional<std::uint32_t> Target::sourceLineNamedBy(std::string_view location) const {
  if (const std::optional<std::uint32_t> line = lineNumberIn(location, true)) return line;
  const bool isLabel = !followsSource() && listing_.addressOfLabel(location);
  const std::optional<MethodId> method = isLabel ? std::nullopt : findMethod(location);
  return method ? std::optional(subject_->source.lineOf(symbols().methods[*method].span.begin)) : std::nullopt;
}

std::string Target::placeOf(Word address) const {
  if (address >= listing_.size()) return "an address outside the program !!";
  std::string inDism = fmt::format("address {}, line {}", listing_.nameOf(address), listing_.lineOf(address));
  if (lineOf(address) == 0) return inDism;
  return subject_->placeOf(spanOf(address)) + (isForeign() ? " (" + inDism + ")" : "");
}

std::string Target::describeCode(Word address) const {
  const std::optional<MethodId> method = methodAt(address);
  return placeOf(address) + (method ? ", in " + symbols().fullNameOf(*method) : "");
}

Target::Learner learnerFor(const CheckedProgram& checked, const Edition& edition, const dism::Program& program,
                           reference::StackProvider onFreshStack, std::uint64_t firstStep, std::uint64_t maxSteps) {
  // The user waits while a run is followed, and it may never end. Most of its code has been seen long before this.
  constexpr std::uint64_t kStepsFollowed = 20'000'000;
  const std::uint64_t steps = std::min(maxSteps, std::max(firstStep, kStepsFollowed));
  return [&checked, &edition, &program, onFreshStack, steps](std::string_view input) {
    return reference::mapCode(checked, edition, program, input, onFreshStack, steps);
  };
}

}  // namespace djc::debugger
