// With no options, sim-dism takes its arguments as the course's simulator does.
#include "commands/sim_dism/options.h"

#include "commands/command_line.h"

namespace djc::dism {
namespace {

// The course's simulator takes any second argument as TRACE, even one that looks like an option.
bool wantsTrace(const CLI::App& app, std::string_view lastArgument) {
  const std::vector<std::string> unknown = app.remaining();
  const std::size_t count = unknown.size() + app.count("TRACE");
  if (count > 1 || (!unknown.empty() && (unknown[0] != lastArgument || app.count("FILE") == 0))) {
    refuseCall(app, CLI::ExtrasError(unknown).what());
  }
  if (app.count("FILE") == 0) refuseCall(app, "no file to run");
  return count == 1;
}

}  // namespace

std::optional<SimulatorOptions> parseOptions(int argc, char** argv) {
  SimulatorOptions options;
  CLI::App app("Runs a DISM program. With no options it is a drop-in for the course's simulator.", "sim-dism");
  std::string engine = "auto";
  std::string branch;
  std::string trace;
  app.add_option("FILE", options.path, "The program")->type_name("");
  app.add_option("TRACE", trace, "Any second argument prints each instruction, with the registers and memory")
      ->type_name("");
  app.add_flag("--quiet", options.quiet, "Print only the program's numbers, and exit with its halt code");
  app.add_option("--engine", engine, "How to run it; all give the same results")
      ->type_name("")
      ->check(CLI::IsMember({"auto", "interpreter", "jit"}));
  app.add_option("--branch", branch, "Accept only this one of the two opcodes")
      ->type_name("")
      ->check(CLI::IsMember({"blt", "bgt"}));
  CLI::Option* debug = app.add_flag("--debug", options.debug, "Run it in the debugger");
  app.add_flag("--profile", options.profile, "Report the steps by label and by opcode")->excludes(debug);
  app.add_flag("--stats", options.stats, "Report the steps, the code size and the peak memory")->excludes(debug);
  addStepLimit(app, options.run.maxSteps, "Stop with a fault after N steps");
  app.set_version_flag("--version", "sim-dism " DJC_VERSION);
  app.allow_extras();
  if (!parseCommandLine(app, argc, argv)) return std::nullopt;
  options.trace = wantsTrace(app, argv[argc - 1]);
  if (options.trace && (options.debug || options.profile)) {
    refuseCall(app, "a second argument asks for a trace, which cannot be combined with --debug or --profile");
  }
  if (engine != "auto") options.run.engine = engine == "jit" ? Engine::Jit : Engine::Interpreter;
  if (!branch.empty()) options.branches = branch == "blt" ? BranchSet::OnlyBlt : BranchSet::OnlyBgt;
  options.run.countSteps = options.stats || options.profile;
  return options;
}

}  // namespace djc::dism
