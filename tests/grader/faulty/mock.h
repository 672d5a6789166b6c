// A mock of a student's compiler: djc with any choice of faults planted in it.
//
// A fault hooks into one step of the pipeline. Those of the code generator change the checked program, and our own back
// end then compiles that faithfully.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/pipeline.h"
#include "tests/grader/faulty/tree_editor.h"

namespace djc::testing {

enum class Part : std::uint8_t { Scanner, Parser, Checker, Generator };

// The hooks are in the order in which they run. Each fault sets one.
struct PlantedFault {
  std::string name;
  std::function<bool(const Edition&)> appliesTo = [](const Edition&) { return true; };

  std::function<void(Edition&)> editEdition;
  std::function<std::string(const std::string&, const Edition&)> editText;
  std::function<void(TreeEditor&)> editTree;
  std::function<void(std::string&)> editDump;
  std::function<bool(const Diagnostic&, const ast::Program&)> overlooks;
  std::function<bool(const CheckedProgram&)> refuses;
  std::function<bool(const CheckedProgram&)> crashesOn;
  std::function<void(TreeEditor&, const CheckedProgram&)> editCheckedTree;
  std::function<void(SymbolTables&)> editLayout;

  Part part = Part::Scanner;
};

std::vector<PlantedFault> scannerFaults();
std::vector<PlantedFault> parserFaults();
std::vector<PlantedFault> checkerFaults();
std::vector<PlantedFault> generatorFaults();
std::vector<PlantedFault> allFaults();

// For PlantedFault::appliesTo.
std::function<bool(const Edition&)> with(Feature feature);
std::function<bool(const Edition&)> without(Feature feature);

struct MockResult {
  std::optional<CheckedProgram> program;  // What the mock takes the program to mean; nothing if it does not accept it.
  Source source{"", ""};                  // The text of that program.
  bool crashes = false;
};

// Call these inside runOnLargeStack. The product is Product::Tokens or Product::Tree.
MockResult compileWithFaults(const std::string& text, const Edition& edition, const std::vector<PlantedFault>& faults);
std::optional<std::string> dumpWithFaults(const std::string& text, const Edition& edition, Product product,
                                          const std::vector<PlantedFault>& faults);

}  // namespace djc::testing
