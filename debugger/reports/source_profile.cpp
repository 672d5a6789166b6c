// Every instruction has an origin, so its count goes to the method and line that it came from, even if it was inlined.
#include "debugger/reports/source_profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "debugger/values/expression.h"
#include "runtime/reports/listing.h"

namespace djc {
namespace {

constexpr std::size_t kCalls = 0;
constexpr std::size_t kWords = 1;
constexpr std::array<std::string_view, 2> kHeadings = {"calls", "words"};

dism::ProfileRow rowNamed(std::string name) { return {0, {0, 0}, std::move(name)}; }

void addCost(dism::ProfileRow& row, const InstructionInfo& info, std::uint64_t count) {
  row.steps += count;
  if (info.role == Role::Allocate) row.counts[kWords] += count * info.words;
}

std::string byMethod(const Subject& subject, const dism::StepCounts& counts, std::span<const dism::Word> active) {
  const SymbolTables& symbols = subject.symbols;
  IdVector<MethodId, dism::ProfileRow> rows;
  for (const MethodId method : symbols.methods.ids()) rows.add(rowNamed(symbols.fullNameOf(method)));
  const MethodId shared = rows.add(rowNamed("(start-up, dispatch and halts)"));
  for (dism::Word address = 0; address < counts.size(); ++address) {
    const InstructionInfo& info = subject.infoAt(address);
    const MethodCode* code = subject.methodAt(address);
    const MethodId owner = code != nullptr ? code->method : shared;
    addCost(rows[info.origin.span.empty() ? owner : subject.compiled.debug.scopes[info.origin.scope].method], info,
            counts[address]);
    // A method's entry may also be the head of a loop, so calls are counted as they end.
    if (info.role == Role::Return) rows[owner].counts[kCalls] += counts[address];
  }
  for (const dism::Word address : active) {
    if (const MethodCode* code = subject.methodAt(address)) ++rows[code->method].counts[kCalls];
  }
  rows[symbols.main()].counts[kCalls] = 1;
  return formatProfile(std::move(rows), kHeadings, "method");
}

std::string byLine(const Subject& subject, const dism::StepCounts& counts) {
  std::map<std::uint32_t, dism::ProfileRow> lines;
  for (dism::Word address = 0; address < counts.size(); ++address) {
    if (counts[address] == 0) continue;
    const InstructionInfo& info = subject.infoAt(address);
    const std::uint32_t line = info.origin.span.empty() ? 0 : subject.source.lineOf(info.origin.span.begin);
    dism::ProfileRow& row = lines.try_emplace(line, rowNamed("(no line)")).first->second;
    addCost(row, info, counts[address]);
    if (info.role == Role::Call) row.counts[kCalls] += counts[address];
  }
  std::vector<dism::ProfileRow> rows;
  for (auto& [line, row] : lines) {
    if (line != 0)
      row.name = fmt::format("{:>4} | {}", line, debugger::trimmed(dism::displayLine(subject.source, line)));
    rows.push_back(std::move(row));
  }
  return formatProfile(std::move(rows), kHeadings, "line");
}

}  // namespace

std::string reportProfile(const Subject& subject, const dism::StepCounts& counts, std::span<const dism::Word> active) {
  // Only -O0 marks statements.
  const bool isOptimised =
      std::ranges::count(subject.compiled.debug.instructions, Role::Statement, &InstructionInfo::role) == 0;
  return byMethod(subject, counts, active) + "\n" + byLine(subject, counts) +
         (isOptimised ? "\nCalls and allocations that the optimiser removed are not counted. With -O0 all are.\n" : "");
}

}  // namespace djc
