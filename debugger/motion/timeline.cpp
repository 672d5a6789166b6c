// Every way forward ends in `arrive`, which makes the checkpoints and repeats the edits.
#include "debugger/motion/timeline.h"

#include <algorithm>

namespace djc::dism {
namespace {

constexpr std::size_t kMostCheckpoints = 64;
constexpr std::uint64_t kFirstInterval = std::uint64_t{1} << 16;
constexpr std::uint64_t kNearbySteps = std::uint64_t{1} << 14;

}  // namespace

Timeline::Timeline(const Program& program, Engine engine, std::vector<Link> links, Console& live,
                   std::span<std::uint64_t> counts)
    : program_(program),
      code_(decode(program)),
      engine_(engine),
      links_(std::move(links)),
      live_(live),
      tracking_{links_, stack_.get(), counts} {
  restart();
}

void Timeline::restart() {
  machine_ = makeMachine();
  stack_->depth = 0;
  numbers_.clear();
  numbersUsed_ = 0;
  numbersPrinted_ = 0;
  firstUnprintedStep_ = 0;
  furthestLeft_ = 0;
  edits_.clear();
  checkpoints_.clear();
  nearby_.reset();
  interval_ = kFirstInterval;
  arrive();
}

std::optional<Word> Timeline::read() {
  if (numbersUsed_ == numbers_.size()) {
    const std::optional<Word> number = live_.read();
    if (!number) return std::nullopt;
    numbers_.push_back(*number);
  }
  return numbers_[numbersUsed_++];
}

bool Timeline::print(Word number) {
  ++numbersPrinted_;
  if (now() < firstUnprintedStep_) return true;
  firstUnprintedStep_ = now() + 1;
  return live_.print(number);
}

std::unique_ptr<Timeline::Checkpoint> Timeline::capture() const {
  auto checkpoint = std::make_unique<Checkpoint>();
  checkpoint->machine = *machine_;
  checkpoint->calls.assign(calls().begin(), calls().end());
  checkpoint->numbersUsed = numbersUsed_;
  checkpoint->numbersPrinted = numbersPrinted_;
  return checkpoint;
}

void Timeline::restore(const Checkpoint& checkpoint) {
  *machine_ = checkpoint.machine;
  std::ranges::copy(checkpoint.calls, stack_->sites.begin());
  stack_->depth = static_cast<Word>(checkpoint.calls.size());
  numbersUsed_ = checkpoint.numbersUsed;
  numbersPrinted_ = checkpoint.numbersPrinted;
  arrive();
}

void Timeline::arrive() {
  auto edit = std::ranges::lower_bound(edits_, now(), {}, &Edit::step);
  for (; edit != edits_.end() && edit->step == now(); ++edit) edit->place.in(*machine_) = edit->value;
  if (now() == checkpoints_.size() * interval_) checkpoints_.push_back(capture());
  if (checkpoints_.size() > kMostCheckpoints) {
    for (std::size_t index = 1; 2 * index < checkpoints_.size(); ++index) {
      checkpoints_[index] = std::move(checkpoints_[2 * index]);
    }
    checkpoints_.resize((checkpoints_.size() + 1) / 2);
    interval_ *= 2;
  }
  nextEvent_ = std::min(checkpoints_.size() * interval_, edit == edits_.end() ? kNoStepLimit : edit->step);
}

Status Timeline::forward() {
  const Status status = stepTracked(code_, *machine_, *this, tracking_);
  if (status == Status::Halted) --machine_->steps;
  if (now() == nextEvent_) arrive();
  return status;
}

void Timeline::hurry(std::uint64_t limit, const std::vector<Word>& traps) {
  std::optional<Runner>& runner = traps.empty() ? plainRunner_ : trappingRunner_;
  if (!runner || (!traps.empty() && traps != traps_)) {
    std::vector<Word> stops = traps;
    // Halts, input and output are left to `forward`, so that a hurried stretch can be taken back unnoticed.
    for (Word address = 0; address < code_.size(); ++address) {
      if (code_[address].kind >= Kind::Read) stops.push_back(address);
    }
    runner.emplace(program_, RunOptions{.engine = engine_}, tracking_, stops);
    if (!traps.empty()) traps_ = traps;
  }
  runner->run(*machine_, *this, std::min(limit, nextEvent_));
  if (now() == nextEvent_) arrive();
}

bool Timeline::hurryPast(std::span<const Word> addresses, std::uint64_t limit, const std::vector<Word>& traps) {
  const std::uint64_t start = now();
  for (const Word address : addresses) machine_->written[address] = false;
  hurry(limit, traps);
  const bool wasWritten = std::ranges::any_of(addresses, [this](Word address) {
    return machine_->written[address] || wasJustEdited({Place::Kind::Memory, address});
  });
  if (wasWritten) seek(start);
  return !wasWritten;
}

void Timeline::runTo(std::uint64_t step) {
  while (now() < step) {
    hurry(step, {});
    if (now() < step && forward() != Status::Running) return;
  }
}

void Timeline::seek(std::uint64_t step) {
  furthestLeft_ = furthest();
  const std::vector<std::uint64_t> counts(tracking_.counts.begin(), tracking_.counts.end());
  const Checkpoint* start = checkpoints_[std::min<std::size_t>(step / interval_, checkpoints_.size() - 1)].get();
  if (nearby_ && nearby_->machine.steps <= step && nearby_->machine.steps > start->machine.steps) start = nearby_.get();
  restore(*start);
  if (step - now() > 2 * kNearbySteps) {
    runTo(step - kNearbySteps);
    nearby_ = capture();
  }
  runTo(step);
  std::ranges::copy(counts, tracking_.counts.begin());
}

std::uint64_t Timeline::checkpointBefore(std::uint64_t step) const { return (step - 1) / interval_ * interval_; }

std::vector<Jump> Timeline::lastJumps() {
  constexpr std::uint64_t kWatchedSteps = 4096;
  const std::uint64_t end = now();
  seek(end - std::min(end, kWatchedSteps));
  std::vector<Jump> jumps;
  runObserved(code_, *machine_, *this, end, [&](Word address) {
    if (isTaken(code_[address].kind, code_[address], machine_->registers)) jumps.push_back({address, machine_->pc});
    if (now() == nextEvent_) arrive();
  });
  seek(end);  // Those steps did not keep up the stack of calls.
  return jumps;
}

bool Timeline::wasJustEdited(Place place) const {
  return std::ranges::any_of(edits_, [&](const Edit& edit) { return edit.step == now() && edit.place == place; });
}

void Timeline::edit(Place place, Word value) {
  std::erase_if(edits_, [&](const Edit& later) { return later.step > now(); });
  edits_.push_back({now(), place, value});
  checkpoints_.resize(now() / interval_ + 1);
  nearby_.reset();
  firstUnprintedStep_ = now();
  furthestLeft_ = now();
  arrive();
}

}  // namespace djc::dism
