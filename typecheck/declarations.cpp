// Names the classes, lists their members, links each to its superclass, and then numbers everything in one walk of
// the hierarchy. Nothing here recurses, so inheritance may be of any depth.
#include "typecheck/declarations.h"

#include <algorithm>

namespace djc {
namespace {

class SymbolTableBuilder {
 public:
  explicit SymbolTableBuilder(const ast::Program& tree)
      : tree_(tree),
        result_{.classNamed = IdVector<ast::Symbol, std::optional<ClassId>>(tree.spellings.size()),
                .fields = MemberIndex<FieldId>(tree.spellings.size()),
                .methods = MemberIndex<MethodId>(tree.spellings.size()),
                .lineages = IdVector<ClassId, Lineage>(tree.classes.size() + 1)} {}

  Declarations build() {
    reserve();
    nameClasses();
    for (const ClassId id : declaredClasses(tree_)) addMembers(id);
    addBody({.name = "main", .span = {tree_.main.span.begin, tree_.main.span.begin + 1}}, {}, tree_.main);
    linkSuperclasses();
    cutCycles();
    walkHierarchy();
    return std::move(result_);
  }

 private:
  void reserve() {
    std::size_t fieldCount = 0;
    std::size_t methodCount = 1;
    for (const ast::Class& declaration : tree_.classes) {
      fieldCount += declaration.statics.size() + declaration.fields.size();
      methodCount += declaration.methods.size();
    }
    symbols_.classes.reserve(tree_.classes.size() + 1);
    symbols_.fields.reserve(fieldCount);
    symbols_.methods.reserve(methodCount);
  }

  void nameClasses() {
    result_.classNamed[ast::kObjectSymbol] = symbols_.classes.add({.name = "Object"});
    for (const ast::Class& declaration : tree_.classes) {
      const ClassId id = symbols_.classes.add({.name = tree_.spellings[declaration.name.symbol],
                                               .span = declaration.name.span,
                                               .isFinal = declaration.isFinal});
      std::optional<ClassId>& first = result_.classNamed[declaration.name.symbol];
      if (first) {
        result_.lineages[id].isInDoubt = true;
        result_.lineages[*first].isInDoubt = *first != kObjectClass;
      } else {
        first = id;
      }
    }
  }

  VariableInfo describe(const ast::Variable& variable) const {
    return {tree_.spellings[variable.name.symbol], variable.name.span, result_.resolve(variable.type)};
  }

  void addMembers(ClassId id) {
    const ast::Class& declaration = declarationOf(tree_, id);
    ClassInfo& info = symbols_.classes[id];
    info.fields.first = indexOf(symbols_.fields.nextId());
    for (const ast::Variable& field : declaration.statics) {
      symbols_.fields.push_back({describe(field), id, true, symbols_.staticCount++});
      result_.fields.declare(field.name.symbol);
    }
    for (const ast::Variable& field : declaration.fields) {
      symbols_.fields.push_back({describe(field), id});
      result_.fields.declare(field.name.symbol);
    }
    info.fields.last = indexOf(symbols_.fields.nextId());

    info.methods.first = indexOf(symbols_.methods.nextId());
    for (const ast::Method& method : declaration.methods) {
      addBody({.name = tree_.spellings[method.name.symbol],
               .span = method.name.span,
               .owner = id,
               .result = result_.resolve(method.result),
               .isFinal = method.isFinal},
              method.parameters, method.body);
      result_.methods.declare(method.name.symbol);
    }
    info.methods.last = indexOf(symbols_.methods.nextId());
  }

  void addBody(MethodInfo info, std::span<const ast::Variable> parameters, const ast::Body& body) {
    info.parameterCount = static_cast<std::uint32_t>(parameters.size());
    info.variables.reserve(parameters.size() + body.locals.size());
    for (const ast::Variable& parameter : parameters) info.variables.push_back(describe(parameter));
    for (const ast::Variable& local : body.locals) info.variables.push_back(describe(local));
    info.body = body.exprs;
    info.bodySpan = body.span;
    symbols_.methods.push_back(std::move(info));
  }

  void linkSuperclasses() {
    for (const ClassId id : declaredClasses(tree_)) {
      const std::optional<ClassId> superclass = result_.classNamed[declarationOf(tree_, id).superclass.symbol];
      symbols_.classes[id].superclass = superclass.value_or(kObjectClass);
      if (!superclass) result_.lineages[id].isInDoubt = true;
    }
  }

  ClassId parentOf(ClassId id) const { return symbols_.classes[id].superclass.value_or(kObjectClass); }

  // Climbs from each class until it meets one that a climb has passed. If that was this climb, it has gone round.
  void cutCycles() {
    IdVector<ClassId, std::optional<ClassId>> passedBy(symbols_.classes.size());
    passedBy[kObjectClass] = kObjectClass;
    for (const ClassId start : declaredClasses(tree_)) {
      ClassId met = start;
      for (; !passedBy[met]; met = parentOf(met)) passedBy[met] = start;
      if (passedBy[met] != start) continue;
      ClassId first = met;
      for (ClassId id = parentOf(met); id != met; id = parentOf(id)) first = std::min(first, id);
      symbols_.classes[first].superclass = kObjectClass;
      result_.lineages[first].beginsCycle = result_.lineages[first].isInDoubt = true;
    }
  }

  void walkHierarchy() {
    // Object is nobody's child, so it can stand for "none".
    IdVector<ClassId, ClassId> nextChild(symbols_.classes.size(), kObjectClass);
    IdVector<ClassId, ClassId> nextSibling(symbols_.classes.size(), kObjectClass);
    for (auto index = static_cast<std::uint32_t>(tree_.classes.size()); index > 0; --index) {
      const ClassId id{index};
      nextSibling[id] = std::exchange(nextChild[parentOf(id)], id);
    }
    std::uint32_t nextNumber = 1;
    for (std::optional<ClassId> id = kObjectClass; id;) {
      if (const ClassId child = nextChild[*id]; child != kObjectClass) {
        nextChild[*id] = nextSibling[child];
        enter(child, nextNumber++);
        id = child;
      } else {
        leave(*id, nextNumber);
        id = symbols_.classes[*id].superclass;
      }
    }
    result_.fields.seal();
    result_.methods.seal();
  }

  void enter(ClassId id, std::uint32_t number) {
    ClassInfo& info = symbols_.classes[id];
    info.preorder = number;
    info.objectFieldCount = symbols_.classes[parentOf(id)].objectFieldCount;
    for (const FieldId field : info.fields) {
      if (!symbols_.fields[field].isStatic) symbols_.fields[field].slot = info.objectFieldCount++;
    }
    result_.fields.enter(info.fields, number);
    result_.methods.enter(info.methods, number);
    for (const MethodId method : info.methods) symbols_.methods[method].overrides = result_.methods.hiddenBy(method);

    // The skew-binary jumps of Myers, "An applicative random-access stack" (1983).
    const Lineage& parent = result_.lineages[parentOf(id)];
    const Lineage& above = result_.lineages[parent.jump];
    const bool areEqualJumps = parent.depth - above.depth == above.depth - result_.lineages[above.jump].depth;
    Lineage& lineage = result_.lineages[id];
    lineage.depth = parent.depth + 1;
    lineage.jump = areEqualJumps ? above.jump : parentOf(id);
    lineage.isInDoubt |= parent.isInDoubt;
  }

  void leave(ClassId id, std::uint32_t nextNumber) {
    ClassInfo& info = symbols_.classes[id];
    info.preorderEnd = nextNumber;
    result_.fields.leave(info.fields, nextNumber);
    result_.methods.leave(info.methods, nextNumber);
  }

  const ast::Program& tree_;
  Declarations result_;
  SymbolTables& symbols_ = result_.symbols;
};

}  // namespace

Type Declarations::resolve(const ast::TypeName& name) const {
  if (name.kind == ast::TypeName::Kind::Nat) return {Type::Kind::Nat};
  if (name.kind == ast::TypeName::Kind::Bool) return {Type::Kind::Bool};
  const std::optional<ClassId> id = classNamed[name.name.symbol];
  return id ? Type{Type::Kind::Class, *id} : Type{Type::Kind::Error};
}

ClassId Declarations::nearestCommonSuperclass(ClassId one, ClassId other) const {
  while (!symbols.isSubclass(other, one)) {
    const ClassId jump = lineages[one].jump;
    one = symbols.isSubclass(other, jump) ? symbols.classes[one].superclass.value() : jump;
  }
  return one;
}

bool haveSameSignature(const MethodInfo& one, const MethodInfo& other) {
  const auto agree = [](Type left, Type right) {
    return left == right || left.kind == Type::Kind::Error || right.kind == Type::Kind::Error;
  };
  if (one.parameterCount != other.parameterCount || !agree(one.result, other.result)) return false;
  for (const VariableId id : IdRange<VariableId>{0, one.parameterCount}) {
    if (!agree(one.variables[id].type, other.variables[id].type)) return false;
  }
  return true;
}

Declarations buildSymbolTables(const ast::Program& tree) { return SymbolTableBuilder(tree).build(); }

}  // namespace djc
