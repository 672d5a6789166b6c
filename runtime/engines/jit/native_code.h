// A DISM program as machine code of the host.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/engines/jit/flow.h"
#include "runtime/engines/tracking.h"

namespace djc::dism {

struct TranslationOptions {
  bool countsSteps = false;
  Tracking tracking;
};

class NativeCode {
 public:
  // Why native code stopped before the instruction at the PC.
  enum class Stop : std::uint8_t { Plain, NoLanding, AddressCheck, NotEntered };

  virtual ~NativeCode() = default;
  // Runs from a block whose facts hold. If steps are counted, it runs at most `fuel` of them.
  virtual Stop run(Word block, Machine& machine, std::uint64_t fuel) const = 0;
  // If counts are tracked: how much more often each instruction has run than the one before it in its block.
  virtual std::span<std::uint64_t> countChanges() = 0;
};

// Gives nothing on a processor that we have no translator for, or if the system refuses executable memory.
std::unique_ptr<NativeCode> translate(const Code& code, const Flow& flow, const std::vector<Hint>& hints,
                                      const TranslationOptions& options);

}  // namespace djc::dism
