// The typing rules, each above its code. `S <: T` says that S is a subtype of T, and `truth` is the type of a test.
#include "typecheck/body_checker.h"

#include <fmt/format.h>

#include <array>

#include "typecheck/unknown_names.h"

namespace djc::checking {

using ast::ExprId;

BodyChecker::BodyChecker(const Context& context)
    : context_(context),
      truth_(context.edition.has(Feature::Bool) ? kBool : kNat),
      scope_(context.tree.spellings.size()),
      types_(context.tree.exprs.size()),
      bindings_(context.tree.exprs.size()) {}

void BodyChecker::declareVariables(MethodId method, std::span<const ast::Variable> parameters, const ast::Body& body) {
  method_ = method;
  std::uint32_t count = 0;
  for (const ast::Variable& parameter : parameters) declare(parameter, VariableId{count++});
  for (const ast::Variable& local : body.locals) declare(local, VariableId{count++});
}

void BodyChecker::declare(const ast::Variable& variable, VariableId id) {
  ScopeEntry& entry = scope_[variable.name.symbol];
  if (entry.method != method_) {
    entry = {method_, id};
    return;
  }
  // A stray `return x;` declares x again with an unknown type, and that has been reported.
  if (entry.variable && method().variables[id].type != kError) {
    const bool isParameter = indexOf(*entry.variable) < method().parameterCount;
    context_.error(Rule::UniqueVariable, variable.name.span,
                   fmt::format("{} is declared twice in {}", context_.quoted(variable.name), quote(method().name)), "",
                   {{method().variables[*entry.variable].span,
                     isParameter ? "it is already a parameter" : "it was first declared here"}});
  }
  entry.variable = std::nullopt;
}

Type BodyChecker::checkExpressions() { return check(method().body); }

Type BodyChecker::check(ExprId id) {
  return types_[id] = std::visit([&](const auto& node) { return check(id, node); }, context_.tree[id].node);
}

// A sequence has the type of its last expression.
Type BodyChecker::check(ast::ExprList list) {
  Type last = kError;
  for (const ExprId id : context_.tree[list]) last = check(id);
  return last;
}

bool BodyChecker::expect(Rule rule, ExprId id, Type wanted, std::string_view role) {
  if (context_.isSubtype(check(id), wanted)) return true;
  reportMismatch(rule, id, role, wanted);
  return false;
}

Type BodyChecker::check(ExprId, const ast::NatLiteral&) { return kNat; }
Type BodyChecker::check(ExprId, const ast::BoolLiteral&) { return kBool; }
Type BodyChecker::check(ExprId, const ast::NullLiteral&) { return kNull; }
Type BodyChecker::check(ExprId, const ast::Read&) { return kNat; }

// this : C, inside class C
Type BodyChecker::check(ExprId id, const ast::This&) {
  if (const std::optional<ClassId> owner = method().owner) return typeOf(*owner);
  context_.error(Rule::ThisInClass, spanOf(id), "there is no `this` in `main`, which is not inside a class");
  return kError;
}

// new C() : C
Type BodyChecker::check(ExprId id, const ast::New& node) { return bindClass(id, node.className); }

// x : T and o.x : T, where x is declared as T
Type BodyChecker::check(ExprId id, const ast::Access& node) {
  const VariableInfo* variable = bindVariable(id, node.receiver, node.name);
  return variable != nullptr ? variable->type : kError;
}

// target : T    value : S    S <: T
// ---------------------------------
//        target = value : T
Type BodyChecker::check(ExprId id, const ast::Assign& node) {
  const VariableInfo* target = bindVariable(id, node.receiver, node.name);
  const Type value = check(node.value);
  if (target == nullptr) return kError;
  if (!context_.isSubtype(value, target->type)) reportBadAssignment(*target, node.value);
  return target->type;
}

// o : C    C has R m(P p)    argument : S    S <: P
// -------------------------------------------------
//                 o.m(argument) : R
Type BodyChecker::check(ExprId id, const ast::Call& node) {
  const MethodInfo* callee = bindMethod(id, node);
  const bool isCountRight = callee != nullptr && callee->parameterCount == node.arguments.count;
  if (callee != nullptr && !isCountRight) reportArgumentCount(*callee, node);
  std::uint32_t index = 0;
  for (const ExprId argument : context_.tree[node.arguments]) {
    const Type type = check(argument);
    if (!isCountRight) continue;
    const VariableInfo& parameter = callee->variables[VariableId{index++}];
    if (!context_.isSubtype(type, parameter.type)) reportBadArgument(*callee, parameter, argument);
  }
  return callee != nullptr ? callee->result : kError;
}

// !truth : truth    assert truth : truth    printNat(nat) : nat
Type BodyChecker::check(ExprId, const ast::Unary& node) {
  constexpr std::array<std::string_view, 3> kRoles = {"the operand of `!`", "the argument of `printNat`",
                                                      "the operand of `assert`"};
  constexpr std::array kUnaryRules = {Rule::Not, Rule::Print, Rule::Assert};
  const auto index = static_cast<std::size_t>(node.op);
  const Type type = node.op == ast::UnaryOperator::Print ? kNat : truth_;
  return expect(kUnaryRules[index], node.operand, type, kRoles[index]) ? type : kError;
}

// nat + nat : nat    nat < nat : truth    truth && truth : truth    S == T : truth, if S <: T or T <: S
Type BodyChecker::check(ExprId id, const ast::Binary& node) {
  const auto apply = [&](Rule rule, Type operand, std::string_view role, Type result) {
    if (expect(rule, node.left, operand, role)) return expect(rule, node.right, operand, role) ? result : kError;
    check(node.right);  // The operator may be the mistake, so the right side is not blamed as well.
    return kError;
  };
  switch (node.op) {
    case ast::BinaryOperator::Plus: return apply(Rule::Arithmetic, kNat, "an operand of `+`", kNat);
    case ast::BinaryOperator::Minus: return apply(Rule::Arithmetic, kNat, "an operand of `-`", kNat);
    case ast::BinaryOperator::Times: return apply(Rule::Arithmetic, kNat, "an operand of `*`", kNat);
    case ast::BinaryOperator::Less: return apply(Rule::Ordering, kNat, "an operand of `<`", truth_);
    case ast::BinaryOperator::Greater: return apply(Rule::Ordering, kNat, "an operand of `>`", truth_);
    case ast::BinaryOperator::And: return apply(Rule::Logic, truth_, "an operand of `&&`", truth_);
    case ast::BinaryOperator::Or: return apply(Rule::Logic, truth_, "an operand of `||`", truth_);
    case ast::BinaryOperator::Equal: break;
  }
  const Type left = check(node.left);
  const Type right = check(node.right);
  if (!context_.isSubtype(left, right) && !context_.isSubtype(right, left)) reportBadComparison(id, node);
  return truth_;
}

// o instanceof C : truth, for any object or null
Type BodyChecker::check(ExprId id, const ast::InstanceOf& node) {
  expect(Rule::InstanceOf, node.operand, typeOf(kObjectClass), "the operand of `instanceof`");
  bindClass(id, node.className);
  return truth_;
}

// test : truth    a : S    b : T    U is the nearest supertype of S and T
// -----------------------------------------------------------------------
//                    if (test) { a } else { b } : U
Type BodyChecker::check(ExprId id, const ast::If& node) {
  expect(Rule::IfTest, node.test, truth_, "the test of an `if`");
  const Type one = check(node.thenBlock);
  const Type other = check(node.elseBlock);
  if (one == kError || other == kError) return kError;
  const Type joined = join(one, other);
  if (joined == kError && !(one.isReference() && other.isReference())) reportBadBranches(id, node);
  return joined;
}

Type BodyChecker::join(Type one, Type other) const {
  if (one == other) return one;
  if (!one.isReference() || !other.isReference()) return kError;
  if (one == kNull || other == kNull) return one == kNull ? other : one;
  if (context_.isInDoubt(one.classId) || context_.isInDoubt(other.classId)) return kError;
  return typeOf(context_.declarations.nearestCommonSuperclass(one.classId, other.classId));
}

// A loop is a nat. Its test is a truth, and its other parts have any type.
Type BodyChecker::check(ExprId, const ast::For& node) {
  check(node.start);
  expect(Rule::LoopTest, node.test, truth_, "the test of a `for`");
  check(node.step);
  check(node.body);
  return kNat;
}

Type BodyChecker::check(ExprId, const ast::While& node) {
  expect(Rule::LoopTest, node.test, truth_, "the test of a `while`");
  check(node.body);
  return kNat;
}

// The parser has reported this. Its parts still get their types, which is how an editor completes `list.`.
Type BodyChecker::check(ExprId, const ast::Error& node) {
  check(node.parts);
  return kError;
}

Type BodyChecker::bindClass(ExprId id, const ast::Name& name) {
  const std::optional<ClassId> found = context_.declarations.classNamed[name.symbol];
  if (!found) {
    reportUnknownClass(context_, name, Rule::KnownClass);
    return kError;
  }
  bindings_[id] = *found;
  return typeOf(*found);
}

std::optional<ClassId> BodyChecker::checkReceiver(ExprId receiver, const ast::Name& member) {
  const Type type = check(receiver);
  if (type.kind == Type::Kind::Class) return type.classId;
  if (type != kError) reportBadReceiver(receiver, member);
  return std::nullopt;
}

// A bare name is a local or parameter first, else a field of `this`. Null after an error.
const VariableInfo* BodyChecker::bindVariable(ExprId id, std::optional<ExprId> receiver, const ast::Name& name) {
  ScopeEntry& entry = scope_[name.symbol];
  if (!receiver && entry.method == method_) {
    if (!entry.variable) return nullptr;
    bindings_[id] = *entry.variable;
    return &method().variables[*entry.variable];
  }

  const std::optional<ClassId> owner = receiver ? checkReceiver(*receiver, name) : method().owner;
  if (owner) {
    const auto field = context_.declarations.fields.find(name.symbol, context_.symbols.classes[*owner].preorder);
    if (field) return bindField(id, *field);
    if (context_.isInDoubt(*owner)) return nullptr;
  }
  if (!receiver) {
    reportUnknownVariable(context_, name, method());
    entry = {method_, std::nullopt};
  } else if (owner) {
    reportUnknownMember(context_, name, *owner, MemberKind::Field);
  }
  return nullptr;
}

const FieldInfo* BodyChecker::bindField(ExprId id, FieldId field) {
  if (context_.declarations.fields.hiddenBy(field)) return nullptr;  // There is no telling which of the two is meant.
  bindings_[id] = field;
  return &context_.symbols.fields[field];
}

// Null after an error.
const MethodInfo* BodyChecker::bindMethod(ExprId id, const ast::Call& call) {
  const std::optional<ClassId> owner = call.receiver ? checkReceiver(*call.receiver, call.name) : method().owner;
  if (owner) {
    if (const auto found =
            context_.declarations.methods.find(call.name.symbol, context_.symbols.classes[*owner].preorder)) {
      const MethodInfo& callee = context_.symbols.methods[*found];
      const bool isDeclaredTwice =
          callee.overrides && context_.symbols.methods[*callee.overrides].owner == callee.owner;
      bindings_[id] = *found;
      return isDeclaredTwice ? nullptr : &callee;
    }
    if (context_.isInDoubt(*owner)) return nullptr;
  }
  if (!call.receiver) {
    reportUnknownBareCall(context_, call.name, method());
  } else if (owner) {
    reportUnknownMember(context_, call.name, *owner, MemberKind::Method);
  }
  return nullptr;
}

}  // namespace djc::checking
