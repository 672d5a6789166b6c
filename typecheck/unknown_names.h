// The errors for names that mean nothing, each with the best guess at what was meant.
#pragma once

#include "typecheck/context.h"

namespace djc::checking {

enum class MemberKind : std::uint8_t { Field, Method };

// The rule says where the name stands. In a declaration `nat` would also do, but not after `new` or `extends`.
void reportUnknownClass(const Context& context, const ast::Name& name, Rule rule);

// For a bare name within `method`.
void reportUnknownVariable(const Context& context, const ast::Name& name, const MethodInfo& method);
void reportUnknownBareCall(const Context& context, const ast::Name& name, const MethodInfo& method);

// For a name after a dot.
void reportUnknownMember(const Context& context, const ast::Name& name, ClassId owner, MemberKind kind);

}  // namespace djc::checking
