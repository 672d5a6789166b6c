// `dj-grade explain`: gets the DISM, has it explained, and says how to open the debugger at the wrong code.
#include "reference/explain/explain.h"

#include <fmt/format.h>

#include <filesystem>

#include "commands/debugging.h"
#include "commands/dj_grade/subcommands.h"
#include "driver/pipeline.h"
#include "driver/report.h"
#include "grader/judge/judge.h"
#include "grader/judge/response.h"
#include "grader/suite/translation.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "reference/explain/report.h"
#include "runtime/reports/fault_report.h"
#include "support/excerpt.h"
#include "support/words.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kUsualStepLimit = 1'000'000'000;

// The compiler runs in a folder that is then removed, and the report and the debugger need its files to last.
std::string keep(const std::string& name, std::string_view text, const Arguments& arguments) {
  const fs::path folder = arguments.output.empty() ? "explained" : arguments.output;
  std::error_code ignored;  // Writing the file will say what is wrong.
  fs::create_directories(folder, ignored);
  const std::string path = (folder / name).string();
  if (wouldOverwrite(path, arguments.suites.front())) throw UsageError("the translation would replace the program");
  writeFile(path, text);
  return path;
}

// A case, and the files that hold it.
struct Exhibit {
  Case asked;
  std::string sourcePath;
  std::optional<std::string> inputPath;
};

Exhibit readExhibit(const Arguments& arguments) {
  const std::string& file = arguments.suites.front();
  const EditionSources& editions = arguments.editions;
  if (!file.ends_with(".dj") || fs::is_directory(file)) throw UsageError("explain needs a .dj file");
  if (arguments.grading.compiler.empty() && arguments.dism.empty()) {
    throw UsageError("give --compiler CMD or --dism FILE");
  }
  Exhibit exhibit{readSuite(file, editions.translates ? EditionOptions() : editions.environment).front(), file};
  Case& asked = exhibit.asked;
  if (!arguments.input.empty()) asked.input = readSuiteFile(arguments.input).text();
  if (!asked.input.empty()) exhibit.inputPath = arguments.input.empty() ? asked.path + ".in" : arguments.input;
  if (!editions.translates) {
    asked.flags = editions.over(asked.flags);
  } else if (const std::string obstacle = translateCase(asked, editions.alone()); !obstacle.empty()) {
    throw UsageError(fmt::format("{} cannot be translated: {}", printable(file), obstacle));
  }
  if (asked.isTranslated) exhibit.sourcePath = keep(asked.name + ".dj", asked.source, arguments);
  return exhibit;
}

// Gives nothing, and says why, if the compiler makes no DISM.
std::optional<Source> compile(const Arguments& arguments, const Case& asked, const Source& source) {
  const Grading& grading = arguments.grading;
  const Stop stop(std::nullopt);
  TemporaryFolder folder;
  const Reply reply = askCompiler(Command(grading.compiler, "."), asked, grading.rules, grading.limits, folder, stop);
  if (reply.dism)
    return Source(keep(reply.dism->name(), reply.dism->text(), arguments), std::string(reply.dism->text()));
  const Response response = responseOf(reply.child);
  const std::string message = fmt::format("this program is valid, but the compiler {}{}", response.account,
                                          reply.whyNoDism.empty() ? "" : ", and " + reply.whyNoDism);
  writeStandardOutput(renderHeading(describePlace(source, 0), Severity::Error, printable(message), false) +
                      (response.excerpt.empty() ? "" : printableLines(response.excerpt.substr(1)) + "\n"));
  return std::nullopt;
}

std::string debuggerCommand(const Exhibit& exhibit, const Source& dism, std::uint64_t step) {
  std::string command = "djc";
  for (const std::string& word : exhibit.asked.flags.words()) command += " " + shellWord(word);
  command += fmt::format(" --debug {} --dism {}", fileWord(exhibit.sourcePath), fileWord(dism.name()));
  if (exhibit.inputPath) command += " --input " + fileWord(*exhibit.inputPath);
  return fmt::format("{} --at-step {}", command, step);
}

}  // namespace

int explainCommand(const Arguments& arguments) {
  const Exhibit exhibit = readExhibit(arguments);
  const Case& asked = exhibit.asked;
  const Edition edition = asked.flags.edition();
  const Source source(exhibit.sourcePath, asked.source);
  const Outcome<CheckedProgram> checked = checkSource(source, edition);
  if (!checked.value) {
    printMessage(reportAsText(checked.diagnostics, source, wantsColour()));
    throw UsageError(
        fmt::format("{} is not valid in {}, so it has no run to explain", printable(source.name()), describe(edition)));
  }
  const std::optional<Source> dism = arguments.dism.empty()
                                         ? compile(arguments, asked, source)
                                         : Source(arguments.dism, readFile(arguments.dism, dism::kFileSizeLimit));
  if (!dism) return kFaultFound;
  const dism::LoadResult loaded = dism::load(*dism, reference::branchesOf(edition));
  if (loaded.error) {
    writeStandardOutput(renderHeading(describePlace(source, 0), Severity::Error, "its DISM does not load", false) +
                        dism::reportRemarks(*dism, loaded, false));
    return kFaultFound;
  }

  const Rules& rules = arguments.grading.rules;
  const reference::Trial trial{*checked.value,      edition,         loaded.program,
                               asked.input,         runOnLargeStack, rules.maxSteps.value_or(kUsualStepLimit),
                               rules.exactHaltCodes};
  const reference::Explanation explanation = reference::explain(trial);
  writeStandardOutput(report(explanation, trial, source, dism::Listing(*dism, loaded), false));
  const std::optional<reference::Departure>& departure = explanation.departure;
  const std::uint64_t step = departure && !departure->steps.empty() ? departure->steps.front().begin : 0;
  if (arguments.debug) {
    writeStandardOutput("\n");
    debugForeignDism(source, *checked.value, edition, dism->name(), {{}, exhibit.inputPath, step});
  } else if (departure) {
    writeStandardOutput(fmt::format("\nTo open the debugger {}:\n  {}\n",
                                    departure->steps.empty() ? "on this run" : "where that code begins",
                                    printable(debuggerCommand(exhibit, *dism, step))));
  }
  return departure ? kFaultFound : kAllWell;
}

}  // namespace djc::grader
