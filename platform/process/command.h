// A command as the user typed it, made to work from another folder.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace djc {

// `text` as one word of a shell command.
std::string shellWord(std::string_view text);

class Command {
 public:
  // Paths in `text` are taken from `home`: `./compiler` and `java -jar dj.jar` mean what they would mean there.
  Command(const std::string& text, const std::string& home);

  // The words that run it with one more argument.
  std::vector<std::string> with(const std::string& argument) const;
  // Why it cannot work, where that shows beforehand: its program is not there, or the script that it names.
  const std::optional<std::string>& obstacle() const { return obstacle_; }
  const std::string& home() const { return home_; }

 private:
  std::string home_;
  std::vector<std::string> words_;  // If it needs no shell.
  std::string script_;              // If it does.
  std::optional<std::string> obstacle_;
};

}  // namespace djc
