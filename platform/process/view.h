// The part of the file system that a confined process may read: the system, the tools that we ourselves would find,
// and nothing that is private.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace djc {

// Every path here is absolute and leads through no link.
struct View {
  // Whether each place is visible, with all below it but for other places. A folder sorts before what it holds.
  std::map<std::string, bool> places;
  // The links that lead to those places, such as /bin to usr/bin.
  std::map<std::string, std::string> links;
  // The same view as a list with no exceptions: the largest visible trees that hold nothing hidden.
  std::vector<std::string> wholeTrees;

  bool isVisible(const std::string& path) const;
};

struct ViewRequest {
  std::vector<std::string> visible;  // Beside the system and the tools.
  std::vector<std::string> secret;   // Hidden with all that they hold, whatever else is asked.
  std::vector<std::string> covered;  // Hidden, but for what is asked for at or below them.
};

// Paths that lead nowhere are passed over.
View makeView(const ViewRequest& request);

}  // namespace djc
