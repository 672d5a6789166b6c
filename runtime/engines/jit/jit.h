// The native engine: translates a program on guesses, and again with what it has learnt if they cost too much.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/engines/jit/flow.h"
#include "runtime/engines/jit/native_code.h"

namespace djc::dism {

class Jit {
 public:
  Jit(const Program& program, const Code& code, const TranslationOptions& options, const Machine& machine);

  // About how many steps the interpreter runs in the time that a translation takes.
  static std::uint64_t costInSteps(const Code& code) { return 100'000 + 400 * std::uint64_t{code.size()}; }

  bool isUsable() const { return native_ != nullptr; }
  // Runs until an instruction that only `step` can carry out, or not at all if there is no way in at the PC.
  void run(Machine& machine, std::uint64_t fuel);
  // Brings Tracking::counts up to date.
  void reportCounts();

 private:
  void compile(const Machine& machine);
  void loosenCheck(const Machine& machine);
  NativeCode::Stop enter(Machine& machine, std::uint64_t fuel);

  const Program& program_;
  const Code& code_;
  TranslationOptions options_;
  std::vector<Hint> hints_;
  std::optional<Flow> flow_;
  std::unique_ptr<NativeCode> native_;
  std::uint64_t slowSteps_ = 0;  // Since the last translation.
};

}  // namespace djc::dism
