// djc: compiles DJ programs to DISM. This file reads the command line, and takes each file through driver/pipeline.h
// and codegen/codegen.h as far as was asked.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <map>

#include "codegen/codegen.h"
#include "driver/options.h"
#include "driver/pipeline.h"
#include "driver/report.h"
#include "support/excerpt.h"
#include "support/files.h"
#include "support/stack.h"
#include "support/text.h"
#include "tools/debugger/launch.h"
#include "tools/explorer/explorer.h"

namespace djc {
namespace {

constexpr int kRejectedStatus = 1;
constexpr int kWrongCallStatus = 2;
constexpr int kCourseRejectedStatus = 255;

struct Options {
  std::vector<std::string> files;
  std::optional<std::string> output;
  std::string emit;
  std::string diagnostics = "text";
  bool checkOnly = false;
  bool run = false;
  bool debug = false;
  std::string foreignDism;
  RunRequest request;
  Edition edition;
  CodegenOptions codegen;
};

int complain(std::string_view message) {
  std::fputs(renderHeading("djc", Severity::Error, message, wantsColour(stderr)).c_str(), stderr);
  return kWrongCallStatus;
}

// The path of each source of this call.
using SourceFiles = std::map<FileIdentity, std::string>;

// One source file, from its text to the exit status.
class Compilation {
 public:
  Compilation(const Options& options, const SourceFiles& sources, const std::string& path)
      : options_(options), sources_(sources), path_(path), source_(readSource(path)) {}

  int run() const {
    const Edition& edition = options_.edition;
    if (options_.emit == "tokens") return finish(dumpTokens(source_, edition));
    if (options_.emit == "ast") return finish(dumpTree(source_, edition));
    if (options_.emit == "ast-dot") return finish(dumpTreeDot(source_, edition));
    if (options_.emit == "symbols") return finish(dumpSymbols(source_, edition));

    const Outcome<CheckedProgram> checked = checkSource(source_, edition);
    if (!checked.value) return reject(checked.diagnostics);
    if (options_.checkOnly) return 0;
    if (options_.emit == "ir") return write(join(listIr(*checked.value, options_.codegen)));
    if (options_.emit == "cfg-dot") return write(toCfgDot(*checked.value, options_.codegen));
    if (options_.emit == "html") return write(toExplorerPage(source_, edition, *checked.value, options_.codegen));

    const SymbolTables& symbols = checked.value->symbols;
    if (!options_.foreignDism.empty())
      return debugForeignDism(symbols, options_.foreignDism, options_.request.maxSteps);

    const CompiledProgram compiled = generateCode(*checked.value, options_.codegen);
    if (options_.debug) return debugProgram({source_, symbols, compiled}, options_.request.maxSteps);
    if (options_.run) return runProgram({source_, symbols, compiled}, options_.request);
    return write(toDismText(compiled, source_));
  }

 private:
  static std::string join(const std::vector<ListingLine>& lines) {
    std::string text;
    for (const ListingLine& line : lines) text.append(line.text).append("\n");
    return text;
  }

  int finish(const Outcome<std::string>& dump) const {
    return dump.value ? write(*dump.value) : reject(dump.diagnostics);
  }

  int reject(const Diagnostics& diagnostics) const {
    if (options_.diagnostics == "course") {
      writeFile(std::string(kStandardStream), reportAsCourse(diagnostics, source_));
      return kCourseRejectedStatus;
    }
    const std::string report = options_.diagnostics == "json" ? reportAsJson(diagnostics, source_)
                                                              : reportAsText(diagnostics, source_, wantsColour(stderr));
    std::fputs(report.c_str(), stderr);
    return kRejectedStatus;
  }

  std::string outputPath() const {
    if (options_.output) return *options_.output;
    if (!options_.emit.empty() || path_ == kStandardStream) return std::string(kStandardStream);
    return path_.substr(0, path_.ends_with(".dj") ? path_.rfind('.') : std::string::npos) + ".dism";
  }

  int write(std::string_view text) const {
    const std::string output = outputPath();
    const std::optional<FileIdentity> identity = identifyOutput(output);
    if (identity && sources_.contains(*identity)) {
      const std::string& input = sources_.at(*identity);
      throw FileError(
          fmt::format("will not write over the source file {}", printable(input == kStandardStream ? output : input)));
    }
    writeFile(output, text);
    return 0;
  }

  const Options& options_;
  const SourceFiles& sources_;
  const std::string& path_;
  const Source source_;
};

// A file that fails does not stop the others. The status is the highest of them all.
int compileAll(const Options& options) {
  SourceFiles sources;
  for (const std::string& path : options.files) {
    if (const std::optional<FileIdentity> identity = identifyInput(path)) sources.emplace(*identity, path);
  }
  int status = 0;
  for (const std::string& path : options.files) {
    try {
      status = std::max(status, Compilation(options, sources, path).run());
    } catch (const FileError& error) {
      status = std::max(status, complain(error.what()));
    }
  }
  return status;
}

void declareRunOptions(CLI::App& app, Options& options) {
  app.add_flag("--run", options.run, "Compile and run, writing no file; the exit status is the halt code")
      ->group("Running");
  app.add_flag("--profile", options.request.profile, "Run, and report the steps by method and by line")
      ->group("Running");
  app.add_flag("--stats", options.request.stats, "Run, and report the steps, the code size and the peak memory")
      ->group("Running");
  app.add_option("--max-steps", options.request.maxSteps, "Stop a run after N steps")
      ->type_name("N")
      ->check(CLI::Range(std::int64_t{0}, INT64_MAX).description(""))
      ->group("Running");
  CLI::Option* debug =
      app.add_flag("--debug", options.debug, "Compile at -O0 and run in the debugger")->group("Running");
  app.add_option("--dism", options.foreignDism, "Debug this output of another compiler instead")
      ->type_name("FILE")
      ->needs(debug)
      ->group("Running");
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
  CLI::Option* emit = app.add_option("--emit", options.emit, "Print a stage in place of the DISM")
                          ->type_name("")
                          ->check(CLI::IsMember({"tokens", "ast", "ast-dot", "symbols", "ir", "cfg-dot", "html"}));
  app.add_flag("--check", options.checkOnly, "Stop after type checking")->excludes(output, emit);
  app.add_option("--diagnostics", options.diagnostics,
                 "Errors for people, for tools, or as the course's compilers print them")
      ->type_name("")
      ->check(CLI::IsMember({"text", "json", "course"}));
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
  } catch (const std::runtime_error& error) {
    throw UsageError(fmt::format("in DJC_FLAGS: {}", error.what()));
  }
  editions.keepAsDefaults();
}

void checkFiles(const Options& options) {
  if (options.files.empty()) throw UsageError("no file to compile; try `djc FILE.dj`, or `djc --help`");
  if (options.output && options.output->empty()) throw UsageError("-o needs a path");
  if (options.output && options.files.size() > 1)
    throw UsageError("-o names one output, but there are several source files");
}

void settleRunOptions(Options& options) {
  options.run = options.run || options.request.profile || options.request.stats;
  if (options.debug) options.codegen.optimise = false;
  if (!options.run && !options.debug) return;
  if (options.debug && (options.request.profile || options.request.stats)) {
    throw UsageError("--debug cannot be combined with --profile or --stats");
  }
  if (options.output || !options.emit.empty() || options.checkOnly) {
    throw UsageError("running or debugging cannot be combined with -o, --emit or --check");
  }
  if (options.files.size() > 1) throw UsageError("only one program can be run at a time");
}

// CLI11 would crowd each option's line of the help with those that it needs or excludes.
void tidyHelp(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    const std::string value = option->get_type_name();
    option->option_text(value.empty() ? " " : value.substr(value.starts_with(':') ? 1 : 0));
  }
}

// Nothing if the call was for --help or --version, which have been printed.
std::optional<Options> parseOptions(int argc, char** argv) {
  CLI::App app("Compiles Diminished Java to DISM. Writes FILE.dism beside each FILE.dj.", "djc");
  Options options;
  EditionOptions editions;
  declareOptions(app, options, editions);
  parseDefaults(app, options, editions);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    tidyHelp(app);
    std::ostringstream text;
    app.exit(request, text);
    writeFile(std::string(kStandardStream), text.str());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; try `djc --help`", error.what()));
  }
  options.edition = editions.edition();
  options.codegen.branchOnGreater = options.edition.branchesOnGreater;
  checkFiles(options);
  settleRunOptions(options);
  return options;
}

}  // namespace
}  // namespace djc

int main(int argc, char** argv) {
  using namespace djc;
  try {
    ignoreWriteSignals();
    const std::optional<Options> options = parseOptions(argc, argv);
    return options ? runOnLargeStack([&] { return compileAll(*options); }) : 0;
  } catch (const std::bad_alloc&) {
    return complain("out of memory");
  } catch (const std::exception& error) {
    return complain(printable(error.what()));
  }
}
