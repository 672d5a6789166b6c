// The errors for names that mean nothing, each with the best guess at what was meant.
#pragma once

#include "typecheck/context.h"

namespace djc::checking {

enum class MemberKind : std::uint8_t { Field, Method };

// `isType` where `nat` would also do: in a declaration, but not after `new`, `extends` or `instanceof`.
void reportUnknownClass(const Context& context, const ast::Name& name, Rule rule);

// For a bare name within `method`.
void reportUnknownVariable(const Context& context, const ast::Name& name, const MethodInfo& method);
void reportUnknownBareCall(const Context& context, const ast::Name& name, const MethodInfo& method);

// For a name after a dot.
void reportUnknownMember(const Context& context, const ast::Name& name, ClassId owner, MemberKind kind);

}  // namespace djc::checking
