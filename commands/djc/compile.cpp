// The pipeline returns text or errors. This file decides where they go.
#include "commands/djc/compile.h"

#include <algorithm>

#include "codegen/course/stack_machine.h"
#include "commands/debugging.h"
#include "editor/explorer/page.h"
#include "platform/heap.h"
#include "platform/messages.h"
#include "platform/output.h"

namespace djc {
namespace {

std::string reportFor(const Diagnostics& diagnostics, const Source& source, ReportFormat format) {
  return format == ReportFormat::Json ? reportAsJson(diagnostics, source)
                                      : reportAsText(diagnostics, source, wantsColour());
}

void warn(const Options& options, const Diagnostics& warnings, const Source& source) {
  if (!warnings.empty()) printMessage(reportFor(warnings, source, options.diagnostics));
}

int reject(const Options& options, const Diagnostics& diagnostics, const Source& source) {
  const int status = printRejection(diagnostics, source, options.diagnostics);
  if (options.diagnostics == ReportFormat::Text && source.name().ends_with(".dism")) {
    addNote("djc", "a .dism file is already compiled; run it with `sim-dism`");
  }
  return status;
}

int runOrDebug(const Options& options, const Source& source, const CheckedProgram& checked) {
  const DebugRequest debugging{{.maxSteps = options.request.maxSteps}, options.inputPath, options.firstStep};
  if (!options.foreignDism.empty()) {
    return debugForeignDism(source, checked, options.edition, options.foreignDism, debugging) ? 0 : 1;
  }
  const CompiledProgram compiled = options.courseLayout ? course::generate(checked, options.edition).compiled
                                                        : generateCode(checked, options.codegen);
  const Subject subject{source, checked.symbols, compiled};
  if (!options.debug) return runProgram(subject, options.request);
  debugProgram(subject, debugging);
  return 0;
}

std::string toPageOrStackCode(const Options& options, const Source& source, const CheckedProgram& checked) {
  if (!options.explore) return toText(course::list(course::generate(checked, options.edition), source));
  return options.courseLayout ? editor::toCourseExplorerPage(source, options.edition)
                              : editor::toExplorerPage(source, options.edition, options.codegen);
}

int compileFile(const Options& options, const std::string& path, const OutputWriter& writer) {
  constexpr std::size_t kHeapPerSourceByte = 48;
  const Source source = readSource(path);
  expectHeapUse(kHeapPerSourceByte * source.text().size());
  const std::string output =
      options.output.value_or(options.emits() ? std::string(kStandardStream) : dismPathFor(path));
  const bool writesStackCode = options.courseLayout && options.product == Product::Dism;
  if (options.checkOnly || options.explore || writesStackCode || options.run || options.debug) {
    const Outcome<CheckedProgram> checked = checkSource(source, options.edition, options.warnings);
    if (!checked.value) return reject(options, checked.diagnostics, source);
    warn(options, checked.diagnostics, source);
    if (options.run || options.debug) return runOrDebug(options, source, *checked.value);
    if (!options.checkOnly) writer.write(output, toPageOrStackCode(options, source, *checked.value));
    return 0;
  }
  const Outcome<std::string> text =
      compileTo(source, options.edition, options.product, options.codegen, options.warnings);
  if (!text.value) return reject(options, text.diagnostics, source);
  warn(options, text.diagnostics, source);
  writer.write(output, *text.value);
  return 0;
}

}  // namespace

// A file that fails does not stop the others. The status is the highest of them all.
int compileAll(const Options& options) {
  const OutputWriter writer(options.files);
  int status = 0;
  for (const std::string& path : options.files) {
    try {
      status = std::max(status, compileFile(options, path, writer));
    } catch (const FileError& error) {
      complain("djc", error);
      status = std::max(status, kWrongCallStatus);
    }
  }
  return status;
}

int printRejection(const Diagnostics& diagnostics, const Source& source, ReportFormat format) {
  constexpr int kRejectedStatus = 1;
  constexpr int kCourseRejectedStatus = 255;
  if (format == ReportFormat::Course) {
    writeStandardOutput(reportAsCourse(diagnostics, source));
    return kCourseRejectedStatus;
  }
  printMessage(reportFor(diagnostics, source, format));
  return kRejectedStatus;
}

}  // namespace djc
