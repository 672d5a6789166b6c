// The wording of the errors that the typing rules of body_checker.cpp find.
#include <fmt/format.h>

#include "lexer/scanner.h"
#include "typecheck/body_checker.h"

namespace djc::checking {

using ast::ExprId;

void BodyChecker::reportMismatch(Rule rule, ExprId id, std::string_view role, Type wanted) {
  const bool wantsBool = wanted == kBool;
  const std::string need = wanted.isReference() ? "an object" : "a " + context_.quoted(wanted);
  std::string help;
  std::optional<Edit> fix;
  if (const auto* assign = context_.tree.as<ast::Assign>(id); wantsBool && assign != nullptr) {
    help = "`=` assigns; to compare, write `==`";
    fix = Edit{Scanner(context_.source.text(), context_.edition, assign->name.span.end).next().span, "=="};
  } else if (wantsBool) {
    const bool isNumber = types_[id] == kNat;
    help = isNumber ? "a number is not true or false; to test that `n` is not 0, write `!(n == 0)`"
                    : "to test that `o` is not null, write `!(o == null)`";
    // With an operator inside or outside it, the new text might group otherwise than was meant.
    const bool isWholeTest = rule == Rule::IfTest || rule == Rule::LoopTest;
    if (isWholeTest && (context_.tree.as<ast::Access>(id) != nullptr || context_.tree.as<ast::Call>(id) != nullptr)) {
      fix = Edit{spanOf(id), fmt::format("!({} == {})", context_.source.text(spanOf(id)), isNumber ? "0" : "null")};
    }
  } else if (types_[id] == kBool && wanted == kNat) {
    help = "to make a number of `b`, write `if (b) { 1; } else { 0; }`";
  }
  context_.error(
      rule,
      Advice{spanOf(id), fmt::format("{} must be {}, but this has type {}", role, need, context_.quoted(types_[id])),
             help, fix});
}

void BodyChecker::reportBadAssignment(const VariableInfo& target, ExprId value) {
  const bool isDowncast = types_[value].kind == Type::Kind::Class && context_.isSubtype(target.type, types_[value]);
  context_.error(Rule::Assignment, spanOf(value),
                 fmt::format("cannot assign a value of type {} to {}, which has type {}",
                             context_.quoted(types_[value]), quote(target.name), context_.quoted(target.type)),
                 isDowncast ? "a variable holds objects of its class and its subclasses, and DJ has no casts" : "",
                 {{target.span, fmt::format("{} is declared here", quote(target.name))}});
}

void BodyChecker::reportBadArgument(const MethodInfo& method, const VariableInfo& parameter, ExprId argument) {
  context_.error(Rule::Argument, spanOf(argument),
                 fmt::format("this argument has type {}, but {} takes {}", context_.quoted(types_[argument]),
                             quote(method.name), context_.quoted(parameter.type)),
                 "", {{parameter.span, "the parameter is declared here"}});
}

void BodyChecker::reportArgumentCount(const MethodInfo& method, const ast::Call& call) {
  context_.error(Rule::ArgumentCount, call.name.span,
                 fmt::format("{} takes {} argument{}, but this call has {}", quote(method.name), method.parameterCount,
                             method.parameterCount == 1 ? "" : "s", call.arguments.count),
                 "", {{method.span, fmt::format("{} is declared here", quote(method.name))}});
}

void BodyChecker::reportBadReceiver(ExprId receiver, const ast::Name& member) {
  context_.error(Rule::Receiver, member.span,
                 fmt::format("a value of type {} has no members, so it has no {}", context_.quoted(types_[receiver]),
                             context_.quoted(member)));
}

void BodyChecker::reportBadComparison(ExprId id, const ast::Binary& node) {
  const Type left = types_[node.left];
  const Type right = types_[node.right];
  context_.error(Rule::Equality, spanOf(id),
                 fmt::format("`==` cannot compare {} with {}", context_.quoted(left), context_.quoted(right)),
                 left.isReference() && right.isReference()
                     ? "neither class extends the other, so these cannot be one object"
                     : "");
}

void BodyChecker::reportBadBranches(ExprId id, const ast::If& node) {
  const ExprId one = context_.tree[node.thenBlock].back();
  const ExprId other = context_.tree[node.elseBlock].back();
  context_.error(Rule::Branches, spanOf(id),
                 fmt::format("the branches of this `if` have different types, {} and {}", context_.quoted(types_[one]),
                             context_.quoted(types_[other])),
                 "if the value of the `if` is not needed, end both branches with `0;`",
                 {{spanOf(one), fmt::format("the first ends with type {}", context_.quoted(types_[one]))},
                  {spanOf(other), fmt::format("the second ends with type {}", context_.quoted(types_[other]))}});
}

}  // namespace djc::checking
