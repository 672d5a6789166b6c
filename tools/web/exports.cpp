// The entry points of the WebAssembly module. web/core/core.ts gives each its TypeScript form.
#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "codegen/course/stack_machine.h"
#include "driver/pipeline.h"
#include "driver/report.h"
#include "editor/debug/adapter.h"
#include "editor/explorer/listings.h"
#include "editor/explorer/page.h"
#include "editor/language/server.h"
#include "tools/web/editions.h"
#include "tools/web/host.h"

namespace djc::web {
namespace {

editor::Host makeHost() { return {.readFile = readFile}; }

// A program and its options. The arguments begin with its name, its text and its flags.
struct Request {
  static constexpr std::size_t kArgumentCount = 3;

  Request(Texts& arguments, bool optimise)
      : source(arguments.at(0), std::move(arguments.at(1))),
        settings(editor::settingsFor(arguments.at(0), makeHost(), arguments.at(2))),
        codegen{.optimise = optimise, .branchOnGreater = settings.edition.branchesOnGreater} {
    if (!settings.complaint.empty()) throw UsageError(settings.complaint);
  }

  Source source;
  editor::Settings settings;
  CodegenOptions codegen;
};

// The errors or warnings, and then what `make` gives, unless the program is rejected.
Texts checkAndMake(const Request& request, const std::function<std::string(const CheckedProgram&)>& make) {
  const Outcome<CheckedProgram> checked =
      checkSource(request.source, request.settings.edition, request.settings.warnings);
  Texts answer{reportAsText(checked.diagnostics, request.source, false)};
  if (checked.value) answer.push_back(make(*checked.value));
  return answer;
}

editor::LanguageServer& server() {
  static editor::LanguageServer server(makeHost());
  return server;
}

editor::DebugAdapter& adapter() {
  // WebAssembly has only the one stack.
  static editor::DebugAdapter adapter(makeHost(), [](const std::function<int()>& work) { return work(); });
  return adapter;
}

}  // namespace

[[clang::export_name("listEditions")]] void listEditions() {
  serve([](Texts& /*arguments*/) { return Texts{describeEditions().dump()}; });
}

[[clang::export_name("readEdition")]] void readEdition() {
  serve([](Texts& arguments) {
    EditionOptions options;
    options.read(arguments.at(0));
    return Texts{describeSwitches(options.edition()).dump()};
  });
}

[[clang::export_name("compile")]] void compile(bool optimise, bool courseLayout) {
  serve([=](Texts& arguments) {
    const Request request(arguments, optimise);
    return checkAndMake(request, [&](const CheckedProgram& checked) {
      return courseLayout ? toText(course::list(course::generate(checked, request.settings.edition), request.source))
                          : toDismText(generateCode(checked, request.codegen), request.source);
    });
  });
}

[[clang::export_name("explore")]] void explore(bool optimise, bool courseLayout) {
  serve([=](Texts& arguments) {
    const Request request(arguments, optimise);
    return checkAndMake(request, [&](const CheckedProgram& /*checked*/) {
      return courseLayout ? editor::toCourseExplorerPage(request.source, request.settings.edition)
                          : editor::toExplorerPage(request.source, request.settings.edition, request.codegen);
    });
  });
}

// After the program come the pass to show, and the ids of the listings.
[[clang::export_name("listStages")]] void listStages(bool optimise) {
  serve([=](Texts& arguments) {
    Request request(arguments, optimise);
    request.codegen.shownPass = arguments.at(Request::kArgumentCount);
    const std::span<const std::string> ids = std::span(arguments).subspan(Request::kArgumentCount + 1);
    return Texts{editor::describeListings(request.source, request.settings.edition, request.codegen, ids).dump()};
  });
}

[[clang::export_name("tellServer")]] void tellServer() {
  serve([](Texts& arguments) { return server().receive(arguments.at(0)); });
}

[[clang::export_name("tellAdapter")]] void tellAdapter() {
  serve([](Texts& arguments) { return adapter().receive(arguments.at(0)); });
}

[[clang::export_name("runSlice")]] void runSlice() {
  serve([](Texts& /*arguments*/) { return adapter().runSlice(); });
}

[[clang::export_name("isBusy")]] bool isBusy() { return adapter().isBusy(); }

[[clang::export_name("hasExited")]] bool hasExited() { return adapter().hasExited(); }

}  // namespace djc::web
