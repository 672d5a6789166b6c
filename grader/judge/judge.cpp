// An answer is judged in steps, and the first that fails gives the verdict: the compiler ended by itself; it accepted
// or rejected as it should; its dump or its line is right; its DISM runs as it should.
#include "grader/judge/judge.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/codegen.h"
#include "codegen/debug_info.h"
#include "driver/pipeline.h"
#include "grader/judge/dumps.h"
#include "support/words.h"

namespace djc::grader {
namespace {

using End = ChildResult::End;

constexpr std::size_t kLinesShown = 4;

// The public compilers take some 35 steps for each operation, so this is room for one thirty times as slow.
constexpr std::uint64_t kStepsPerOperation = 1000;
constexpr std::uint64_t kStepsForAnyProgram = 10'000'000;
constexpr std::uint64_t kStepsWithNoReference = 1'000'000'000;
constexpr std::uint64_t kMostSteps = 100'000'000'000;

std::uint64_t stepLimit(const Question& question, const Rules& rules) {
  const std::uint64_t work = std::max(question.evaluatorSteps, question.djcSteps);
  if (rules.maxSteps) return *rules.maxSteps;
  return work == 0 ? kStepsWithNoReference : std::min(kStepsForAnyProgram + kStepsPerOperation * work, kMostSteps);
}

std::string describeAnswer(const Question& question, const Rules& rules, std::size_t focus) {
  if (const auto* rejection = std::get_if<Rejection>(&question.answer)) {
    constexpr std::array<std::string_view, 3> kErrors = {"a lexical", "a syntax", "a semantic"};
    return fmt::format("the compiler rejects the program, for {} error{}",
                       kErrors[static_cast<std::size_t>(rejection->stage.value_or(Stage::Check))],
                       rejection->line ? fmt::format(" on line {}", *rejection->line) : "");
  }
  if (!rules.runsPrograms()) return "the compiler accepts the program";
  return "the program " + describe(std::get<reference::Behaviour>(question.answer), focus);
}

Verdict failure(Fault fault, std::string_view expected, std::string_view happened) {
  return {fault, fmt::format("expected: {}\nhappened: {}", expected, happened)};
}

bool haltCodesMatch(dism::Word actual, dism::Word expected, const Question& question, const Rules& rules) {
  if (!rules.exactHaltCodes) return (actual == 0) == (expected == 0);
  const bool ranOut =
      actual == static_cast<dism::Word>(HaltCode::HeapFull) || actual == static_cast<dism::Word>(HaltCode::StackFull);
  return actual == expected || (question.eitherMayRunOut && ranOut);
}

Verdict judgeRun(const reference::Simulation& simulation, const Question& question, const Rules& rules) {
  const reference::Behaviour& actual = simulation.behaviour;
  const auto& expected = std::get<reference::Behaviour>(question.answer);
  if (actual.ending == reference::Ending::Halted && actual.printed == expected.printed &&
      haltCodesMatch(actual.haltCode, expected.haltCode, question, rules)) {
    return {.steps = simulation.steps};
  }
  Fault fault = Fault::WrongResult;
  if (actual.ending == reference::Ending::Faulted) fault = Fault::BadDism;
  if (actual.ending == reference::Ending::TooLong || actual.ending == reference::Ending::Flooded)
    fault = Fault::Endless;
  const std::size_t focus = firstDifference(actual, expected);
  const std::string limit = actual.ending == reference::Ending::TooLong ? fmt::format(" of {}", simulation.steps) : "";
  return failure(fault, describeAnswer(question, rules, focus), "the program " + describe(actual, focus) + limit);
}

Verdict judgeDump(const std::string& printed, const Question& question, const Rules& rules) {
  const bool isTokens = rules.assignment == Assignment::Lex;
  const auto read = isTokens ? readTokenDump : readTreeDump;
  const std::vector<std::string> expected = read(question.dump);
  const std::vector<std::string> actual = read(printed);
  const auto [wanted, given] = std::ranges::mismatch(expected, actual);
  if (wanted == expected.end() && given == actual.end()) return {};
  const std::string item = fmt::format("{} {}", isTokens ? "token" : "node", wanted - expected.begin() + 1);
  const auto account = [&](bool isThere, auto found) {
    return isThere ? fmt::format("{} is {}", item, quote(*found)) : fmt::format("the dump ends before {}", item);
  };
  return failure(Fault::WrongDump, account(wanted != expected.end(), wanted), account(given != actual.end(), given));
}

Fault faultOf(const ChildResult& child) {
  if (child.end == End::Stopped) return Fault::Stopped;
  if (child.timedOut) return Fault::TimesOut;
  return child.end == End::OverLimit ? Fault::OverLimit : Fault::Crashes;
}

Verdict judgeAnswer(const Reply& reply, const Question& question, const Rules& rules) {
  const ChildResult& child = reply.child;
  const auto fail = [&](Fault fault, const std::string& happened) {
    return failure(fault, describeAnswer(question, rules, 0),
                   "the compiler " + happened + excerptOf(child, kLinesShown));
  };
  if (child.end != End::Exited) return fail(faultOf(child), child.account);

  const std::string messages = child.out + "\n" + child.err;
  const bool rejects = child.status != 0 || (rules.assignment == Assignment::Lex && hasLexErrorMessage(messages));
  if (const auto* rejection = std::get_if<Rejection>(&question.answer)) {
    if (!rejects) return fail(Fault::AcceptsInvalid, "accepts it: it " + child.account);
    if (!rules.checkLines || !rejection->line) return {};
    const std::optional<std::uint32_t> line = readErrorLine(messages);
    if (line == rejection->line) return {};
    return fail(Fault::WrongLine, line ? fmt::format("reports line {}", *line) : "reports no line");
  }
  if (rejects) return fail(Fault::RejectsValid, "rejects it, and " + child.account);
  if (!question.dump.empty()) return judgeDump(child.out, question, rules);
  if (!rules.runsPrograms()) return {};
  if (!reply.dism) return fail(Fault::NoOutputFile, fmt::format("{}, but {}", child.account, reply.whyNoDism));
  return judgeRun(reference::simulate(*reply.dism, question.edition, question.asked.input, stepLimit(question, rules)),
                  question, rules);
}

}  // namespace

Verdict judgeReply(const Reply& reply, const Question& question, const Rules& rules) {
  Verdict verdict = judgeAnswer(reply, question, rules);
  verdict.seconds = reply.seconds;
  return verdict;
}

Case simplestCase(const EditionOptions& flags) {
  return {.name = "program", .source = "main { 0; }\n", .flags = flags};
}

Verdict judgeSimplest(const Reply& reply) {
  const ChildResult& child = reply.child;
  const bool hasExited = child.end == End::Exited;
  if (hasExited && child.status == 0) return {};
  return {hasExited ? Fault::RejectsValid : faultOf(child),
          fmt::format(
              "the compiler does not accept `main {{ 0; }}`, so no case can be marked\ncommand:  {}\nhappened: it {}{}",
              reply.command, child.account, excerptOf(child, kLinesShown))};
}

Verdict judgeProgram(const Source& program, const Question& question, const Rules& rules) {
  const std::string& input = question.asked.input;
  if (program.name().ends_with(".dism")) {
    return judgeRun(reference::simulate(program, question.edition, input, stepLimit(question, rules)), question, rules);
  }
  const Outcome<CheckedProgram> checked = checkSource(program, question.edition);
  if (!checked.value) {
    return failure(Fault::RejectsValid, describeAnswer(question, rules, 0),
                   fmt::format("it does not compile: {}:{}: {}", program.name(), checked.line(program),
                               checked.diagnostics.all().front().message));
  }
  return judgeRun(reference::simulate(generateCode(*checked.value, {}).program, input, stepLimit(question, rules)),
                  question, rules);
}

}  // namespace djc::grader
