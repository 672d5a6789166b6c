// A text that comes with the request takes the place of the file of that name, be it a program, input or djc.flags.
#include "editor/debug/launch.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "editor/debug/paths.h"
#include "support/diagnostics.h"
#include "support/text.h"

namespace djc::editor::dap {
namespace {

constexpr std::uint64_t kUsualMaxOutput = 100'000;

class Files {
 public:
  Files(const Arguments& arguments, const Host& host)
      : folder_(arguments.text("cwd").value_or("")), texts_(arguments.object("files")), host_(host) {}

  std::optional<std::string> find(const std::string& path) const {
    for (const std::string& name : texts_.names()) {
      if (isSamePath(resolvePath(folder_, name), path)) return texts_.text(name);
    }
    try {
      return host_.readFile ? host_.readFile(path) : std::nullopt;
    } catch (const std::runtime_error& error) {
      throw Refusal(error.what());
    }
  }

  Text read(const std::string& name) const {
    std::string path = resolvePath(folder_, name);
    std::optional<std::string> contents = find(path);
    if (!contents) throw Refusal(fmt::format("There is no file `{}`.", printable(path)));
    // An editor hides the byte-order mark of a saved file, so it must not count as a column. Source drops it.
    const Source source("", std::move(*contents));
    return Text(std::string(source.text()), std::move(path));
  }

 private:
  std::string folder_;
  Arguments texts_;
  const Host& host_;
};

void readPrograms(Launch& launch, const Arguments& arguments, const Files& files) {
  const std::string program = arguments.requiredText("program");
  const std::optional<std::string> foreign = arguments.text("dism");
  if (program.ends_with(".dism")) {
    if (foreign) throw Refusal("With `dism`, `program` must be the DJ program that it was made from.");
    launch.dism = files.read(program);
  } else {
    launch.dj = files.read(program);
    if (foreign) launch.dism = files.read(*foreign);
  }
  launch.explains = arguments.flag("explain").value_or(false);
  if (launch.explains && !foreign) throw Refusal("`explain` needs another compiler's output, given as `dism`.");

  const std::string layout = arguments.text("layout").value_or("own");
  if (layout != "own" && layout != "course") throw Refusal("`layout` must be \"own\" or \"course\".");
  launch.followsCourse = layout == "course";
}

void readInput(Launch& launch, const Arguments& arguments, const Files& files) {
  std::optional<std::string> input = arguments.text("input");
  if (const std::optional<std::string> path = arguments.text("inputFile")) {
    if (input) throw Refusal("Give `input` or `inputFile`, but not both.");
    input = std::string(files.read(*path).source().text());
    if (const std::optional<std::string> problem = explainWrongEncoding(*input)) {
      throw Refusal(fmt::format("{}: {}", printable(*path), *problem));
    }
  }
  launch.asksForInput = arguments.flag("askForInput").value_or(!input);
  launch.input = input.value_or("");
}

Edition readEdition(const std::string& path, const Arguments& arguments, const Files& files, Host host,
                    Client& client) {
  host.readFile = [&files](const std::string& name) { return files.find(name); };
  const Settings settings = settingsFor(path, host, arguments.text("flags").value_or(""));
  if (!settings.complaint.empty()) client.sendOutput("stderr", settings.complaint + "\n");
  return settings.edition;
}

}  // namespace

Launch readLaunch(const Arguments& arguments, const Host& host, Client& client) {
  const Files files(arguments, host);
  Launch launch;
  readPrograms(launch, arguments, files);
  readInput(launch, arguments, files);
  if (launch.dj) launch.edition = readEdition(launch.dj->source().name(), arguments, files, host, client);

  launch.debugs = !arguments.flag("noDebug").value_or(false);
  launch.stopsOnEntry = arguments.flag("stopOnEntry").value_or(false);
  launch.stopsAtEnd = arguments.flag("stopAtEnd").value_or(false);
  launch.firstStep = arguments.count("atStep");
  launch.optimises = !launch.debugs && arguments.flag("optimise").value_or(true);
  launch.profiles = !launch.debugs && arguments.flag("profile").value_or(false);
  launch.maxSteps = arguments.count("maxSteps");
  launch.maxOutput = arguments.count("maxOutput").value_or(kUsualMaxOutput);
  return launch;
}

}  // namespace djc::editor::dap
