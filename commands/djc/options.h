// What a call of djc asks for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/djc/launch.h"
#include "driver/options.h"
#include "driver/pipeline.h"
#include "driver/report.h"

namespace djc {

struct Options {
  std::vector<std::string> files;
  std::optional<std::string> output;
  Product product = Product::Dism;
  bool courseLayout = false;
  bool explore = false;  // --emit=html
  ReportFormat diagnostics = ReportFormat::Text;
  WarningOptions warnings{WarningLevel::Default};
  bool lsp = false;
  bool dap = false;
  bool checkOnly = false;
  bool run = false;
  bool debug = false;
  std::string foreignDism;
  std::optional<std::string> inputPath;    // --input
  std::optional<std::uint64_t> firstStep;  // --at-step
  RunRequest request;
  EditionOptions editionOptions;  // As they were given, for a server to combine with each file's djc.flags.
  Edition edition;
  CodegenOptions codegen;

  bool emits() const { return explore || product != Product::Dism; }
};

// Nothing if the call was for --help or --version, which have been printed. Throws UsageError.
std::optional<Options> parseOptions(int argc, char** argv);

}  // namespace djc
