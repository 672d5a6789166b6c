// Takes a DJ program as far through the back end as a test wants to look.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/codegen.h"
#include "codegen/opt/passes.h"

namespace djc::testing {

// Throws if the program is rejected. The edition is `all`.
CheckedProgram checked(std::string_view text);

// A program lowered to tidy SSA, with the analyses that passes ask for.
class Subject {
 public:
  explicit Subject(std::string_view text);

  // By its name in the printed IR.
  ir::Function& operator[](std::string_view name);
  void runOnLoops(bool (*pass)(opt::Context&, ir::Function&, const ir::Flow&), std::string_view name);
  // Verifies the function, tidies it, verifies it again and prints it, with a line break first to suit raw strings.
  std::string show(std::string_view name);

  CheckedProgram program;
  ir::Module module;
  opt::Context context;
};

struct Execution {
  std::vector<dism::Word> printed;
  dism::Word haltCode = 0;
  std::uint64_t steps = 0;
};

// With the verifier on.
std::string dismOf(std::string_view text, CodegenOptions options = {});
// Goes through the text and the loader. Throws if the program does not halt.
Execution execute(std::string_view text, std::string_view input = "", const CodegenOptions& options = {});

// `part(0)`, `part(1)` and so on, joined.
std::string repeated(int count, const std::function<std::string(const std::string&)>& part);

}  // namespace djc::testing
