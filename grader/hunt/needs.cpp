// Reduction takes away all that it can, but some of what is left could as well be something else. In
//
//     main { false && printNat(0) == 0; }
//
// the `false` could be `0 == 1`, and the `==` could be `<`. So a trait is needed only if each program that is rewritten
// without it passes.
#include "grader/hunt/needs.h"

#include <set>
#include <string>

#include "grader/hunt/avoidance.h"

namespace djc::grader {
namespace {

constexpr int kRewritesOfEachTrait = 16;

// The reducer takes an error out of any context that it does not need. If one is left, the rule does not matter.
Traits needsOfMissedError(const Question& question) {
  Traits needs = traitsOfError(question);
  if (needs.rbegin()->suspicion == Suspicion::Context) {
    std::erase_if(needs, [](const Trait& trait) { return trait.suspicion == Suspicion::Detail; });
  }
  return needs;
}

}  // namespace

Traits needsOf(const Finding& finding, Hunter& hunter, const Hunter::Filter& allows, reference::Random& random) {
  const Trial& trial = finding.trial;
  const Case& reduced = trial.question.asked;
  if (!finding.repeats) return {};
  if (trial.verdict.fault == Fault::AcceptsInvalid || trial.verdict.fault == Fault::WrongLine) {
    return needsOfMissedError(trial.question);
  }
  std::set<std::string> seen = {reduced.source};
  const auto failsWithout = [&](const Trait& trait) {
    for (int rewrite = 0; rewrite < kRewritesOfEachTrait; ++rewrite) {
      const std::optional<std::string> source = rewriteWithout({trait}, reduced.source, trial.question.edition, random);
      if (!source || !seen.insert(*source).second) continue;
      const std::optional<Trial> variant = hunter.attemptVariant(trial, *source, reduced.input, allows);
      if (variant && !traitsOf(variant->question).contains(trait)) return true;
    }
    return false;
  };
  Traits needs = traitsOf(trial.question);
  // The most suspicious trait is tried last, and stays if no other does, so that there is something to avoid.
  for (const Trait& trait : Traits(needs)) {
    if (needs.size() > 1 && failsWithout(trait)) needs.erase(trait);
  }
  return needs;
}

}  // namespace djc::grader
