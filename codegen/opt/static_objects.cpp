// An object that is made at most once gets its words at compile time, and references to it become a constant.
//
// If it is the only object that has some field, then any reference that passes the null check before an access to that
// field must lead to it. So the access uses the fixed address, and `this` need not be passed around at all.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// Their `new` may never run, so they come out of the memory that the course's layout leaves spare.
constexpr Word kMostStaticWords = 200;

struct Instances {
  std::uint32_t sites = 0;
  Word address = 0;  // Of the last static one.
};

}  // namespace

void makeStaticObjects(ir::Module& module, const IdVector<MethodId, bool>& runsOnce) {
  const Word limit = module.heapStart + kMostStaticWords;
  IdVector<ClassId, Instances> instances(module.symbols.classes.size());
  for (ir::Function& function : module.functions) {
    const auto flow =
        function.exists() && runsOnce[function.method] ? std::make_optional<ir::Flow>(function) : std::nullopt;
    function.forEachValue([&](ValueId id) {
      if (!function[id].is(Opcode::Allocate)) return;
      const ClassId classId{function[id].immediate};
      const Word end = module.heapStart + 1 + module.symbols.classes[classId].objectFieldCount;
      ++instances[classId].sites;
      if (!flow || flow->loopOf(function[id].block) != ir::kNoLoop || end > limit) return;
      instances[classId].address = module.heapStart;
      module.staticObjects.push_back({module.heapStart, classId});
      function.replace(id, function.constant(module.heapStart, ir::Kind::Reference));
      module.heapStart = end;
    });
  }

  const std::vector<ClassId>& classes = module.hierarchy.classesInPreorder();
  for (auto id = classes.rbegin(); *id != kObjectClass; ++id) {
    Instances& inherited = instances[*module.symbols.classes[*id].superclass];
    inherited = {inherited.sites + instances[*id].sites, std::max(inherited.address, instances[*id].address)};
  }
  for (ir::Function& function : module.functions) {
    function.forEachValue([&](ValueId id) {
      if (!function[id].accessesField()) return;
      const FieldInfo& field = module.symbols.fields[function[id].field()];
      const Instances& holders = instances[field.owner];
      if (field.isStatic || holders.sites != 1 || holders.address == 0) return;
      const ValueId object = function.constant(holders.address, ir::Kind::Reference);
      function[id].operands[0] = object;
    });
  }
}

}  // namespace djc::opt
