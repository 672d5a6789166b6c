// Line editing and history are libedit's. It is set up only here, so a run without --debug pays nothing for it.
#include "platform/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <utility>

#include "support/text.h"

#if __has_include(<histedit.h>) && !defined(DJC_NO_LIBEDIT)
#include <histedit.h>
#define DJC_EDITS_LINES
#endif

namespace djc {
namespace {

class InterruptCatcher {
 public:
  InterruptCatcher() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { flag() = true; };
    sigaction(SIGINT, &action, &previous_);
  }
  InterruptCatcher(const InterruptCatcher&) = delete;
  InterruptCatcher& operator=(const InterruptCatcher&) = delete;
  ~InterruptCatcher() { sigaction(SIGINT, &previous_, nullptr); }

  // A signal handler has no other way to find anything.
  static std::atomic<bool>& flag() {
    static std::atomic<bool> interrupted = false;
    return interrupted;
  }

 private:
  struct sigaction previous_ {};
};

// If the lines come from a script, it echoes each after its prompt, so that the output reads as a session does.
class PlainTerminal final : public Terminal {
 public:
  PlainTerminal(dism::StandardStreams& streams, bool echoes) : streams_(streams), echoes_(echoes) {}

  std::optional<std::string> readLine(std::string_view prompt) override {
    streams_.out().write(prompt);
    std::optional<std::string> line = streams_.in().readLine();
    if (echoes_ || !line) streams_.out().print("{}\n", printable(line.value_or("")));
    return line;
  }

  bool wasInterrupted() override { return InterruptCatcher::flag().exchange(false); }

 private:
  dism::StandardStreams& streams_;
  bool echoes_;
  InterruptCatcher catcher_;
};

#ifdef DJC_EDITS_LINES

class EditingTerminal final : public Terminal {
 public:
  EditingTerminal(dism::Output& output, Completer complete) : output_(output), complete_(std::move(complete)) {
    constexpr int kHistoryLines = 1000;
    HistEvent event;
    history(history_.get(), &event, H_SETSIZE, kHistoryLines);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_set(editor_.get(), EL_PROMPT, promptOf);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_set(editor_.get(), EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor_.get(), EL_BIND, "\033[3~", "ed-delete-next-char", nullptr);
    el_set(editor_.get(), EL_ADDFN, "complete", "Complete a name", onTab);
    el_set(editor_.get(), EL_BIND, "^I", "complete", nullptr);
  }

  std::optional<std::string> readLine(std::string_view prompt) override {
    prompt_ = prompt;
    int count = 0;
    const char* text = el_gets(editor_.get(), &count);
    if (text == nullptr) {
      output_.write("\n");
      return std::nullopt;
    }
    std::string line(text);
    if (line.ends_with('\n')) line.pop_back();
    HistEvent event;
    if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
    return line;
  }

  bool wasInterrupted() override { return InterruptCatcher::flag().exchange(false); }

 private:
  static EditingTerminal& ownerOf(EditLine* editor) {
    void* owner = nullptr;
    el_get(editor, EL_CLIENTDATA, &owner);
    return *static_cast<EditingTerminal*>(owner);
  }

  static char* promptOf(EditLine* editor) { return ownerOf(editor).prompt_.data(); }

  // It types as much as all the words have in common. If that is nothing, it lists them.
  static unsigned char onTab(EditLine* editor, int /*key*/) {
    const LineInfo& line = *el_line(editor);
    const Completions found = ownerOf(editor).complete_(std::string(line.buffer, line.cursor));
    if (found.words.empty()) return CC_REFRESH_BEEP;
    std::string common = found.words.front();
    for (const std::string& word : found.words) common.erase(std::ranges::mismatch(common, word).in1, common.end());
    if (common.size() > found.typed) {
      el_insertstr(editor, common.c_str() + found.typed);
      return CC_REFRESH;
    }
    if (found.words.size() > 1) ownerOf(editor).list(found.words);
    return found.words.size() > 1 ? CC_REDISPLAY : CC_NORM;
  }

  void list(const std::vector<std::string>& words) {
    constexpr std::size_t kMostListed = 60;
    std::string text = "\n";
    for (std::size_t index = 0; index < std::min(words.size(), kMostListed); ++index) text += words[index] + "  ";
    if (words.size() > kMostListed) text += fmt::format("and {} more", words.size() - kMostListed);
    output_.write(text + "\n");
  }

  dism::Output& output_;
  Completer complete_;
  InterruptCatcher catcher_;
  std::string prompt_;
  std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{el_init("djc", stdin, stdout, stderr), el_end};
};

#endif

}  // namespace

std::unique_ptr<Terminal> openTerminal(dism::StandardStreams& streams, [[maybe_unused]] const Completer& complete) {
  const bool isInteractive = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
#ifdef DJC_EDITS_LINES
  if (isInteractive) {
    // libedit decodes what is typed, such as a file's name, by the locale.
    std::setlocale(LC_CTYPE, "");
    return std::make_unique<EditingTerminal>(streams.out(), complete);
  }
#endif
  return std::make_unique<PlainTerminal>(streams, !isInteractive);
}

}  // namespace djc
