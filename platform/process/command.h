// A command as the user typed it, made to work from another folder.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "platform/process/child.h"

namespace djc {

// `text` as one word of a shell command.
std::string shellWord(std::string_view text);
// The same for a path, which must not be taken for an option.
std::string fileWord(const std::string& path);

// Whether a program of this name is in one of the absolute folders of PATH.
bool isOnPath(std::string_view name);

class Command {
 public:
  // Paths in `text` are taken from `home`: `./compiler` and `java -jar dj.jar` mean what they would mean there.
  Command(const std::string& text, const std::string& home);

  // How to run it in `folder`, with one more argument. This may put links to its programs in that folder.
  Invocation in(const std::string& folder, const std::string& argument) const;
  // Why it cannot work, where that shows beforehand: its program is not there, or the script that it names.
  const std::optional<std::string>& obstacle() const { return obstacle_; }
  // The word that the obstacle is about.
  const std::string& culprit() const { return culprit_; }
  // The words that mean only themselves to a shell, as they were typed but without quotes.
  const std::vector<std::string>& literals() const { return literals_; }

 private:
  std::string adapt(std::string_view literal, bool isFirst);

  std::string home_;
  std::vector<std::string> literals_;
  std::set<std::string> links_;     // The names in `home_` that must also be found in the folder where it runs.
  std::vector<std::string> words_;  // If it needs no shell.
  std::string script_;              // If it does.
  std::optional<std::string> obstacle_;
  std::string culprit_;
};

}  // namespace djc
