// The stages are those of `djc --debug`, and the messages are the same.
#include "editor/debug/debuggee.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "codegen/course/stack_machine.h"
#include "driver/pipeline.h"
#include "driver/report.h"
#include "editor/debug/paths.h"
#include "reference/explain/report.h"
#include "runtime/reports/fault_report.h"
#include "support/text.h"

namespace djc::editor::dap {
namespace {

// An explanation cannot be made in slices, so the client waits for it. This many steps take a few seconds.
constexpr std::uint64_t kUsualStepsExplained = 100'000'000;

[[noreturn]] void refuseProgram(const Source& source, Span firstError, const std::string& message) {
  throw Refusal(fmt::format("{} has an error on line {}: {}", printable(fileNameOf(source.name())),
                            source.lineOf(firstError.begin), message));
}

std::string_view nameOf(reference::Explanation::Verdict verdict) {
  using enum reference::Explanation::Verdict;
  if (verdict == Unknown) return "unknown";
  return verdict == Right ? "right" : "wrong";
}

}  // namespace

Debuggee::Debuggee(const Launch& launch, reference::StackProvider onFreshStack, Client& client)
    : launch_(launch), firstStep_(launch.firstStep) {
  if (launch.dj) check(client);
  if (!launch.dism) compile();
  load(client);
  if (launch.explains) explain(onFreshStack, client);

  if (compiled_) {
    target_.emplace(*listing_, Subject{launch.dj->source(), checked_->symbols, *compiled_});
  } else if (checked_ && launch.debugs) {
    target_.emplace(*listing_, launch.dj->source(), checked_->symbols,
                    debugger::learnerFor(*checked_, launch.edition, loaded_.program, onFreshStack,
                                         firstStep_.value_or(0), launch.maxSteps.value_or(dism::kNoStepLimit)));
  } else {
    target_.emplace(*listing_);
  }
}

// Following a run teaches nothing about the code that goes wrong, but an explanation says what that code was for.
Span Debuggee::spanOf(Word address) const {
  const Span span = target_->spanOf(address);
  const bool isBlamed = departure_ && std::ranges::count(departure_->instructions, address) > 0;
  return span.empty() && isBlamed ? departure_->span : span;
}

void Debuggee::check(Client& client) {
  const Source& source = launch_.dj->source();
  Outcome<CheckedProgram> outcome = checkSource(source, launch_.edition);
  checked_ = std::move(outcome.value);
  if (checked_) return;
  client.sendOutput("stderr", reportAsText(outcome.diagnostics, source, false));
  const Diagnostic& first = outcome.diagnostics.all().front();
  refuseProgram(source, first.span, first.message);
}

void Debuggee::compile() {
  const Edition& edition = launch_.edition;
  compiled_ =
      launch_.followsCourse
          ? course::generate(*checked_, edition).compiled
          : generateCode(*checked_, {.optimise = launch_.optimises, .branchOnGreater = edition.branchesOnGreater});
  generated_.emplace(toDismText(*compiled_, launch_.dj->source()), "the DISM");
}

void Debuggee::load(Client& client) {
  const Source& source = dism().source();
  loaded_ = dism::load(source, launch_.explains ? reference::branchesOf(launch_.edition) : dism::BranchSet::Both);
  client.sendOutput("stderr", dism::reportRemarks(source, loaded_, false));
  if (loaded_.error) refuseProgram(source, loaded_.error->remarks.front().span, loaded_.error->remarks.front().message);
  listing_.emplace(source, loaded_);
}

void Debuggee::explain(reference::StackProvider onFreshStack, Client& client) {
  const reference::Trial trial{*checked_,     launch_.edition, loaded_.program,
                               launch_.input, onFreshStack,    launch_.maxSteps.value_or(kUsualStepsExplained)};
  const reference::Explanation explanation = reference::explain(trial);
  const std::string report = reference::report(explanation, trial, launch_.dj->source(), *listing_, false);
  Json body = {{"verdict", nameOf(explanation.verdict)}, {"report", report}};
  departure_ = explanation.departure;
  if (departure_) {
    const std::uint64_t step = departure_->steps.empty() ? 0 : departure_->steps.front().begin;
    body["step"] = step;
    body["place"] = client.placeOf(*launch_.dj, departure_->span);
    if (!firstStep_) firstStep_ = step;
  }
  client.sendOutput("console", report);
  client.sendEvent("dj/explained", std::move(body));
}

}  // namespace djc::editor::dap
