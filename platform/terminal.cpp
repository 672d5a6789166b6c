// Line editing and history are libedit's. It is set up only here, so a run without --debug pays nothing for it.
#include "platform/terminal.h"

#include <histedit.h>
#include <unistd.h>

#include <atomic>
#include <clocale>
#include <csignal>
#include <cstdio>

#include "support/text.h"

namespace djc::dism {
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

class PipedTerminal final : public ScriptedTerminal {
 public:
  using ScriptedTerminal::ScriptedTerminal;
  bool wasInterrupted() override { return InterruptCatcher::flag().exchange(false); }

 private:
  InterruptCatcher catcher_;
};

class EditingTerminal final : public Terminal {
 public:
  explicit EditingTerminal(Output& output) : output_(output) {
    constexpr int kHistoryLines = 1000;
    HistEvent event;
    history(history_.get(), &event, H_SETSIZE, kHistoryLines);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_CLIENTDATA, &prompt_);
    el_set(editor_.get(), EL_PROMPT, promptOf);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_set(editor_.get(), EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor_.get(), EL_BIND, "\033[3~", "ed-delete-next-char", nullptr);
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

  Output& out() override { return output_; }
  bool wasInterrupted() override { return InterruptCatcher::flag().exchange(false); }

 private:
  static char* promptOf(EditLine* editor) {
    void* prompt = nullptr;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return static_cast<std::string*>(prompt)->data();
  }

  Output& output_;
  InterruptCatcher catcher_;
  std::string prompt_;
  std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{el_init("djc", stdin, stdout, stderr), el_end};
};

}  // namespace

std::optional<std::string> ScriptedTerminal::readLine(std::string_view prompt) {
  output_.write(prompt);
  std::optional<std::string> line = input_.readLine();
  output_.print("{}\n", printable(line.value_or("")));
  return line;
}

std::unique_ptr<Terminal> openTerminal(StandardStreams& streams) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    return std::make_unique<PipedTerminal>(streams.in(), streams.out());
  }
  // libedit decodes what is typed, such as a file's name, by the locale.
  std::setlocale(LC_CTYPE, "");
  return std::make_unique<EditingTerminal>(streams.out());
}

}  // namespace djc::dism
