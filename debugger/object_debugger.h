// The DISM debugger, with memory shown in DJ's terms: variables, objects and frames. It needs no line information, so
// it also serves the output of other compilers.
#pragma once

#include <memory>

#include "debugger/debugger.h"
#include "debugger/memory_view.h"

namespace djc {

class ObjectDebugger : public dism::Debugger {
 public:
  ObjectDebugger(const dism::Listing& listing, dism::Terminal& terminal, const dism::RunOptions& options,
                 std::vector<dism::Link> links, const SymbolTables& symbols, std::unique_ptr<Layout> layout);

 protected:
  // Where a frame stands, for the backtrace.
  virtual std::string placeOf(dism::Word pc) const;
  // The code at which a frame stands.
  virtual void showCodeAt(dism::Word pc) { showInstruction(pc); }
  void showPosition() override;

  MemoryView view() const { return {symbols_, *layout_, machine(), timeline().calls()}; }
  const Frame& selectedFrame(const MemoryView& memory) const;
  void selectInnermost() { selected_ = 0; }
  std::string describe(const MemoryView& memory, const Frame& frame) const;

 private:
  std::optional<dism::Value> resolvePath(std::string_view path) const override;
  std::vector<std::string> labelMemory(dism::Word first, dism::Word count) const override;

  std::optional<Slot> findVariable(const MemoryView& memory, std::string_view name) const;
  Slot findMember(const MemoryView& memory, const Slot& holder, std::string_view path, std::string_view name) const;
  std::optional<Slot> findStatic(const MemoryView& memory, std::string_view className, std::string_view name) const;
  dism::Value valueIn(const MemoryView& memory, const Slot& slot) const;

  void showBacktrace(std::string_view count);
  void select(std::int64_t number);
  void showLocals();
  void showSlots(const MemoryView& memory, std::span<const Slot> slots);
  void showRegions(const MemoryView& memory, const std::vector<Region>& regions, std::string_view count);

  const SymbolTables& symbols_;
  std::unique_ptr<Layout> layout_;
  std::size_t selected_ = 0;
};

}  // namespace djc
