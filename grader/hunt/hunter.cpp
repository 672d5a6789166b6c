// Every program, generated or shrunk, is put to the reference first. The compiler sees only those that are fair and
// that end, so it is never blamed for what the language leaves open.
#include "grader/hunt/hunter.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "driver/pipeline.h"
#include "grader/judge/cause.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "reference/reducer/reducer.h"
#include "reference/source_printer.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr int kRepetitions = 6;

// To wait out the whole timeout for each smaller program would take hours. So while a hang is being shrunk, a compiler
// is taken to hang once it is much slower than it has ever been.
constexpr double kLeastPatienceSeconds = 0.2;
constexpr double kPatienceOverSlowest = 4;

}  // namespace

std::optional<Stage> stageOf(const Question& question) {
  const auto* rejection = std::get_if<Rejection>(&question.answer);
  return rejection != nullptr ? rejection->stage : std::nullopt;
}

std::size_t Trial::lineCount() const {
  return static_cast<std::size_t>(std::ranges::count(question.asked.source, '\n'));
}

std::optional<std::string> Hunter::obstacle(const EditionOptions& flags) {
  const Reply reply = askCompiler(compiler_, simplestCase(flags), hunt_.rules, hunt_.limits, folder_, stop_);
  slowestSeconds_ = reply.seconds;
  const Verdict verdict = judgeSimplest(reply);
  if (verdict.fault == Fault::None || verdict.fault == Fault::Stopped) return std::nullopt;
  return "Nothing was tried: " + printableLines(verdict.explanation) + "\n";
}

Trial Hunter::attempt(Question question) { return attemptWithin(std::move(question), hunt_.limits); }

Trial Hunter::attemptWithin(Question question, const Limits& limits) {
  if (!question.isAsked()) return {std::move(question)};
  Reply reply = askCompiler(compiler_, question.asked, hunt_.rules, limits, folder_, stop_);
  Verdict verdict = judgeReply(reply, question, hunt_.rules);
  if (verdict.fault != Fault::TimesOut) slowestSeconds_ = std::max(slowestSeconds_, reply.seconds);
  return {std::move(question), std::move(verdict), std::move(reply.dism)};
}

std::optional<Trial> Hunter::attemptVariant(const Trial& failure, std::string source, std::string input,
                                            const Filter& allows) {
  if (stop_.requested()) return std::nullopt;
  Case changed = failure.question.asked;
  changed.source = std::move(source);
  changed.input = std::move(input);
  Question question = prepare(std::move(changed), hunt_.rules, {2 * failure.question.evaluatorSteps + 1000, false});
  if (stageOf(question) != stageOf(failure.question) || question.errorCount > failure.question.errorCount) {
    return std::nullopt;
  }
  if (allows && !allows(question)) return std::nullopt;
  Limits limits = hunt_.limits;
  limits.seconds = std::min(limits.seconds, kLeastPatienceSeconds + kPatienceOverSlowest * slowestSeconds_);
  Trial trial = attemptWithin(std::move(question), failure.verdict.fault == Fault::TimesOut ? limits : hunt_.limits);
  return trial.verdict.fault == failure.verdict.fault ? std::optional(std::move(trial)) : std::nullopt;
}

// A compiler that reads memory it has not set may fail on one run and pass on the next.
std::optional<std::string> Hunter::doubtAbout(const Trial& failure) {
  const int runs = failure.verdict.fault == Fault::TimesOut ? 1 : kRepetitions;
  int passes = 0;
  for (int run = 0; run < runs && !stop_.requested(); ++run) {
    if (attempt(failure.question).verdict.fault == Fault::None) ++passes;
  }
  if (passes == 0) return std::nullopt;
  return fmt::format("the failure does not repeat every time: the compiler passed on {} of {} more runs", passes, runs);
}

Finding Hunter::examine(const Trial& failure, const Filter& allows) {
  // To see a hang again takes the whole timeout, so that is done only once, at the end.
  const std::optional<std::string> firstDoubt =
      failure.verdict.fault == Fault::TimesOut ? std::nullopt : doubtAbout(failure);
  if (firstDoubt) return {failure, false, *firstDoubt};
  Trial smallest = shrink(failure, allows);
  if (stop_.requested()) {
    return {std::move(smallest), true, fmt::format("it may shrink further, but {}", stop_.reason())};
  }
  if (const std::optional<std::string> doubt = doubtAbout(smallest))
    return {failure, false, "once it is reduced, " + *doubt};
  if (smallest.verdict.fault == Fault::TimesOut) smallest.verdict = failure.verdict;  // It names the true timeout.
  return {std::move(smallest)};
}

Trial Hunter::shrink(Trial best, const Filter& allows) {
  const auto improves = [&](const std::string& source, const std::string& input) {
    std::optional<Trial> smaller = attemptVariant(best, source, input, allows);
    if (!smaller) return false;
    best = std::move(*smaller);
    progress_->show(fmt::format("{}reducing: {} bytes", heading_.empty() ? "" : heading_ + "; ",
                                best.question.asked.source.size()));
    return true;
  };
  const std::string input = best.question.asked.input;
  const Edition edition = best.question.edition;
  reference::reduce(best.question.asked.source, edition,
                    [&](const std::string& source) { return improves(source, input); });

  // A faulty program may read more than the reference does.
  const std::vector<std::string_view> numbers = splitWords(input);
  for (std::size_t count = best.question.numbersRead; count < numbers.size(); count = 2 * count + 1) {
    std::string shorter;
    for (const std::string_view number : std::span(numbers).first(count)) shorter += fmt::format("{}\n", number);
    if (improves(best.question.asked.source, shorter)) break;
  }
  return best;
}

void Hunter::save(const Finding& finding, const std::string& path) {
  const Case& found = finding.trial.question.asked;
  // The .out file is for the whole compiler, whichever assignment was being tested.
  const Question whole = prepare(found, {.keepUnfair = true});
  writeFile(path + ".dj", found.source);
  std::filesystem::remove(path + ".in");
  std::filesystem::remove(path + ".out");
  if (!found.input.empty()) writeFile(path + ".in", found.input);
  if (whole.skipReason.empty()) writeFile(path + ".out", toText(whole.answer));
}

std::string Hunter::explain(const Trial& failure, const std::string& path) const {
  Question named = failure.question;
  named.asked.name = path;
  return printableLines(withCause(failure.verdict, failure.dism, named, hunt_.rules).explanation);
}

std::string Hunter::describe(const Finding& finding, const std::string& path) const {
  std::string account;
  if (finding.repeats) account = indentLines(printableLines(finding.trial.question.asked.source), "    ") + "\n";
  if (!finding.note.empty()) account += fmt::format("note:     {}\n", finding.note);
  const std::string explanation = explain(finding.trial, path);
  const std::string file = path + ".dj";
  return account + fmt::format("{}\nsaved:    {}\nrepeat:   {}{}\n", explanation, printable(file),
                               printable(hunt_.repeatCommand + " " + fileWord(file)),
                               linesToExplain(explanation, hunt_.explainCommand, file));
}

void Hunter::showProgress(std::string heading) {
  heading_ = std::move(heading);
  progress_->show(heading_);
}

void Hunter::announce(const std::string& line) {
  progress_.emplace();  // This wipes the progress line.
  printMessage(line + "\n");
}

Case randomCase(std::uint64_t seed, const EditionOptions& flags, const reference::GeneratorOptions& options) {
  reference::GeneratedProgram program = reference::generateProgram(seed, options);
  const ast::Program tree = parseSource({"", program.source}, options.edition).value.value();
  return {.name = "program",
          .source = reference::toSource(tree, options.edition.precedence),
          .input = std::move(program.input),
          .flags = flags};
}

}  // namespace djc::grader
