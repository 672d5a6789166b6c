// Reduced programs that show one fault are much alike, so they can be grouped by how far apart they are (Chen et al.,
// "Taming compiler fuzzers", 2013). Here the distance is that between the sets of traits that they need.
#include "grader/hunt/casebook.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace djc::grader {
namespace {

// The share of their needs that two findings must have in common. It is less if that includes some detail.
constexpr double kSimilarConstructs = 0.5;
constexpr double kSimilarDetails = 0.25;

constexpr std::size_t kMostMissedErrors = 3;  // Up to this many are each a fault of their own in any case.

Traits atLeast(Suspicion least, Traits traits) {
  std::erase_if(traits, [&](const Trait& trait) { return trait.suspicion < least; });
  return traits;
}

// The needs that are worth banning. Scaffolding is one of them only if nothing else is.
Traits notableNeeds(const Cause& cause) {
  const Traits notable = atLeast(Suspicion::Construct, cause.needs);
  return notable.empty() ? cause.suspects() : notable;
}

// Wrong code may show itself in any of these three ways.
Fault kindOf(const Cause& cause) {
  const Fault fault = cause.finding.trial.verdict.fault;
  return fault == Fault::BadDism || fault == Fault::Endless ? Fault::WrongResult : fault;
}

bool haveOneCause(const Cause& known, const Cause& found) {
  if (!known.finding.repeats || !found.finding.repeats) return known.finding.repeats == found.finding.repeats;
  if (kindOf(known) != kindOf(found) || commonTraits(found.suspects(), known.needs).empty()) return false;
  // If a valid program fails in the same way, the error in the other was beside the point.
  if (stageOf(known.finding.trial.question) && !stageOf(found.finding.trial.question)) return true;
  const Traits one = notableNeeds(known);
  const Traits other = notableNeeds(found);
  const Traits shared = commonTraits(one, other);
  const auto similarity =
      static_cast<double>(shared.size()) / static_cast<double>(one.size() + other.size() - shared.size());
  return similarity >= (atLeast(Suspicion::Detail, shared).empty() ? kSimilarConstructs : kSimilarDetails);
}

std::pair<std::size_t, std::size_t> lengthOf(const Cause& cause) {
  return {cause.finding.trial.lineCount(), cause.finding.trial.question.asked.source.size()};
}

void merge(Cause& kept, Cause other) {
  kept.needs = commonTraits(kept.needs, other.needs);
  kept.findingCount += other.findingCount;
  if (lengthOf(other) < lengthOf(kept)) kept.finding = std::move(other.finding);
}

}  // namespace

Traits Cause::suspects() const { return needs.empty() ? needs : atLeast(needs.rbegin()->suspicion, needs); }

bool Casebook::add(Cause found) {
  const std::size_t countBefore = causes_.size();
  // Each merger leaves fewer needs, which may bring another known cause close.
  for (auto known = causes_.begin(); known != causes_.end();) {
    if (haveOneCause(*known, found)) {
      merge(found, std::move(*known));
      causes_.erase(known);
      known = causes_.begin();
    } else {
      ++known;
    }
  }
  causes_.push_back(std::move(found));
  sort();
  return causes_.size() > countBefore;
}

void Casebook::mergeMissedErrors(Stage stage, Fault fault, std::uint64_t rejectionCount) {
  const auto isOther = [&](const Cause& cause) {
    const Trial& trial = cause.finding.trial;
    return !cause.finding.repeats || trial.verdict.fault != fault || stageOf(trial.question) != stage;
  };
  const auto missed = std::partition(causes_.begin(), causes_.end(), isOther);
  const auto count = static_cast<std::size_t>(causes_.end() - missed);
  if (count > kMostMissedErrors && count > rejectionCount) {
    for (auto other = missed + 1; other != causes_.end(); ++other) merge(*missed, std::move(*other));
    causes_.erase(missed + 1, causes_.end());
  }
  sort();
}

Traits Casebook::bans(bool isBold, reference::Random& random) const {
  Traits banned;
  for (const Cause& cause : causes_) {
    const Traits suspects = cause.suspects();
    if (isBold && !suspects.empty() && random.percent(75)) {
      banned.insert(*std::next(suspects.begin(), random.below(suspects.size())));
    } else {
      banned.merge(notableNeeds(cause));
    }
  }
  return banned;
}

void Casebook::sort() {
  std::stable_sort(causes_.begin(), causes_.end(),
                   [](const Cause& one, const Cause& other) { return lengthOf(one) < lengthOf(other); });
}

}  // namespace djc::grader
