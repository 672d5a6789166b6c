// A command as the user typed it, made to work from another folder.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace djc::grader {

// `text` as one word of a shell command.
std::string shellWord(std::string_view text);

class Command {
 public:
  // Paths in `text` are taken from `home`: `./compiler` and `java -jar dj.jar` mean what they would mean there.
  Command(const std::string& text, const std::string& home);

  // The words that run it with one more argument.
  std::vector<std::string> with(const std::string& argument) const;
  // False only when it is certain that there is no such program.
  bool mayExist() const;
  const std::string& home() const { return home_; }

 private:
  std::string home_;
  std::vector<std::string> words_;  // If it needs no shell.
  std::string script_;              // If it does.
};

}  // namespace djc::grader
