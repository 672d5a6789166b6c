// Reads DJC_FLAGS and then the command line, and refuses options that do not go together.
#include "commands/djc/options.h"

#include <cstdlib>

#include "commands/command_line.h"

namespace djc {
namespace {

void declareRunOptions(CLI::App& app, Options& options) {
  app.add_flag("--run", options.run, "Compile and run, writing no file; the exit status is the halt code")
      ->group("Running");
  app.add_flag("--profile", options.request.profile, "Run, and report the steps by method and by line")
      ->group("Running");
  app.add_flag("--stats", options.request.stats, "Run, and report the steps, the code size and the peak memory")
      ->group("Running");
  addStepLimit(app, options.request.maxSteps, "Stop a run after N steps")->group("Running");
  CLI::Option* debug =
      app.add_flag("--debug", options.debug, "Compile at -O0 and run in the debugger")->group("Running");
  app.add_option("--dism", options.foreignDism, "Debug this output of another compiler instead")
      ->type_name("FILE")
      ->needs(debug)
      ->group("Running");
  const auto setInput = [&](const std::string& path) { options.inputPath = path; };
  app.add_option_function<std::string>("--input", setInput, "In the debugger, the program reads this file")
      ->type_name("FILE")
      ->needs(debug)
      ->group("Running");
  const auto setStep = [&](const std::string& digits) {
    options.firstStep = toNumber<std::uint64_t>(digits);
    if (!options.firstStep) refuseCall(app, fmt::format("--at-step needs a number of steps, not {}", quote(digits)));
  };
  app.add_option_function<std::string>("--at-step", setStep, "Open the debugger after N instructions have run")
      ->type_name("N")
      ->needs(debug)
      ->group("Running");
}

void declarePassOptions(CLI::App& app, CodegenOptions& codegen) {
  const auto oneOf = [](const std::vector<std::string_view>& names) {
    return CLI::IsMember(std::vector<std::string>(names.begin(), names.end())).description("");
  };
  app.add_option("--only", codegen.shownPass, "With --emit=passes, print the code after this pass only")
      ->type_name("PASS")
      ->check(oneOf(passNames()));
  app.add_option("--skip", codegen.skippedPasses, "Leave these passes of the optimiser out")
      ->type_name("PASS,...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all()
      ->check(oneOf(optionalPassNames()));
}

void declareWarningOptions(CLI::App& app, WarningOptions& warnings) {
  app.add_flag_callback(
      "-w", [&] { applyWarningOption("-w", warnings); }, "Show no warnings");
  const auto apply = [&](const std::string& name) { applyWarningOption("-W" + name, warnings); };
  app.add_option_function<std::string>("-W", apply,
                                       "-Wall also warns of what is unused; -Werror makes a warning reject")
      ->type_name("")
      ->check(CLI::IsMember({"all", "error", "no-error"}))
      ->trigger_on_parse();
}

void declareOptions(CLI::App& app, Options& options, EditionOptions& editions) {
  app.add_option("FILE", options.files, "DJ programs; - is standard input")->type_name("");
  app.option_defaults()->take_last();
  const auto setOutput = [&](const std::string& path) { options.output = path; };
  CLI::Option* output =
      app.add_option_function<std::string>("-o", setOutput, "Write here; - is standard output")->type_name("PATH");
  const auto setLevel = [&](const std::string& level) { options.codegen.optimise = level != "0"; };
  app.add_option_function<std::string>("-O", setLevel, "-O0 makes code that follows the source line by line")
      ->type_name("")
      ->check(CLI::IsMember({"0", "1", "2", "3"}));
  addChoice<bool>(
      app, "--layout", {"own", "course"}, [&](bool isCourse) { options.courseLayout = isCourse; },
      "course: the textbook stack machine, with comments, in place of optimised code");
  // The stages are in the order of Product, and the page stands in the place of the DISM.
  const auto setStage = [&](Product product) {
    options.product = product;
    options.explore = product == Product::Dism;
  };
  CLI::Option* emit =
      addChoice<Product>(app, "--emit", {"tokens", "ast", "ast-dot", "symbols", "ir", "cfg-dot", "passes", "html"},
                         setStage, "Print a stage in place of the DISM");
  declarePassOptions(app, options.codegen);
  app.add_flag("--check", options.checkOnly, "Stop after type checking")->excludes(output, emit);
  addChoice<ReportFormat>(
      app, "--diagnostics", {"text", "json", "course"}, [&](ReportFormat format) { options.diagnostics = format; },
      "Errors for people, for tools, or as the course's compilers print them");
  declareWarningOptions(app, options.warnings);
  CLI::Option* lsp = app.add_flag("--lsp", options.lsp, "Be an editor's language server, on standard input and output");
  app.add_flag("--dap", options.dap, "Be an editor's debug adapter, on standard input and output")->excludes(lsp);
  declareRunOptions(app, options);
  editions.addTo(app);
  app.set_version_flag("--version", "djc " DJC_VERSION);
  app.footer(
      "DJC_FLAGS in the environment holds default options, such as --edition=2021.\n"
      "The exit status is 0, 1 for a rejected program, or 2 for a wrong call or a file error.");
}

// The command line is parsed after this, into the same variables, so it has the last word.
void parseDefaults(CLI::App& app, const Options& options, EditionOptions& editions) {
  const char* flags = std::getenv("DJC_FLAGS");
  if (flags == nullptr) return;
  try {
    app.parse(std::string(flags));
    if (!options.files.empty()) throw UsageError(fmt::format("{} is not an option", quote(options.files.front())));
  } catch (const CLI::Success&) {
    throw UsageError("in DJC_FLAGS: --help and --version belong on the command line");
  } catch (const std::runtime_error& error) {
    throw UsageError(fmt::format("in DJC_FLAGS: {}", error.what()));
  }
  editions.keepAsDefaults();
}

void checkFiles(const Options& options) {
  if (options.files.empty()) throw UsageError("no file to compile; try `djc FILE.dj`, or `djc --help`");
  if (options.output && options.output->empty()) throw UsageError("-o needs a path");
  if (options.output && options.files.size() > 1) {
    throw UsageError("-o names one output, but there are several source files");
  }
}

void checkLayout(const Options& options) {
  const bool showsOwnBackEnd = options.product >= Product::Ir && options.product != Product::Dism;
  if (options.courseLayout && showsOwnBackEnd) {
    throw UsageError("--layout=course goes straight from the tree to DISM, so it has no IR and no passes to print");
  }
}

void settleRunOptions(Options& options) {
  options.run = options.run || options.request.profile || options.request.stats;
  if (options.debug) options.codegen.optimise = false;
  if (!options.run && !options.debug) return;
  if (options.debug && (options.request.profile || options.request.stats)) {
    throw UsageError("--debug cannot be combined with --profile or --stats");
  }
  if (options.output || options.emits() || options.checkOnly) {
    throw UsageError("running or debugging cannot be combined with -o, --emit or --check");
  }
  if (options.files.size() > 1) throw UsageError("only one program can be run at a time");
  if (options.debug && options.files.front() == kStandardStream) {
    throw UsageError("the debugger reads its commands from standard input, so the program must be in a file");
  }
}

}  // namespace

std::optional<Options> parseOptions(int argc, char** argv) {
  CLI::App app("Compiles Diminished Java to DISM. Writes FILE.dism beside each FILE.dj.", "djc");
  Options options;
  EditionOptions editions;
  declareOptions(app, options, editions);
  parseDefaults(app, options, editions);
  if (!parseCommandLine(app, argc, argv)) return std::nullopt;
  options.edition = editions.edition();
  options.codegen.branchOnGreater = options.edition.branchesOnGreater;
  options.editionOptions = editions;
  if (options.lsp || options.dap) {
    if (!options.files.empty()) {
      throw UsageError(fmt::format("{} takes no file; the editor names them", options.lsp ? "--lsp" : "--dap"));
    }
    return options;
  }
  if (options.diagnostics == ReportFormat::Course) options.warnings.level = WarningLevel::None;
  checkFiles(options);
  checkLayout(options);
  if (!options.codegen.shownPass.empty() && options.product != Product::Passes) {
    throw UsageError("--only narrows --emit=passes, and needs it");
  }
  settleRunOptions(options);
  return options;
}

}  // namespace djc
