// The program of a launch, compiled or loaded, as a target for the debugger.
#pragma once

#include <optional>

#include "debugger/target.h"
#include "editor/debug/launch.h"
#include "reference/explain/explain.h"

namespace djc::editor::dap {

class Debuggee {
 public:
  // It refers to the launch. If a program has errors, it shows them to the client and throws Refusal.
  Debuggee(const Launch& launch, reference::StackProvider onFreshStack, Client& client);
  Debuggee(const Debuggee&) = delete;
  Debuggee& operator=(const Debuggee&) = delete;
  ~Debuggee() = default;

  debugger::Target& target() { return *target_; }
  // The DISM that runs: a file, or else what djc has made of the DJ program.
  const Text& dism() const { return launch_.dism ? *launch_.dism : *generated_; }
  // The step at which the run is to stop first, if the launch names one or `explain` has found one.
  std::optional<std::uint64_t> firstStep() const { return firstStep_; }
  // Where an instruction comes from in the DJ program. Empty if that is not known.
  Span spanOf(Word address) const;

 private:
  void check(Client& client);
  void compile();
  void load(Client& client);
  void explain(reference::StackProvider onFreshStack, Client& client);

  const Launch& launch_;
  std::optional<std::uint64_t> firstStep_;
  std::optional<reference::Departure> departure_;
  // Each refers to those before it.
  std::optional<CheckedProgram> checked_;
  std::optional<CompiledProgram> compiled_;
  std::optional<Text> generated_;
  dism::LoadResult loaded_;
  std::optional<dism::Listing> listing_;
  std::optional<debugger::Target> target_;
};

}  // namespace djc::editor::dap
