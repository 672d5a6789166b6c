// Static allocation: an object that is made at most once gets its words at compile time, and references to it become a
// constant, which the IR writes as @ and the address.
//
//     main:         p0 = allocate Counter               main:         call Counter.get @2
//                   call Counter.get p0          =>
//     Counter.get:  v1 = load Counter.total p0          Counter.get:  v1 = load Counter.total @2
//
// If it is the only object that has some field, then any reference that passes the null check before an access to that
// field must lead to it. So the access uses the fixed address, and `this` need not be passed around at all.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// Their `new` may never run, so they come out of the 1% of memory that the memory rule leaves spare.
// docs/conventions.md adds up what else does.
constexpr Word kMostStaticWords = 200;

struct Instances {
  std::uint32_t sites = 0;  // How many `new`s make them.
  Word address = 0;         // Of the last static one.
};

// Returns whether the function had a `new` that runs at most once.
bool placeObjects(Context& context, ir::Function& function, Word limit, IdVector<ClassId, Instances>& instances) {
  ir::Module& module = context.module;
  std::optional<ir::Flow> flow;
  if (context.runsOnce[function.method]) flow.emplace(function);
  const Word start = module.heapStart;
  function.forEachValue([&](ValueId id) {
    if (!function[id].is(Opcode::Allocate)) return;
    const ClassId classId{function[id].immediate};
    ++instances[classId].sites;
    const bool runsOnce = flow && flow->loopOf(function[id].block) == ir::kNoLoop;
    const Word end = module.heapStart + 1 + module.symbols.classes[classId].objectFieldCount;
    if (!runsOnce || end > limit) return;
    instances[classId].address = module.heapStart;
    module.staticObjects.push_back({module.heapStart, classId});
    function.replace(id, function.constant(module.heapStart, ir::Kind::Reference));
    module.heapStart = end;
  });
  return module.heapStart != start;
}

// An object of a class also has the fields of its superclasses.
void countInSuperclasses(const ir::Module& module, IdVector<ClassId, Instances>& instances) {
  const std::vector<ClassId>& classes = module.hierarchy.classesInPreorder();
  for (auto id = classes.rbegin(); *id != kObjectClass; ++id) {
    Instances& inherited = instances[*module.symbols.classes[*id].superclass];
    inherited.sites += instances[*id].sites;
    inherited.address = std::max(inherited.address, instances[*id].address);
  }
}

void useFixedAddresses(const ir::Module& module, ir::Function& function,
                       const IdVector<ClassId, Instances>& instances) {
  function.forEachValue([&](ValueId id) {
    if (!function[id].accessesField()) return;
    const FieldInfo& field = module.symbols.fields[function[id].field()];
    const Instances& holders = instances[field.owner];
    if (field.isStatic || holders.sites != 1 || holders.address == 0) return;
    const ValueId object = function.constant(holders.address, ir::Kind::Reference);
    function[id].operands[0] = object;
  });
}

}  // namespace

Methods makeStaticObjects(Context& context) {
  ir::Module& module = context.module;
  const Word limit = module.heapStart + kMostStaticWords;
  IdVector<ClassId, Instances> instances(module.symbols.classes.size());
  Methods changed;
  for (ir::Function& function : module.functions) {
    if (function.exists() && placeObjects(context, function, limit, instances)) changed.push_back(function.method);
  }
  countInSuperclasses(module, instances);
  for (ir::Function& function : module.functions) useFixedAddresses(module, function, instances);
  return changed;
}

}  // namespace djc::opt
