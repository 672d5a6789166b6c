// Coalescing: a web is a set of values, joined by phis, of which at most one is live at any point.
//
// A web is what a variable of the source turns into. Its values share one slot in memory and prefer one register, so
// most phis cost nothing.
#pragma once

#include "codegen/dism/registers/liveness.h"

namespace djc::machine {

enum class WebId : std::uint32_t {};

struct Webs {
  IdVector<ValueId, WebId> of;
  std::uint32_t count = 0;
};

Webs findWebs(const ir::Function& function, const ir::Flow& flow, const Liveness& liveness);

}  // namespace djc::machine
