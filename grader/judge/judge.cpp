// An answer is judged in steps, and the first that fails gives the verdict: the compiler ended by itself; it accepted
// or rejected as it should; its dump or its line is right; its DISM runs as it should.
#include "grader/judge/judge.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/codegen.h"
#include "codegen/debug_info.h"
#include "driver/pipeline.h"
#include "grader/judge/dumps.h"
#include "grader/judge/messages.h"
#include "grader/judge/response.h"
#include "grader/judge/symptoms.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::size_t kBytesShownAroundAnItem = 60;

// The public compilers take some 35 steps for each operation, so this is room for one thirty times as slow.
constexpr std::uint64_t kStepsPerOperation = 1000;
constexpr std::uint64_t kStepsForAnyProgram = 10'000'000;
constexpr std::uint64_t kStepsWithNoReference = 1'000'000'000;
constexpr std::uint64_t kMostSteps = 100'000'000'000;

std::string describeAnswer(const Question& question, const Rules& rules, std::size_t focus) {
  if (const auto* rejection = std::get_if<Rejection>(&question.answer)) {
    return fmt::format("the compiler rejects the program, for {} error{}", errorOf(question),
                       rejection->line ? fmt::format(" on line {}", *rejection->line) : "");
  }
  if (!rules.runsPrograms()) return "the compiler accepts the program";
  return "the program " + describe(std::get<reference::Behaviour>(question.answer), focus);
}

Verdict failure(Fault fault, std::string_view expected, std::string_view happened, std::string symptom) {
  return {.fault = fault,
          .explanation = fmt::format("expected: {}\nhappened: {}", expected, happened),
          .symptom = std::move(symptom)};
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
  return failure(fault, describeAnswer(question, rules, focus), "the program " + describe(actual, focus) + limit,
                 symptomOfRun(actual, expected));
}

// The line that holds an item, or the part of a long line that does.
std::string lineOf(const DumpItem& item) {
  const std::size_t begin = item.column - std::min(item.column, kBytesShownAroundAnItem);
  const std::size_t end = item.column + 2 * kBytesShownAroundAnItem;
  return fmt::format("\n  | {}{}{}", begin > 0 ? "..." : "", item.line.substr(begin, end - begin),
                     end < item.line.size() ? "..." : "");
}

// `PLUS_EXPR` for "3:PLUS_EXPR", and `ID` for "ID(x)".
std::string kindOf(const DumpItem& item) {
  const std::string name = item.text.substr(0, item.text.find('('));
  return quote(name.substr(name.find(':') + 1));
}

Verdict judgeDump(const ChildResult& child, const Response& response, const Question& question, const Rules& rules) {
  const bool isTokens = rules.assignment == Assignment::Lex;
  const std::string_view unit = isTokens ? "token" : "node";
  const auto read = isTokens ? readTokenDump : readTreeDump;
  const std::vector<DumpItem> expected = read(question.dump);
  const std::vector<DumpItem> actual = read(child.out);
  const auto [wanted, given] = std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end());
  const bool isWanted = wanted != expected.end();
  if (!isWanted && given == actual.end()) return {};

  const std::string item = fmt::format("{} {}", unit, wanted - expected.begin() + 1);
  const std::string ending = "the dump ends before " + item;
  const std::string expectation = isWanted ? fmt::format("{} is {}", item, quote(wanted->text)) : ending;
  if (actual.empty()) {
    const std::string symptom = fmt::format("the compiler prints no {}s on standard output", unit);
    return failure(Fault::WrongDump, expectation, symptom + response.excerpt, symptom);
  }
  if (given == actual.end()) {
    return failure(Fault::WrongDump, expectation, ending + lineOf(actual.back()), "the dump ends too soon");
  }
  return failure(Fault::WrongDump, expectation, fmt::format("{} is {}{}", item, quote(given->text), lineOf(*given)),
                 fmt::format("the dump differs: it has {} in place of {}", kindOf(*given),
                             isWanted ? kindOf(*wanted) : "its end"));
}

Verdict judgeLine(const Response& response, const Question& question, const Rules& rules) {
  if (!rules.checkLines || question.errorLines.empty()) return {};
  const std::vector<std::uint32_t> lines = readErrorLines(response.messages);
  if (std::ranges::any_of(lines, [&](std::uint32_t line) { return question.errorLines.contains(line); })) return {};
  const std::string reported = lines.empty() ? "no line" : fmt::format("line {}", lines.front());
  return failure(
      Fault::WrongLine, describeAnswer(question, rules, 0), "the compiler reports " + reported + response.excerpt,
      fmt::format("the compiler reports {} line for {} error", lines.empty() ? "no" : "the wrong", errorOf(question)));
}

Verdict judgeAnswer(const Reply& reply, const Question& question, const Rules& rules) {
  const ChildResult& child = reply.child;
  const Response response = responseOf(child);
  const auto fail = [&](Fault fault, const std::string& account, std::string symptom) {
    return failure(fault, describeAnswer(question, rules, 0), "the compiler " + account + response.excerpt,
                   std::move(symptom));
  };
  if (response.fault != Fault::None) return fail(response.fault, response.account, "the compiler " + response.account);
  if (std::holds_alternative<Rejection>(question.answer)) {
    if (response.rejects) return judgeLine(response, question, rules);
    return fail(Fault::AcceptsInvalid, "accepts it: it " + response.account, symptomOfAcceptance(question));
  }
  if (response.rejects) return fail(Fault::RejectsValid, response.account, symptomOfRejection(response.messages));
  if (!question.dump.empty()) return judgeDump(child, response, question, rules);
  if (!rules.runsPrograms()) return {};
  if (!reply.dism) {
    return fail(Fault::NoOutputFile, response.account + ", but " + reply.whyNoDism,
                "the compiler leaves no .dism file that can be read");
  }
  return judgeRun(reference::simulate(*reply.dism, question.edition, question.asked.input, stepLimit(question, rules)),
                  question, rules);
}

}  // namespace

std::uint64_t stepLimit(const Question& question, const Rules& rules) {
  const std::uint64_t work = std::max(question.evaluatorSteps, question.djcSteps);
  if (rules.maxSteps) return *rules.maxSteps;
  return work == 0 ? kStepsWithNoReference : std::min(kStepsForAnyProgram + kStepsPerOperation * work, kMostSteps);
}

Verdict judgeReply(const Reply& reply, const Question& question, const Rules& rules) {
  Verdict verdict = judgeAnswer(reply, question, rules);
  verdict.seconds = reply.seconds;
  return verdict;
}

Case simplestCase(const EditionOptions& flags) {
  return {.name = "program", .source = "main { 0; }\n", .flags = flags};
}

Verdict judgeSimplest(const Reply& reply) {
  const Response response = responseOf(reply.child);
  if (response.fault == Fault::None && !response.rejects) return {};
  return {response.rejects ? Fault::RejectsValid : response.fault,
          fmt::format("the compiler does not accept `main {{ 0; }}`, so no case can be marked\n"
                      "command:  {}\nhappened: the compiler {}{}",
                      reply.command, response.account, response.excerpt)};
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
                               checked.diagnostics.all().front().message),
                   "the program does not compile");
  }
  return judgeRun(reference::simulate(generateCode(*checked.value, {}).program, input, stepLimit(question, rules)),
                  question, rules);
}

}  // namespace djc::grader
