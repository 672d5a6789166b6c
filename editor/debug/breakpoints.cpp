// The requests that say where the program is to stop. Each gives all the breakpoints of one group, and one that cannot
// be set is answered with the reason, without harm to the others.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "editor/debug/paths.h"
#include "editor/debug/requests.h"
#include "support/diagnostics.h"
#include "support/numbers.h"

namespace djc::editor::dap {
namespace {

using debugger::Breakpoint;
using Group = Context::Group;

// Gives the location of a breakpoint as the session takes it, or the `dataId` of a watchpoint. Throws Refusal.
using Locator = std::function<std::string(const Arguments& wanted)>;

Json toJson(const Context& context, const Breakpoint& breakpoint, bool isInDism) {
  Json result = {{"id", breakpoint.number}, {"verified", !breakpoint.isPending()}};
  if (breakpoint.isPending()) {
    result["reason"] = "pending";
    result["message"] = "Its code will be known once a run has reached it.";
  }
  if (!breakpoint.address) return result;
  const Word address = *breakpoint.address;
  result["instructionReference"] = std::to_string(address);
  if (address >= context.listing().size()) return result;
  const std::uint32_t line = isInDism ? context.listing().lineOf(address) : context.target().lineOf(address);
  if (line == 0) return result;
  result["source"] = sourceOf(context, isInDism);
  result["line"] = context.client.toClientLine(line);
  return result;
}

// A hit count of N passes the first N - 1.
Word ignoreCountFor(std::string_view hitCount) {
  if (hitCount.empty()) return 0;
  const std::optional<Word> count = toNumber<Word>(hitCount);
  if (!count || *count == 0) throw Refusal(fmt::format("{} is not a hit count, such as 3.", quote(hitCount)));
  return *count - 1;
}

Breakpoint& addWatchpoint(Context& context, const std::string& dataId, std::string_view condition) {
  const std::optional<std::size_t> index = toNumber<std::size_t>(dataId);
  if (!index || *index >= context.watchables.size()) throw Refusal("This value belongs to another run.");
  const auto& [name, value] = context.watchables[*index];
  return context.session.addWatchpoint(name, value, condition);
}

// Takes the breakpoint from `old` if it is there, and otherwise makes it.
ClientBreakpoint obtain(Context& context, Group group, const std::string& location, const Arguments& wanted,
                        std::vector<ClientBreakpoint>& old) {
  const std::string condition = wanted.text("condition").value_or("");
  const Word ignoreCount = ignoreCountFor(debugger::trimmed(wanted.text("hitCondition").value_or("")));
  std::string key = fmt::format("{}\n{}\n{}", location, ignoreCount, condition);
  if (const auto found = std::ranges::find(old, key, &ClientBreakpoint::key); found != old.end()) {
    ClientBreakpoint kept = std::move(*found);
    old.erase(found);
    return kept;
  }
  Breakpoint& breakpoint = group == Group::Data ? addWatchpoint(context, location, condition)
                                                : context.session.addBreakpoint(location, condition);
  breakpoint.ignoreCount = ignoreCount;
  const bool isInDism = group == Group::DismLines || group == Group::Instructions ||
                        (group == Group::Functions && !context.target().sourceLineNamedBy(location));
  return {std::move(key), breakpoint.number, isInDism, breakpoint.isPending()};
}

Json refused(std::string_view reason) { return {{"verified", false}, {"reason", "failed"}, {"message", reason}}; }

Json refuseAll(const Arguments& arguments, std::string_view reason) {
  return {{"breakpoints", std::vector<Json>(arguments.list("breakpoints").size(), refused(reason))}};
}

Json replaceGroup(Context& context, Group group, const Arguments& arguments, const Locator& locate) {
  if (!context.launch.debugs) return refuseAll(arguments, "The program is running without the debugger.");
  const std::vector<Arguments> allWanted = arguments.list("breakpoints");
  std::vector<ClientBreakpoint>& current = context.breakpoints[group];
  std::vector<ClientBreakpoint> old = std::exchange(current, {});
  Json results = Json::array();
  for (const Arguments& wanted : allWanted) {
    try {
      const ClientBreakpoint& added = current.emplace_back(obtain(context, group, locate(wanted), wanted, old));
      results.push_back(toJson(context, *context.session.findBreakpoint(added.number), added.isInDism));
    } catch (const Refusal& refusal) {
      results.push_back(refused(refusal.what()));
    }
  }
  for (const ClientBreakpoint& unwanted : old) context.session.deleteBreakpoint(unwanted.number);
  return {{"breakpoints", std::move(results)}};
}

// An editor sends the breakpoints of all its files, whichever program is running.
Json setLines(Context& context, const Arguments& arguments) {
  const Arguments source = arguments.object("source");
  const std::string path = source.text("path").value_or("");
  const auto isOf = [&](const std::optional<Text>& file) { return file && isSamePath(file->source().name(), path); };
  const bool isDism = source.count("sourceReference") == kDismReference || isOf(context.launch.dism);
  if (!isDism && !isOf(context.launch.dj)) return refuseAll(arguments, "This file is not part of the program.");
  return replaceGroup(context, isDism ? Group::DismLines : Group::DjLines, arguments, [&](const Arguments& wanted) {
    return fmt::format("program.{}:{}", isDism ? "dism" : "dj", context.client.lineFrom(wanted.requiredCount("line")));
  });
}

Json setFunctions(Context& context, const Arguments& arguments) {
  return replaceGroup(context, Group::Functions, arguments, [](const Arguments& wanted) {
    return std::string(debugger::trimmed(wanted.requiredText("name")));
  });
}

Json setInstructions(Context& context, const Arguments& arguments) {
  return replaceGroup(context, Group::Instructions, arguments, [](const Arguments& wanted) {
    return fmt::format("*{}", addressIn(wanted, "instructionReference"));
  });
}

Json setData(Context& context, const Arguments& arguments) {
  return replaceGroup(context, Group::Data, arguments,
                      [](const Arguments& wanted) { return wanted.requiredText("dataId"); });
}

// There is nothing to choose, since every failure stops the program.
Json setExceptions(Context& /*context*/, const Arguments& /*arguments*/) { return Json::object(); }

// The name is that of a variable in a container, or else an expression.
Json offerWatchpoint(Context& context, const Arguments& arguments) {
  const std::string name = arguments.requiredText("name");
  const debugger::Value value = arguments.count("variablesReference").value_or(0) != 0
                                    ? findVariable(context, arguments)
                                    : context.session.evaluate(name, frameIn(arguments));
  if (!value.place) {
    return {{"dataId", nullptr}, {"description", fmt::format("{} is kept nowhere, so it cannot change.", quote(name))}};
  }
  context.watchables.emplace_back(name, value);
  return {{"dataId", std::to_string(context.watchables.size() - 1)},
          {"description", name},
          {"accessTypes", Json::array({"write"})}};
}

}  // namespace

void reportChangedBreakpoints(Context& context) {
  const auto isDeleted = [&](const ClientBreakpoint& each) {
    return context.session.findBreakpoint(each.number) == nullptr;
  };
  for (auto& [group, breakpoints] : context.breakpoints) {
    for (ClientBreakpoint& known : breakpoints) {
      const Breakpoint* actual = context.session.findBreakpoint(known.number);
      if (actual == nullptr) {
        const Json removed = {{"id", known.number}, {"verified", false}};
        context.client.sendEvent("breakpoint", {{"reason", "removed"}, {"breakpoint", removed}});
      } else if (std::exchange(known.isPending, actual->isPending()) != actual->isPending()) {
        context.client.sendEvent("breakpoint",
                                 {{"reason", "changed"}, {"breakpoint", toJson(context, *actual, known.isInDism)}});
      }
    }
    std::erase_if(breakpoints, isDeleted);
  }
}

std::span<const Request> breakpointRequests() {
  using enum Request::Kind;
  static constexpr auto kRequests = std::to_array<Request>({
      {"setBreakpoints", setLines, Always},
      {"setFunctionBreakpoints", setFunctions, Always},
      {"setInstructionBreakpoints", setInstructions, Always},
      {"setDataBreakpoints", setData, Always},
      {"setExceptionBreakpoints", setExceptions, Always},
      {"dataBreakpointInfo", offerWatchpoint},
  });
  return kRequests;
}

}  // namespace djc::editor::dap
