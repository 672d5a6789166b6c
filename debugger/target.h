// What is being debugged, and how its addresses relate to its source. There are three kinds of target:
//
// - Any DISM program, with no source.
// - A DJ program that djc compiled, at -O0 or by the course's layout.
// - A DJ program with the DISM that another compiler made of it. Such *foreign* code comes with no debug information,
//   so that is learnt by following its run beside the reference, and is known only for the code that the run reaches.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/memory/layout.h"
#include "reference/explain/code_map.h"
#include "runtime/reports/listing.h"

namespace djc::debugger {

class Target {
 public:
  // Follows the foreign code's run on this input.
  using Learner = std::function<reference::CodeMap(std::string_view input)>;

  // It refers to what it is given.
  explicit Target(const dism::Listing& listing) : listing_(listing) {}
  Target(const dism::Listing& listing, const Subject& subject);
  Target(const dism::Listing& listing, const Source& source, const SymbolTables& symbols, Learner learner);
  Target(const Target&) = delete;
  Target& operator=(const Target&) = delete;
  ~Target() = default;

  const dism::Listing& listing() const { return listing_; }
  bool hasSource() const { return subject_.has_value(); }
  bool isForeign() const { return learner_ != nullptr; }
  // Whether every instruction's place in the source is known, so that a plain line number means a line of DJ.
  bool followsSource() const { return hasSource() && !isForeign(); }

  // These need a source.
  const Subject& subject() const { return *subject_; }
  const SymbolTables& symbols() const { return subject_->symbols; }
  const Layout& layout() const { return *layout_; }

  // For foreign code: learns from its run on these numbers, unless it has just done so.
  void learn(std::span<const Word> input);
  // The step up to which that run does what the DJ program says.
  std::uint64_t rightUntil() const { return rightUntil_; }

  bool hasRole(Word address, Role role) const;
  std::optional<MethodId> methodAt(Word address) const;
  // Whether it is in a method, and past its prologue.
  bool isInBody(Word address) const;
  // In the DJ source. Empty, and 0, if it has none.
  Span spanOf(Word address) const;
  std::uint32_t lineOf(Word address) const;

  // `main`, `Class.method`, or a method's name alone. Nothing if there is none; throws Refusal if there are several.
  std::optional<MethodId> findMethod(std::string_view name) const;
  // The address of a line, label or method. Nothing if it is foreign code that is not known yet. Throws Refusal.
  std::optional<Word> locate(std::string_view location) const;
  // The DJ line that a location names, if it names one or a method.
  std::optional<std::uint32_t> sourceLineNamedBy(std::string_view location) const;

  // "list.dj:7", or "address 12 <#Loop>, line 9" if there is no more to say, or both for foreign code.
  std::string placeOf(Word address) const;
  // The same, with ", in List.push".
  std::string describeCode(Word address) const;

 private:
  std::optional<std::uint32_t> lineNumberIn(std::string_view location, bool isOfSource) const;
  std::optional<Word> addressOfSourceLine(std::uint32_t line) const;
  std::optional<Word> addressOfMethod(MethodId method) const;

  const dism::Listing& listing_;
  Learner learner_;
  CompiledProgram learnt_;  // Only its debug information is used.
  std::optional<std::vector<Word>> learntInput_;
  std::uint64_t rightUntil_ = UINT64_MAX;
  std::optional<Subject> subject_;
  std::unique_ptr<Layout> layout_;
};

// Follows a foreign program beside the reference, at least as far as `firstStep`, at which the user means to start.
// It refers to what it is given.
Target::Learner learnerFor(const CheckedProgram& checked, const Edition& edition, const dism::Program& program,
                           reference::StackProvider onFreshStack, std::uint64_t firstStep, std::uint64_t maxSteps);

}  // namespace djc::debugger
