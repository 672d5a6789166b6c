// Runs the pipeline, and each fault's hook at its step. A tree that has been changed is printed and read again.
#include "tests/grader/faulty/mock.h"

#include <algorithm>
#include <utility>

#include "reference/source_printer.h"

namespace djc::testing {
namespace {

using Faults = std::vector<PlantedFault>;

// The program and its edition as a faulty scanner and parser understand them.
struct Reading {
  std::string text;
  Edition edition;

  Source source() const { return {"mock.dj", text}; }
};

Reading misread(const std::string& text, const Edition& edition, const Faults& faults) {
  Reading reading{text, edition};
  for (const PlantedFault& fault : faults) {
    if (fault.editEdition) fault.editEdition(reading.edition);
    if (fault.editText) reading.text = fault.editText(reading.text, reading.edition);
    if (!fault.editTree) continue;
    Outcome<ast::Program> parsed = parseSource(reading.source(), reading.edition);
    if (!parsed.diagnostics.empty()) continue;
    TreeEditor editor(*parsed.value);
    fault.editTree(editor);
    if (editor.isChanged) reading.text = reference::toSource(editor.tree, reading.edition.precedence);
  }
  return reading;
}

bool overlooksAll(const Diagnostics& diagnostics, const Reading& reading, const Faults& faults) {
  if (diagnostics.all().front().stage != Stage::Check) return false;
  const ast::Program tree = *parseSource(reading.source(), reading.edition).value;
  return std::ranges::all_of(diagnostics.all(), [&](const Diagnostic& error) {
    return std::ranges::any_of(
        faults, [&](const PlantedFault& fault) { return fault.overlooks && fault.overlooks(error, tree); });
  });
}

// An edit may leave the program ill typed, as when a method is copied into a subclass. It is then compiled rightly.
void miscompile(MockResult& result, const Edition& edition, const PlantedFault& fault) {
  ast::Program tree = result.program->tree;
  TreeEditor editor(tree);
  fault.editCheckedTree(editor, *result.program);
  if (!editor.isChanged) return;
  const Source source("mock.dj", reference::toSource(tree, edition.precedence));
  Outcome<CheckedProgram> edited = checkSource(source, edition);
  if (edited.diagnostics.empty()) result = {std::move(edited.value), source};
}

}  // namespace

std::vector<PlantedFault> allFaults() {
  Faults all;
  const auto addAll = [&](Part part, Faults faults) {
    for (PlantedFault& fault : faults) all.emplace_back(std::move(fault)).part = part;
  };
  addAll(Part::Scanner, scannerFaults());
  addAll(Part::Parser, parserFaults());
  addAll(Part::Checker, checkerFaults());
  addAll(Part::Generator, generatorFaults());
  return all;
}

std::function<bool(const Edition&)> with(Feature feature) {
  return [feature](const Edition& edition) { return edition.has(feature); };
}

std::function<bool(const Edition&)> without(Feature feature) { return std::not_fn(with(feature)); }

MockResult compileWithFaults(const std::string& text, const Edition& edition, const Faults& faults) {
  const Reading reading = misread(text, edition, faults);
  Outcome<CheckedProgram> checked = checkSource(reading.source(), reading.edition);
  if (!checked.diagnostics.empty()) {
    if (!overlooksAll(checked.diagnostics, reading, faults)) return {};
    const Source nothing("mock.dj", "main { 0; }");
    return {checkSource(nothing, edition).value, nothing};
  }
  MockResult result{std::move(checked.value), reading.source()};
  for (const PlantedFault& fault : faults) {
    if (fault.refuses && fault.refuses(*result.program)) return {};
    if (fault.crashesOn && fault.crashesOn(*result.program)) return {.crashes = true};
  }
  for (const PlantedFault& fault : faults) {
    if (fault.editCheckedTree) miscompile(result, reading.edition, fault);
  }
  for (const PlantedFault& fault : faults) {
    if (fault.editLayout) fault.editLayout(result.program->symbols);
  }
  return result;
}

std::optional<std::string> dumpWithFaults(const std::string& text, const Edition& edition, Product product,
                                          const Faults& faults) {
  const Reading reading = misread(text, edition, faults);
  Outcome<std::string> dump = compileTo(reading.source(), reading.edition, product);
  if (!dump.diagnostics.empty()) return std::nullopt;
  for (const PlantedFault& fault : faults) {
    if (fault.editDump) fault.editDump(*dump.value);
  }
  return dump.value;
}

}  // namespace djc::testing
