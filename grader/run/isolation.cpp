// Most private things need no mention, since a confined process sees only the system and its tools. They are named all
// the same, in case they lie inside one of those.
#include "grader/run/isolation.h"

#include <fmt/format.h>

#include <filesystem>

#include "platform/messages.h"
#include "platform/process/command.h"
#include "platform/process/confinement.h"
#include "support/text.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

// A file or folder that the staff name in a command is meant for the submissions, unless it is a place that anyone
// uses.
bool isWorthShowing(const fs::path& word) {
  if (!word.is_absolute() || !word.has_relative_path()) return false;
  const fs::path top = *word.relative_path().begin();
  std::error_code absent;
  const fs::file_status status = fs::status(word, absent);
  const bool isShared = (status.permissions() & fs::perms::sticky_bit) != fs::perms::none;  // As /tmp is.
  return fs::exists(status) && !isShared && top != "dev" && top != "proc";
}

// Cases and students are listed one by one, as any of them may be a link to somewhere else.
ViewRequest requestFor(const Grading& grading, const std::vector<Question>& questions, const std::string& workspace) {
  ViewRequest request{.visible = grading.readable, .secret = grading.privatePaths};
  request.secret.insert(request.secret.end(), {workspace, grading.submissions});
  for (const fs::directory_entry& student : fs::directory_iterator(grading.submissions)) {
    request.secret.push_back(student.path());
  }
  for (const Question& question : questions) {
    request.covered.push_back(fs::absolute(question.asked.path).parent_path());
    for (const char* extension : {".dj", ".in", ".out"}) request.secret.push_back(question.asked.path + extension);
  }
  // If the class is below the current folder, that is the staff's own, and may hold a solution or last week's marks.
  if (!fs::proximate(grading.submissions).string().starts_with("..")) request.covered.emplace_back(".");

  for (const std::string& text : {grading.build, grading.compiler}) {
    const Command command(text, workspace);
    for (const std::string& word : command.literals()) {
      if (isWorthShowing(word)) request.visible.push_back(word);
    }
  }
  return request;
}

// Root's children run as another user, to whom the staff's files may be closed. Then every build would fail.
void checkReadable(const std::vector<std::string>& paths, const Confinement& confinement, const std::string& workspace,
                   const Stop& stop) {
  for (const std::string& path : paths) {
    const std::string real = fs::canonical(path);
    if (!confinement.view.isVisible(real) || shellSucceeds("test -r " + shellWord(real), confinement, workspace, stop))
      continue;
    throw UsageError(fmt::format("the submissions run as another user, who cannot read {}", printable(path)));
  }
}

}  // namespace

Confinement confinementFor(const Grading& grading, const std::vector<Question>& questions, const std::string& workspace,
                           const Stop& stop) {
  const ViewRequest request = requestFor(grading, questions, workspace);
  const View view = makeView(request);
  const ConfinementFound found = findConfinement(view, grading.limits.confinement.user, workspace, stop);
  if (found.confinement.method != Confinement::Method::None) {
    checkReadable(request.visible, found.confinement, workspace, stop);
    return found.confinement;
  }
  if (found.confinement.user) {
    addNote("dj-grade", fmt::format("only --user holds the submissions back, as they cannot be confined here ({})",
                                    found.obstacles));
    return found.confinement;
  }
  throw UsageError(
      fmt::format("the submissions cannot be confined on this machine ({}). Run dj-grade as root with --user NAME; or, "
                  "if you trust "
                  "this code with all your files, give --trust-submissions",
                  found.obstacles));
}

}  // namespace djc::grader
