// Gathers every name that could stand at the place, and keeps those that begin as the word does.
#include "debugger/command_line/completion.h"

#include <algorithm>
#include <set>

#include "debugger/memory/members.h"
#include "runtime/loader/scanner.h"

namespace djc::debugger {
namespace {

class Candidates {
 public:
  explicit Candidates(std::string_view word) : word_(word) {}

  void offer(std::string_view name) {
    if (name.starts_with(word_)) names_.emplace(name);
  }

  void offerLabels(const dism::Listing& listing, const std::string& prefix) {
    for (const dism::Label& label : listing.program().labels) offer(prefix + label.name);
  }

  void offerFields(const SymbolTables& symbols, ClassId classId, const std::string& prefix) {
    for (const FieldInfo& field : symbols.fields) {
      if (symbols.isSubclass(classId, field.owner)) offer(prefix + field.name);
    }
  }

  std::vector<std::string> sorted() const { return {names_.begin(), names_.end()}; }

 private:
  std::string_view word_;
  std::set<std::string> names_;
};

void offerVariables(Candidates& candidates, const Context& context, const MemoryView& memory) {
  if (context.frame >= memory.frames().size()) return;
  for (const Slot& slot : memory.frames()[context.frame].slots) {
    if (slot.type) candidates.offer(slot.name);
    if (slot.name == "this") candidates.offerFields(memory.symbols(), slot.type->classId, "");
  }
}

}  // namespace

std::string_view lastWordOf(std::string_view line) {
  const auto belongs = [](char byte) {
    return dism::isLetterOrDigit(byte) || std::string_view("_.#@").find(byte) != std::string_view::npos;
  };
  // Only a command's name has hyphens.
  if (std::ranges::all_of(trimmed(line), [](char byte) { return dism::isLetter(byte) || byte == '-'; }) &&
      !line.ends_with(' ')) {
    return trimmed(line);
  }
  std::size_t begin = line.size();
  while (begin > 0 && belongs(line[begin - 1])) --begin;
  return line.substr(begin);
}

std::vector<std::string> completeCommand(std::span<const Command> commands, bool followsInfo, std::string_view word) {
  Candidates candidates(word);
  for (const Command& command : commands) {
    const std::size_t space = command.name.find(' ');
    if (!followsInfo) candidates.offer(command.name.substr(0, space));
    if (followsInfo && space != std::string_view::npos) candidates.offer(command.name.substr(space + 1));
  }
  return candidates.sorted();
}

std::vector<std::string> completeLocation(const Target& target, std::string_view word) {
  Candidates candidates(word);
  if (word.starts_with('#')) candidates.offerLabels(target.listing(), "#");
  if (!target.followsSource()) candidates.offerLabels(target.listing(), "");
  if (!target.hasSource()) return candidates.sorted();
  for (const MethodId method : target.symbols().methods.ids()) {
    candidates.offer(target.symbols().fullNameOf(method));
    if (!word.empty()) candidates.offer(target.symbols().methods[method].name);
  }
  return candidates.sorted();
}

std::vector<std::string> completeValue(const Context& context, std::string_view word) {
  Candidates candidates(word);
  if (word.starts_with('#')) candidates.offerLabels(context.listing(), "#");
  if (!context.target().hasSource()) return candidates.sorted();
  const MemoryView memory = context.session.memory();
  offerVariables(candidates, context, memory);
  for (const Slot& slot : memory.statics()) candidates.offer(slot.name);

  const std::size_t dot = word.rfind('.');
  if (dot == std::string_view::npos || findClass(memory.symbols(), word.substr(0, dot))) return candidates.sorted();
  const Value holder = context.session.evaluate(word.substr(0, dot), context.frame);
  if (holder.type && holder.type->kind == Type::Kind::Class) {
    const ClassId classId = classAt(memory.heap(), holder.word).value_or(holder.type->classId);
    candidates.offerFields(memory.symbols(), classId, std::string(word.substr(0, dot + 1)));
  }
  return candidates.sorted();
}

}  // namespace djc::debugger
