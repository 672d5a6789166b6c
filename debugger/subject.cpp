// Look-ups in the debug information.
#include "debugger/subject.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace djc {

const MethodCode* Subject::methodAt(dism::Word address) const {
  const auto found = std::ranges::upper_bound(compiled.debug.methods, address, {}, &MethodCode::end);
  return found != compiled.debug.methods.end() && found->entry <= address ? &*found : nullptr;
}

std::vector<dism::Link> Subject::links() const {
  std::vector<dism::Link> links(compiled.debug.instructions.size());
  for (dism::Word address = 0; address < links.size(); ++address) {
    if (infoAt(address).role == Role::Call) links[address] = dism::Link::Call;
    if (infoAt(address).role == Role::Return) links[address] = dism::Link::Return;
  }
  return links;
}

std::string Subject::placeOf(Span span) const {
  return fmt::format("{}:{}", printable(source.name()), source.lineOf(span.begin));
}

std::string_view meaningOfHalt(dism::Word code) {
  const auto is = [code](HaltCode known) { return code == static_cast<dism::Word>(known); };
  if (is(HaltCode::HeapFull)) return "out of memory in `new`";
  if (is(HaltCode::StackFull)) return "out of memory in a call";
  if (is(HaltCode::NullDereference)) return "null dereference";
  return is(HaltCode::AssertFailed) ? "assertion failed" : "the program failed";
}

}  // namespace djc
