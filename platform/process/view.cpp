// The view lists what may be seen, and not what may not: nobody could list all that is private on a machine. Hiding is
// needed only for what lies inside something visible, as a suite in /usr/local/share does.
#include "platform/process/view.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "support/text.h"

namespace djc {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSystemFolders = {"/usr", "/etc", "/opt", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix"};
constexpr std::array kLibraryVariables = {"LD_LIBRARY_PATH", "JAVA_HOME", "CLASSPATH", "PYTHONPATH"};

// Empty if the path leads nowhere.
fs::path realPath(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

bool isWithin(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::vector<fs::path> pathsIn(const char* variable) {
  const char* value = std::getenv(variable);
  std::vector<fs::path> paths;
  for (const fs::path path : splitWords(value != nullptr ? value : "", ":")) {
    // To Java, folder/* means the jars in that folder.
    if (path.is_absolute()) paths.push_back(path.filename() == "*" ? path.parent_path() : path);
  }
  return paths;
}

class ViewMaker {
 public:
  explicit ViewMaker(const ViewRequest& request) {
    for (const std::string& path : request.covered) wishes_[realPath(path)] = false;
    for (const std::string& path : request.secret) secrets_.insert(realPath(path));
    for (const char* folder : kSystemFolders) show(folder);
    for (const fs::path& folder : pathsIn("PATH")) showFolderOfPrograms(folder);
    for (const char* variable : kLibraryVariables) {
      for (const fs::path& path : pathsIn(variable)) show(path);
    }
    for (const std::string& path : request.visible) showProgram(fs::absolute(path));
    for (const fs::path& secret : secrets_) wishes_[secret] = false;
    wishes_.erase("");
    wishes_.erase("/");
  }

  View finish() {
    for (const auto& [path, isWanted] : wishes_) {
      if (view_.isVisible(path) != isWanted) view_.places[path] = isWanted;
    }
    for (const auto& [path, isShown] : view_.places) {
      if (isShown) addWholeTrees(path);
    }
    std::erase_if(view_.links, [&](const auto& link) { return view_.isVisible(link.first) || isSecret(link.first); });
    return std::move(view_);
  }

 private:
  bool isSecret(fs::path path) const {
    while (path.has_relative_path() && !secrets_.contains(path)) path = path.parent_path();
    return path.has_relative_path();
  }

  void show(const fs::path& path) {
    const fs::path real = realPath(path);
    if (real.empty() || isSecret(real)) return;
    wishes_[real] = true;
    addLinksOnTheWayTo(path);
  }

  // The path leads somewhere, so its links make no loop.
  void addLinksOnTheWayTo(const fs::path& path) {
    fs::path reached;
    for (const fs::path& name : path) {
      const fs::path next = reached / name;
      if (fs::is_symlink(next)) {
        view_.links[next] = fs::read_symlink(next);
        addLinksOnTheWayTo(reached / fs::read_symlink(next));
      }
      reached = realPath(next);
    }
  }

  void showFolderOfPrograms(const fs::path& folder) {
    show(folder);
    showInstallation(realPath(folder));
    const auto holdsIt = [&](const char* system) { return isWithin(folder, system); };
    if (std::ranges::any_of(kSystemFolders, holdsIt)) return;
    // A personal bin/ is often a collection of links.
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
      if (entry.is_symlink(unreadable) && entry.is_regular_file(unreadable)) showProgram(entry);
    }
  }

  void showProgram(const fs::path& path) {
    show(path);
    showInstallation(realPath(path).parent_path());
  }

  // A program in X/bin needs the rest of X if X is an installation, such as a JDK, pyenv or a conda environment. But a
  // home folder may have a bin/ and a lib/ as well, and then only those two are shown.
  void showInstallation(const fs::path& programs) {
    if (programs.filename() != "bin" && programs.filename() != "shims") return;
    const fs::path prefix = programs.parent_path();
    if (realPath(prefix / "lib").empty() && realPath(prefix / "libexec").empty()) return;
    const auto isInside = [&](const fs::path& path) { return isWithin(realPath(path), prefix); };
    const bool isPersonal = prefix.filename() == ".local" || isInside(".") ||
                            std::ranges::any_of(pathsIn("HOME"), isInside) || std::ranges::any_of(secrets_, isInside);
    show(isPersonal ? prefix / "lib" : prefix);
  }

  void addWholeTrees(const fs::path& path) {
    const auto next = view_.places.lower_bound(path.string() + "/");
    if (next == view_.places.end() || !isWithin(next->first, path)) return view_.wholeTrees.push_back(path);
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, unreadable)) {
      if (!entry.is_symlink(unreadable) && !view_.places.contains(entry.path())) addWholeTrees(entry);
    }
  }

  std::set<fs::path> secrets_;
  std::map<std::string, bool> wishes_;  // As View::places, but some only repeat what a folder above them says.
  View view_;
};

}  // namespace

bool View::isVisible(const std::string& path) const {
  fs::path place = path;
  while (place.has_relative_path() && !places.contains(place)) place = place.parent_path();
  return place.has_relative_path() && places.at(place);
}

View makeView(const ViewRequest& request) { return ViewMaker(request).finish(); }

}  // namespace djc
