// Two things about a submission cannot be told by looking, and are settled by trying.
//
// One is whether a lone subfolder wraps the work or is part of it. The other is whether a file is left over from an
// earlier build, or is needed: a `dj2dism` may be a script that the student wrote, and an object file may have come
// from the staff without its source. Such files are left out at first, since make takes a target with no prerequisites
// for up to date whatever its age. They are put back only if the build cannot do without them.
#include "grader/run/building.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>

#include "grader/judge/trouble.h"
#include "grader/run/copying.h"
#include "grader/run/students.h"
#include "support/text.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kBuildFileMegabytes = 512;
constexpr std::size_t kBuildLinesShown = 10;

bool isThere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool complainsOfMissing(const ChildResult& build, const std::string& file) {
  const std::string messages = build.out + build.err;
  const std::vector<std::string> complaints = {file + ": No such file", file + "': No such file", file + ": not found",
                                               "No rule to make target '" + file + "'",
                                               "No rule to make target `" + file + "'"};
  return std::ranges::any_of(complaints, [&](const std::string& words) { return messages.find(words) != words.npos; });
}

class Builder {
 public:
  Builder(const Grading& grading, const TemporaryFolder& home, double seconds, const Stop& stop)
      : grading_(grading), home_(home), stop_(stop) {
    limits_.seconds = seconds;
    limits_.fileMegabytes = std::max(limits_.fileMegabytes, kBuildFileMegabytes);
  }

  // If none will do, the first one's failure is the one to explain.
  Verdict buildFromAnyOf(const std::vector<std::string>& tops) const {
    std::optional<Verdict> firstFailure;
    for (const std::string& top : tops) {
      Verdict verdict = buildFrom(top);
      if (verdict.fault == Fault::None || verdict.fault == Fault::Stopped || verdict.fault == Fault::TimesOut)
        return verdict;
      if (!firstFailure) firstFailure = std::move(verdict);
    }
    return *firstFailure;
  }

 private:
  Verdict buildFrom(const std::string& top) const {
    const std::set<std::string> products = productsIn(top);
    std::set<std::string> leftOut = grading_.build.empty() ? std::set<std::string>() : findByProducts(top);
    leftOut.insert(products.begin(), products.end());
    ChildResult build = copyAndBuild(top, leftOut);
    const bool hasFailed = build.end == ChildResult::End::Exited && build.status != 0;
    if (hasFailed && leftOut != products) build = copyAndBuild(top, products);
    const auto isNeeded = [&](const std::string& file) {
      return !isThere(fs::path(home_.path()) / file) && (build.succeeded() || complainsOfMissing(build, file));
    };
    if (std::ranges::any_of(products, isNeeded)) build = copyAndBuild(top, {});
    if (build.end == ChildResult::End::Stopped) return {Fault::Stopped};
    if (build.succeeded()) return checkProduct();
    checkForTrouble(build, invocation_, limits_.confinement, stop_, toolsOfBuild());
    forgetFolder(home_.path(), build.out);
    forgetFolder(home_.path(), build.err);
    return {build.timedOut ? Fault::TimesOut : Fault::Crashes,
            fmt::format("the build {}{}", build.account, excerptOf(build, kBuildLinesShown, true))};
  }

  // The files of the submission that the compiler's command names.
  std::set<std::string> productsIn(const fs::path& top) const {
    std::set<std::string> products;
    if (grading_.build.empty()) return products;
    const Command compiler(grading_.compiler, top);
    for (const fs::path word : compiler.literals()) {
      std::error_code ignored;
      const bool isFile = word.is_relative() && isThere(top / word) && !fs::is_directory(top / word, ignored);
      if (isFile) products.insert(word.lexically_normal());
    }
    return products;
  }

  // The staff chose the program that the build begins with, so no student is to blame if it is missing.
  std::vector<std::string> toolsOfBuild() const {
    const std::vector<std::string_view> words = splitWords(grading_.build);
    if (words.empty() || (words.front().find('/') != std::string_view::npos && words.front()[0] != '/')) return {};
    return {std::string(words.front())};
  }

  ChildResult copyAndBuild(const std::string& top, const std::set<std::string>& leftOut) const {
    home_.replace();
    try {
      copySubmission(top, home_.path(), leftOut);
      if (!grading_.overlay.empty()) copyOverlay(grading_.overlay, home_.path());
    } catch (const fs::filesystem_error& error) {
      checkDiskSpace(home_.path());
      throw Trouble(fmt::format("cannot copy {}: {}", error.path1().string(), error.code().message()));
    }
    handOver(home_.path(), limits_.confinement.user);
    if (grading_.build.empty()) return {};
    return runChild(invocation_, limits_, stop_);
  }

  Verdict checkProduct() const {
    checkDiskSpace(home_.path());
    if (grading_.compiler.empty()) {
      if (isThere(fs::path(home_.path()) / grading_.program)) return {};
      return {Fault::NoOutputFile, "there is no " + grading_.program};
    }
    const Command compiler(grading_.compiler, home_.path());
    checkForTrouble(compiler);
    if (!compiler.obstacle()) return {};
    return {Fault::Crashes, "the compiler cannot be started: " + *compiler.obstacle()};
  }

  const Grading& grading_;
  const TemporaryFolder& home_;
  const Stop& stop_;
  Limits limits_ = grading_.limits;
  Invocation invocation_{"/bin/sh", {"sh", "-c", grading_.build}, home_.path(), home_.path()};
};

}  // namespace

// A copy that will not be graded is emptied at once, as it may be what has filled the disk.
Verdict buildSubmission(const Grading& grading, const std::string& student, const TemporaryFolder& home, double seconds,
                        const Stop& stop) {
  Verdict verdict;
  try {
    verdict = Builder(grading, home, seconds, stop).buildFromAnyOf(possibleTops(grading, student));
  } catch (const SubmissionTooLarge& error) {
    verdict = {Fault::OverLimit, fmt::format("the submission cannot be copied: {}", error.what())};
  } catch (const std::exception&) {
    home.replace();
    throw;
  }
  if (verdict.fault != Fault::None) home.replace();
  return verdict;
}

void forgetFolder(const std::string& folder, std::string& text) {
  std::string rest;
  std::size_t start = 0;
  for (std::size_t found = 0; (found = text.find(folder, start)) != std::string::npos; start = found + folder.size()) {
    rest.append(text, start, found - start).append(".");
  }
  text = rest.append(text, start);
}

}  // namespace djc::grader
