// Each option is tried at most once, however many errors name it.
#include "driver/edition_advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "driver/options.h"
#include "parser/parser.h"
#include "typecheck/checker.h"

namespace djc {
namespace {

class Adviser {
 public:
  Adviser(const Source& source, const Edition& edition) : source_(source), edition_(edition) {}

  void advise(Diagnostic& error) {
    // The last option adds the one feature and no more, so it shows whether the construct is DJ at all.
    const std::string& narrowest = error.options.back();
    if (const Diagnostic* refusal = findRefusal(error, narrowest)) {
      if (error.stage != Stage::Check && refusal->culprit.begin == error.culprit.begin) reword(error, *refusal);
      return;
    }
    const auto year = std::find_if(error.options.begin(), error.options.end() - 1, [&](const std::string& option) {
      return findRefusal(error, option) == nullptr && !lacksSomethingElse(option);
    });
    const bool hasVerb = error.message.find("; use ") != std::string::npos;
    error.message += fmt::format(", or {}{}", hasVerb ? "" : "use ", *year);
  }

 private:
  const std::vector<Diagnostic>& errorsUnder(const std::string& option) {
    const auto [entry, isNew] = trials_.try_emplace(option);
    Diagnostics& errors = entry->second;
    if (isNew) {
      EditionOptions options = option.starts_with("--edition") ? EditionOptions() : EditionOptions(edition_);
      options.read(option);
      ast::Program tree = parse(source_, options.edition(), errors);
      if (errors.empty()) {
        Declarations declarations = buildSymbolTables(tree);
        check(std::move(tree), std::move(declarations), source_, options.edition(), errors);
      }
    }
    return errors.all();
  }

  // A syntax error that the option leaves in the same clause, other than the lack of some further feature.
  const Diagnostic* findRefusal(const Diagnostic& error, const std::string& option) {
    constexpr std::string_view kClauseEnds = ";{}";
    const std::size_t before = source_.text().substr(0, error.span.begin).find_last_of(kClauseEnds);
    const std::size_t first = before == std::string_view::npos ? 0 : before + 1;
    const std::size_t last = source_.text().find_first_of(kClauseEnds, error.span.begin);
    for (const Diagnostic& other : errorsUnder(option)) {
      const bool isInClause = first <= other.culprit.begin && other.culprit.begin <= last;
      if (other.stage != Stage::Check && other.options.empty() && isInClause) return &other;
    }
    return nullptr;
  }

  // A year that would only send its user on to another year is no help.
  bool lacksSomethingElse(const std::string& option) {
    const std::vector<Diagnostic>& errors = errorsUnder(option);
    return std::any_of(errors.begin(), errors.end(), [](const Diagnostic& error) { return !error.options.empty(); });
  }

  // An edition that knows the token is better placed to say what is wrong with it. The stage and the place stay.
  static void reword(Diagnostic& error, const Diagnostic& better) {
    error.message = better.message;
    error.help = better.help;
    error.fix = better.fix;
  }

  const Source& source_;
  const Edition& edition_;
  std::map<std::string, Diagnostics> trials_;
};

}  // namespace

void adviseOnEditions(Diagnostics& diagnostics, const Source& source, const Edition& edition) {
  Adviser adviser(source, edition);
  for (Diagnostic& error : diagnostics.all()) {
    if (!error.options.empty()) adviser.advise(error);
  }
}

}  // namespace djc
