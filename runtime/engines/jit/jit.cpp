// Native code relies on the facts of the block where it is entered, so they are tested here before every entry.
#include "runtime/engines/jit/jit.h"

#include <algorithm>
#include <utility>

namespace djc::dism {

using Stop = NativeCode::Stop;

Jit::Jit(const Program& program, const Code& code, const TranslationOptions& options, const Machine& machine)
    : program_(program), code_(code), options_(options), hints_(code.size()) {
  compile(machine);
}

void Jit::compile(const Machine& machine) {
  reportCounts();
  native_.reset();
  native_ = translate(code_, flow_.emplace(program_, code_, hints_, machine), hints_, options_);
  slowSteps_ = 0;
}

void Jit::reportCounts() {
  if (!native_ || options_.tracking.counts.empty()) return;
  const std::span<std::uint64_t> changes = native_->countChanges();
  for (const Block& block : flow_->blocks()) {
    std::uint64_t count = 0;
    for (Word address = block.begin; address < block.end; ++address) {
      count += std::exchange(changes[address], 0);
      options_.tracking.counts[address] += count;
    }
  }
}

Stop Jit::enter(Machine& machine, std::uint64_t fuel) {
  const std::optional<Word> block = flow_->blockAt(machine.pc);
  if (!block) return Stop::NotEntered;
  const std::optional<Facts>& facts = flow_->blocks()[*block].facts;
  return facts && facts->holdFor(machine.registers) ? native_->run(*block, machine, fuel) : Stop::NotEntered;
}

void Jit::loosenCheck(const Machine& machine) {
  const Operation& access = code_[machine.pc];
  const std::optional<Range> bases = basesFor(access.immediate);
  if (!bases || machine.registers[access.left] > bases->high) {
    hints_[machine.pc].check = AddressCheck::Sum;
  } else if (hints_[machine.pc].check == AddressCheck::Roomy) {
    // It is likely a pointer into a stack at the top of memory, so its other uses would soon fail too.
    for (Word address = 0; address < code_.size(); ++address) {
      if (code_[address].left == access.left) {
        hints_[address].check = std::max(hints_[address].check, AddressCheck::Tight);
      }
    }
  }
}

void Jit::run(Machine& machine, std::uint64_t fuel) {
  constexpr std::uint64_t kCostOfSlowStep = 16;
  const Stop stop = enter(machine, fuel);
  if (stop == Stop::Plain) return;
  if (stop == Stop::NoLanding) hints_[machine.pc].isLanding = true;
  if (stop == Stop::AddressCheck) loosenCheck(machine);
  slowSteps_ += kCostOfSlowStep;
  if (slowSteps_ > costInSteps(code_)) compile(machine);
}

}  // namespace djc::dism
