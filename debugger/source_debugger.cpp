// A source-level move is a move of the machine with a goal: the next instruction that begins a statement, at a depth
// of calls that suits the command.
#include "debugger/source_debugger.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/diagnostics.h"
#include "support/excerpt.h"
#include "support/numbers.h"

namespace djc {
namespace {

using dism::CommandError;
using dism::Word;

class SourceDebugger final : public ObjectDebugger {
 public:
  SourceDebugger(const Subject& subject, const dism::Listing& listing, dism::Terminal& terminal,
                 const dism::RunOptions& options)
      : ObjectDebugger(listing, terminal, options, subject.links(), subject.symbols, ownLayout(subject)),
        subject_(subject) {
    using enum Command::Repeat;
    const auto moving = [this](dism::Stop (SourceDebugger::*once)(bool), bool entersCalls) {
      return [this, once, entersCalls](std::string_view count) {
        move(count, [&] { return (this->*once)(entersCalls); });
      };
    };
    add({"start", "", "[< FILE]", "Start afresh, and stop before the first line of `main`", Never,
         [this](std::string_view arguments) {
           restart(arguments);
           move("", [this] { return nextLine(true); });
         }});
    add({"step", "s", "[COUNT]", "Run to the next line, entering calls", Again,
         moving(&SourceDebugger::nextLine, true)});
    add({"next", "n", "[COUNT]", "Run to the next line, passing over calls", Again,
         moving(&SourceDebugger::nextLine, false)});
    add({"reverse-step", "rs", "[COUNT]", "Go back a statement, entering calls", Again,
         moving(&SourceDebugger::lastStatement, true)});
    add({"reverse-next", "rn", "[COUNT]", "Go back a statement, passing over calls", Again,
         moving(&SourceDebugger::lastStatement, false)});
    add({"finish", "fin", "", "Run until the chosen call returns, and show its result", Again,
         [this](auto) { finish(); }});
    add({"break", "b", "[LINE | Class.method]", "Stop there, or here; #Label and *ADDRESS name DISM", Never,
         [this](std::string_view location) { addBreakpoint(location); }});
    add({"list", "l", "[LOCATION]", "Show the source there, or lines FIRST,LAST", WithoutArguments,
         [this](std::string_view arguments) { listSource(arguments); }});
  }

 private:
  bool hasRole(Word address, Role role) const {
    return address < listing().size() && subject_.infoAt(address).role == role;
  }

  // Code with no origin of its own, such as a prologue, stands at its method's name.
  Span spanOf(Word address) const {
    if (address >= listing().size()) return {};
    const Span span = subject_.infoAt(address).origin.span;
    const MethodCode* code = span.empty() ? subject_.methodAt(address) : nullptr;
    return code != nullptr ? subject_.symbols.methods[code->method].span : span;
  }

  // 0 if it has none.
  std::uint32_t lineOf(Word address) const {
    const Span span = spanOf(address);
    return span.empty() ? 0 : subject_.source.lineOf(span.begin);
  }

  std::size_t depth() const { return timeline().calls().size(); }

  // A statement that is reached again counts as a new line, so that a loop on one line goes a turn at a time.
  dism::Stop nextLine(bool entersCalls) {
    const std::size_t startDepth = depth();
    const std::uint32_t startLine = lineOf(machine().pc);
    std::set<Word> passed = {machine().pc};
    std::size_t shallowest = startDepth;
    const auto isNewLine = [&] {
      shallowest = std::min(shallowest, depth());
      const Word pc = machine().pc;
      if (!hasRole(pc, Role::Statement) || (!entersCalls && depth() > shallowest)) return false;
      return depth() != startDepth || shallowest < startDepth || lineOf(pc) != startLine || !passed.insert(pc).second;
    };
    return execution().goForward({isNewLine, entersCalls ? SIZE_MAX : startDepth});
  }

  dism::Stop lastStatement(bool entersCalls) {
    const std::size_t deepest = entersCalls ? SIZE_MAX : depth();
    return execution().goBack({[&] { return hasRole(machine().pc, Role::Statement) && depth() <= deepest; }, deepest});
  }

  void finish() {
    const MemoryView memory = view();
    const Frame& frame = selectedFrame(memory);
    const MethodInfo& method = subject_.symbols.methods[*frame.method];
    if (!method.owner) throw CommandError("`main` has no caller to return to. Use `continue`.");
    move("", [&] {
      const dism::Stop stop = execution().goForward({[&] { return depth() < frame.depth; }, frame.depth - 1});
      if (depth() < frame.depth) {
        out().print("{} returns {}\n", subject_.symbols.fullNameOf(*frame.method),
                    view().format(machine().registers[subject_.methodAt(*frame.pc)->resultRegister], method.result));
      }
      return stop;
    });
  }

  // The checks share their halts, so the debugger goes back to the one that failed, where the frames make sense.
  void explainHalt(Word code) override {
    constexpr std::uint64_t kLongestHalt = 8;
    const std::uint64_t end = timeline().now();
    for (std::uint64_t back = 1; code != 0 && back <= std::min(end, kLongestHalt); ++back) {
      timeline().seek(end - back);
      // A dispatch table may itself send a null receiver to the halt.
      if (!hasRole(machine().pc, Role::Check) && !hasRole(machine().pc, Role::Call)) continue;
      out().write(renderMessage(subject_.source, spanOf(machine().pc), Severity::Error, meaningOfHalt(code), false));
      isShown_ = true;
      return;
    }
    timeline().seek(end);
    isShown_ = code == 0;
  }

  // The first statement on the first line from `line` on that has any.
  Word addressOfLine(std::uint32_t line) const {
    std::optional<Word> best;
    for (Word address = 0; address < listing().size(); ++address) {
      if (!hasRole(address, Role::Statement) || lineOf(address) < line) continue;
      if (!best || spanOf(address).begin < spanOf(*best).begin) best = address;
    }
    if (!best) throw CommandError(fmt::format("There is no code on or after line {}.", line));
    return *best;
  }

  // `Class.method` may be inherited. Any other name is left as it is.
  std::string declaredNameOf(std::string_view name) const {
    const SymbolTables& symbols = subject_.symbols;
    const std::size_t dot = name.find('.');
    for (const ClassId named : symbols.classes.ids()) {
      if (dot == std::string_view::npos || symbols.classes[named].name != name.substr(0, dot)) continue;
      for (std::optional<ClassId> owner = named; owner; owner = symbols.classes[*owner].superclass) {
        for (const MethodId id : symbols.classes[*owner].methods) {
          if (symbols.methods[id].name == name.substr(dot + 1)) return symbols.fullNameOf(id);
        }
      }
    }
    return std::string(name);
  }

  Word addressOfMethod(std::string_view typed) const {
    const std::string name = declaredNameOf(typed);
    const MethodCode* found = nullptr;
    for (const MethodCode& code : subject_.compiled.debug.methods) {
      const std::string fullName = subject_.symbols.fullNameOf(code.method);
      if (fullName != name && subject_.symbols.methods[code.method].name != name) continue;
      if (found != nullptr) {
        throw CommandError(
            fmt::format("{} could mean {} or {}.", quote(name), subject_.symbols.fullNameOf(found->method), fullName));
      }
      found = &code;
    }
    if (found == nullptr) throw CommandError(fmt::format("There is no method {}.", quote(name)));
    Word address = found->bodyStart;
    while (address < found->end && !hasRole(address, Role::Statement)) ++address;
    return address < found->end ? address : found->bodyStart;
  }

  Word locate(std::string_view location) const override {
    if (location.starts_with('*') || location.starts_with('#')) return Debugger::locate(location);
    // As in gdb, a line may follow the file's name.
    if (const auto line = toNumber<dism::Word>(location.substr(location.rfind(':') + 1))) return addressOfLine(*line);
    return addressOfMethod(location);
  }

  std::string placeOf(Word pc) const override {
    return lineOf(pc) == 0 ? Debugger::describeCode(pc) : subject_.placeOf(spanOf(pc));
  }

  std::string describeCode(Word address) const override {
    const MethodCode* code = subject_.methodAt(address);
    return placeOf(address) + (code != nullptr ? ", in " + subject_.symbols.fullNameOf(code->method) : "");
  }

  void showCodeAt(Word pc) override {
    if (lineOf(pc) != 0) out().print("{:>5} | {}\n", lineOf(pc), dism::displayLine(subject_.source, lineOf(pc)));
  }

  // The call is named when it is not the one that was last shown.
  void showPosition() override {
    selectInnermost();
    const Word pc = machine().pc;
    const bool isSameCall =
        subject_.methodAt(pc) == shownMethod_ && std::ranges::equal(timeline().calls(), shownCalls_);
    shownMethod_ = subject_.methodAt(pc);
    shownCalls_.assign(timeline().calls().begin(), timeline().calls().end());
    if (std::exchange(isShown_, false)) return;
    if (!isSameCall && shownMethod_ != nullptr) {
      const MemoryView memory = view();
      out().print("{}\n", describe(memory, selectedFrame(memory)));
    }
    showCodeAt(pc);
    if (lineOf(pc) == 0 || movedByInstruction()) showInstruction(pc);
  }

  void listSource(std::string_view arguments) {
    const MemoryView memory = view();
    const std::uint32_t current = lineOf(memory.frames().empty() ? locate("main") : *selectedFrame(memory).pc);
    listLines(
        subject_.source, arguments, current, [this](std::string_view location) { return lineOf(locate(location)); },
        [](std::uint32_t /*line*/) { return "|"; });
  }

  Subject subject_;
  const MethodCode* shownMethod_ = nullptr;
  std::vector<Word> shownCalls_;
  bool isShown_ = false;  // The report of a halt has said all there is to say about the position.
};

}  // namespace

void debugSource(const Subject& subject, dism::Terminal& terminal, const dism::RunOptions& options) {
  const Source text("the DISM", toDismText(subject.compiled, subject.source));
  const dism::LoadResult loaded = dism::load(text);
  const dism::Listing listing(text, loaded);
  SourceDebugger(subject, listing, terminal, options).interact();
}

}  // namespace djc
