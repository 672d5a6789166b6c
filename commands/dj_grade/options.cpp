// Declares the options of each subcommand, and reads them with DJC_FLAGS.
#include "commands/dj_grade/options.h"

#include <map>

#include "commands/command_line.h"
#include "platform/process/command.h"
#include "platform/process/confinement.h"
#include "support/numbers.h"

namespace djc::grader {
namespace {

// The options in these groups bear on a result, so the command that repeats a result has them.
constexpr const char* kSubjectGroup = "What to test";
constexpr const char* kRulesGroup = "Rules";
constexpr const char* kLimitsGroup = "Limits on each build and compiler";

// For `transform`. CLI11's own conversion lets through "nan", takes -1 for the largest unsigned number, and takes 010
// for eight. So it is handed the number in its plainest form.
template <typename Number>
CLI::Validator between(Number least, Number most) {
  const auto read = [least, most](std::string& text) {
    const std::optional<Number> number = toNumber<Number>(text);
    if (!(number && *number >= least && *number <= most))
      return fmt::format("give a number from {} to {}", least, most);
    text = fmt::format("{}", *number);
    return std::string();
  };
  return {read, ""};
}

CLI::Validator seconds() { return between(0.001, 1e7); }
CLI::Validator megabytes() { return between<std::uint64_t>(1, 1'000'000); }
CLI::Validator anyCount() { return between<std::uint64_t>(1, UINT64_MAX); }

CLI::Option* addCompiler(CLI::App& command, Arguments& arguments) {
  return command
      .add_option("--compiler", arguments.grading.compiler, "Runs as `CMD NAME.dj`, and must write NAME.dism")
      ->type_name("CMD")
      ->group(kSubjectGroup);
}

void addLimits(CLI::App& command, Arguments& arguments) {
  Limits& limits = arguments.grading.limits;
  command.option_defaults()->group(kLimitsGroup);
  const auto addLimit = [&](const char* name, auto& limit, const char* unit, const char* help,
                            const CLI::Validator& check) {
    command.add_option(name, limit, fmt::format("{} (default: {})", help, limit))->type_name(unit)->transform(check);
  };
  addLimit("--timeout", limits.seconds, "SECONDS", "Time to compile one case", seconds());
  addLimit("--max-memory", limits.memoryMegabytes, "MB", "Memory of all its processes", megabytes());
  addLimit("--max-file-size", limits.fileMegabytes, "MB", "Each file that it writes", megabytes());
  addLimit("--max-output", limits.outputMegabytes, "MB", "All that it prints", megabytes());
  addLimit("--max-processes", limits.processes, "N", "Processes at one time", anyCount());
  command.add_option("--user", arguments.user, "Run it as this user; needs root")->type_name("NAME");
  arguments.editions.commandLine.addTo(command);
}

void addRulesOfARun(CLI::App& command, Arguments& arguments) {
  Rules& rules = arguments.grading.rules;
  command.option_defaults()->group(kRulesGroup);
  command.add_flag("--exact-halt-codes", rules.exactHaltCodes, "A failure must halt with djc's code");
  command.add_option("--max-steps", rules.maxSteps, "For each run (default: it grows with the reference's work)")
      ->type_name("N")
      ->transform(anyCount());
}

void addJudging(CLI::App& command, Arguments& arguments) {
  Rules& rules = arguments.grading.rules;
  command.add_option("--deadline", arguments.deadline, "Stop after this long, and report what was done")
      ->type_name("SECONDS")
      ->transform(seconds());

  command.option_defaults()->group(kRulesGroup);
  command.add_option("--stage", arguments.stage, "Grade one assignment (default: the whole compiler)")
      ->type_name("lex|parse|ast|check|run")
      ->check(CLI::IsMember({"lex", "parse", "ast", "check", "run"}).description(""));
  command.add_option("--level", arguments.level, "Programs with 1 a bare main, 2 locals, 3 classes too (default)")
      ->type_name("1|2|3")
      ->transform(between(1, 3));
  command.add_flag("--check-lines", rules.checkLines, "A rejection must report the right line");
  command.add_flag("--strict", arguments.strict, "Exact halt codes, and skip no case as unfair");
  addRulesOfARun(command, arguments);
  addLimits(command, arguments);
}

CLI::App* addRun(CLI::App& app, Arguments& arguments) {
  Grading& grading = arguments.grading;
  CLI::App& run = *app.add_subcommand("run", "Grade a compiler, a program or a class");
  run.add_option("SUITE", arguments.suites, "Folders of cases, or single cases (default: our own)")->type_name("");
  run.add_option("--format", arguments.format, "Of the report (default: text)")
      ->type_name("text|gradescope|junit|csv")
      ->check(CLI::IsMember({"text", "gradescope", "junit", "csv"}).description(""));
  run.add_option("-o,--output", arguments.output, "Write the report here")->type_name("FILE");
  run.add_option("-j,--jobs", grading.workers,
                 fmt::format("Builds or cases at a time (default here: {})", grading.workers))
      ->type_name("N")
      ->transform(between(1, 1024));
  CLI::Option* students = run.add_option("--student", grading.students, "Grade only this subfolder; may be repeated");

  CLI::Option* compiler = addCompiler(run, arguments);
  run.option_defaults()->group(kSubjectGroup);
  CLI::Option* program = run.add_option("--program", grading.program, "A .dj or .dism file, for .in and .out pairs");
  program->type_name("FILE")->excludes(compiler);
  CLI::Option* submissions = run.add_option("--submissions", grading.submissions, "A subfolder for each student");
  submissions->type_name("DIR")->check(CLI::ExistingDirectory.description(""));
  students->type_name("NAME")->allow_extra_args(false)->needs(submissions);
  run.add_option("--overlay", grading.overlay, "Files to copy over each submission's copy")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""))
      ->needs(submissions);
  run.add_option("--build", grading.build, "Runs first, in each submission's copy")
      ->type_name("CMD")
      ->needs(submissions);
  run.add_option("--build-timeout", grading.buildSeconds,
                 fmt::format("For each build (default: {})", grading.buildSeconds))
      ->type_name("SECONDS")
      ->transform(seconds());
  run.add_option("--allow-read", grading.readable, "Let confined submissions read this too; may be repeated")
      ->type_name("PATH")
      ->check(CLI::ExistingPath.description(""))
      ->allow_extra_args(false)
      ->needs(submissions);
  run.add_flag("--trust-submissions", grading.trustsSubmissions, "I trust this code: do not confine it")
      ->needs(submissions);
  run.option_defaults()->group("Options");
  addJudging(run, arguments);
  run.add_flag("--hide-names", grading.rules.hidesNames,
               "Hand over every case as program.dj, as a confined class always gets it")
      ->group(kRulesGroup);
  run.add_flag("--translate", arguments.editions.translates, "Rewrite the cases for the edition, as our own always are")
      ->group("Edition");
  program->excludes("--stage", "--level", "--check-lines", "--translate");
  return &run;
}

CLI::App* addRecord(CLI::App& app, Arguments& arguments) {
  CLI::App& record = *app.add_subcommand("record", "Write the .out file of each program");
  record.add_option("SUITE", arguments.suites, "Folders of programs, or single programs")->type_name("")->required();
  record.add_flag("--force", arguments.force, "Replace .out files that say something else");
  record.add_flag("--strict", arguments.strict, "Skip no case as unfair");
  arguments.editions.commandLine.addTo(record);
  return &record;
}

CLI::App* addFuzz(CLI::App& app, Arguments& arguments) {
  CLI::App& fuzz = *app.add_subcommand("fuzz", "Try random programs until a compiler gets one wrong");
  fuzz.add_option("--seed", arguments.seed, "Of the first program (default: 1)")
      ->type_name("N")
      ->transform(between<std::uint64_t>(0, UINT64_MAX));
  fuzz.add_option("--count", arguments.count, "Stop after this many programs")->type_name("N")->transform(anyCount());
  fuzz.add_flag("--keep-going", arguments.keepGoing, "Go on past each fault, and save one case for each cause");
  fuzz.add_option("-o,--output", arguments.output, "The folder to save a finding in (default: found)")
      ->type_name("DIR");
  addCompiler(fuzz, arguments)->required();
  addJudging(fuzz, arguments);
  return &fuzz;
}

CLI::App* addReduce(CLI::App& app, Arguments& arguments) {
  CLI::App& reduce = *app.add_subcommand("reduce", "Shrink a program that a compiler gets wrong");
  reduce.add_option("FILE", arguments.suites, "NAME.dj, with its input in NAME.in")
      ->type_name("")
      ->required()
      ->expected(1);
  reduce.add_option("-o,--output", arguments.output, "Where to save it (default: NAME-reduced.dj)")->type_name("FILE");
  reduce.add_flag("--force", arguments.force, "Replace a case that is already there");
  addCompiler(reduce, arguments)->required();
  addJudging(reduce, arguments);
  return &reduce;
}

CLI::App* addExplain(CLI::App& app, Arguments& arguments) {
  CLI::App& explain = *app.add_subcommand("explain", "Find where a compiler's DISM first departs from a program");
  explain.add_option("FILE", arguments.suites, "NAME.dj")->type_name("")->required()->expected(1);
  explain.add_option("--input", arguments.input, "The program's input (default: NAME.in, if there is one)")
      ->type_name("FILE");
  explain.add_flag("--debug", arguments.debug, "Then open the debugger where the wrong code begins");
  explain.add_option("-o,--output", arguments.output, "The folder to keep the compiler's DISM in (default: explained)")
      ->type_name("DIR");
  explain.add_flag("--translate", arguments.editions.translates, "First rewrite the program for the edition");
  CLI::Option* compiler = addCompiler(explain, arguments);
  explain.add_option("--dism", arguments.dism, "What a compiler has already made of the program")
      ->type_name("FILE")
      ->group(kSubjectGroup)
      ->excludes(compiler);
  addRulesOfARun(explain, arguments);
  explain.get_option("--max-steps")->description("For the run (default: a billion)");
  addLimits(explain, arguments);
  return &explain;
}

CLI::App* addGenerate(CLI::App& app, Arguments& arguments) {
  CLI::App& generate = *app.add_subcommand("generate", "Write a suite and a hand-out for an edition");
  generate.add_option("FOLDER", arguments.output, "A new or empty folder")->type_name("")->required();
  CLI::Option* seed = generate.add_option("--seed", arguments.seed, "Chooses names, numbers and programs (default: 1)");
  seed->type_name("N")->transform(between<std::uint64_t>(0, UINT64_MAX));
  generate.add_option("--from", arguments.suites, "Translate this suite, in place of writing a new one")
      ->type_name("SUITE")
      ->expected(1)
      ->allow_extra_args(false);
  arguments.editions.commandLine.addTo(generate);
  return &generate;
}

CLI::App* addCoverage(CLI::App& app, Arguments& arguments) {
  CLI::App& coverage = *app.add_subcommand("coverage", "Say which tokens and rules a suite tests");
  coverage.add_option("SUITE", arguments.suites, "Folders of cases, or single cases (default: our own)")->type_name("");
  coverage.add_flag("--all", arguments.listsAll, "List every item, and not only those without a case");
  arguments.editions.commandLine.addTo(coverage);
  return &coverage;
}

// A call of `target` with those options of `command` that it has too.
std::string repeatCommand(const CLI::App& command, const CLI::App& target, const EditionOptions& edition) {
  std::string text = "dj-grade " + target.get_name();
  for (const CLI::Option* option : command.get_options()) {
    const std::string& group = option->get_group();
    if (option->empty() || (group != kSubjectGroup && group != kRulesGroup && group != kLimitsGroup)) continue;
    if (target.get_option_no_throw(option->get_name()) == nullptr) continue;
    for (const std::string& value : option->results()) {
      text += " " + option->get_name() + (option->get_expected_min() > 0 ? " " + shellWord(value) : "");
    }
  }
  // Only the last year counts.
  std::string year;
  std::string switches;
  for (const std::string& word : edition.words()) {
    word.starts_with("--edition=") ? year = " " + shellWord(word) : switches += " " + shellWord(word);
  }
  return text + year + switches;
}

// DJC_FLAGS may hold any of djc's options. Only those of the edition matter here.
void readEnvironment(const std::string& flags, EditionOptions& options) {
  CLI::App reader;
  options.addTo(*reader.allow_extras());
  try {
    reader.parse(flags);
  } catch (const std::runtime_error& error) {
    throw UsageError(fmt::format("in DJC_FLAGS: {}", error.what()));
  }
}

void complete(Arguments& arguments) {
  Grading& grading = arguments.grading;
  constexpr std::array<std::string_view, 5> kStages = {"lex", "parse", "ast", "check", "run"};
  grading.rules.assignment = static_cast<Assignment>(std::ranges::find(kStages, arguments.stage) - kStages.begin());
  grading.rules.level = static_cast<reference::Level>(arguments.level);
  grading.rules.keepUnfair = arguments.strict;
  grading.rules.exactHaltCodes |= arguments.strict;
  if (!arguments.user.empty()) grading.limits.confinement.user = findUser(arguments.user);
  if (const char* flags = std::getenv("DJC_FLAGS")) readEnvironment(flags, arguments.editions.environment);
  arguments.editions.alone().edition();
  if (grading.compiler.empty() || !grading.submissions.empty()) return;
  if (const std::optional<std::string> obstacle = Command(grading.compiler, ".").obstacle()) {
    throw UsageError(fmt::format("cannot run {}: {}", quote(grading.compiler), *obstacle));
  }
}

}  // namespace

std::optional<Arguments> parseArguments(int argc, char** argv) {
  Arguments arguments;
  fitToMachine(arguments.grading, readAllowance());
  CLI::App app("Tests and grades DJ compilers, with djc as the reference.", "dj-grade");
  app.set_version_flag("--version", "dj-grade " DJC_VERSION);
  app.require_subcommand(0, 1);
  const std::map<Subcommand, const CLI::App*> commands = {
      {Subcommand::Run, addRun(app, arguments)},           {Subcommand::Record, addRecord(app, arguments)},
      {Subcommand::Fuzz, addFuzz(app, arguments)},         {Subcommand::Reduce, addReduce(app, arguments)},
      {Subcommand::Explain, addExplain(app, arguments)},   {Subcommand::Generate, addGenerate(app, arguments)},
      {Subcommand::Coverage, addCoverage(app, arguments)},
  };
  if (!parseCommandLine(app, argc, argv)) return std::nullopt;
  const auto given = std::ranges::find_if(commands, [](const auto& entry) { return entry.second->parsed(); });
  if (given == commands.end()) {
    refuseCall(app, "give a command: run, record, fuzz, reduce, explain, generate or coverage");
  }
  arguments.subcommand = given->first;
  complete(arguments);

  EditionOptions repeated = arguments.editions.commandLine;
  if (arguments.subcommand == Subcommand::Run && arguments.suites.empty()) {
    repeated.set("--edition", arguments.editions.alone().edition().name);
  }
  const auto callOf = [&](Subcommand target) { return repeatCommand(*given->second, *commands.at(target), repeated); };
  arguments.grading.repeatCommand = callOf(Subcommand::Run);
  arguments.grading.explainCommand = callOf(Subcommand::Explain) + (arguments.strict ? " --exact-halt-codes" : "");
  return arguments;
}

}  // namespace djc::grader
