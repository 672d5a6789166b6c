// Most private things need no mention, since a confined process sees only the system and its tools. They are named all
// the same, in case they lie inside one of those.
#include "grader/run/isolation.h"

#include <fmt/format.h>

#include <filesystem>

#include "platform/process/command.h"
#include "platform/process/confinement.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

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
      if (word.starts_with('/')) request.visible.push_back(word);
    }
  }
  return request;
}

}  // namespace

Confinement confinementFor(const Grading& grading, const std::vector<Question>& questions, const std::string& workspace,
                           const Stop& stop) {
  const View view = makeView(requestFor(grading, questions, workspace));
  const ConfinementFound found = findConfinement(view, grading.limits.confinement.user, workspace, stop);
  if (found.confinement.isAny()) return found.confinement;
  throw UsageError(
      fmt::format("the submissions cannot be confined on this machine ({}). Run dj-grade as root with --user NAME; or, "
                  "if you trust "
                  "this code with all your files, give --trust-submissions",
                  found.obstacles));
}

}  // namespace djc::grader
