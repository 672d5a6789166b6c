// What the checker's passes share: the program, the subtype relation, and the way to report an error.
//
// Whatever has already been reported gets the error type, which fits everywhere, so one mistake gives one message.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "lexer/advice.h"
#include "lexer/edition.h"
#include "support/diagnostics.h"
#include "typecheck/declarations.h"
#include "typecheck/rules.h"

namespace djc::checking {

constexpr Type kNat{Type::Kind::Nat};
constexpr Type kBool{Type::Kind::Bool};
constexpr Type kNull{Type::Kind::Null};
constexpr Type kError{Type::Kind::Error};

constexpr Type typeOf(ClassId id) { return {Type::Kind::Class, id}; }

struct Context {
  const ast::Program& tree;
  const Declarations& declarations;
  const Source& source;
  const Edition& edition;
  Diagnostics& diagnostics;
  const SymbolTables& symbols = declarations.symbols;

  bool isSubtype(Type lower, Type upper) const {
    if (lower == upper || lower == kError || upper == kError) return true;
    if (upper.kind != Type::Kind::Class || !lower.isReference()) return false;
    return lower == kNull || symbols.isSubclass(lower.classId, upper.classId) || isInDoubt(lower.classId);
  }

  bool isInDoubt(ClassId id) const { return declarations.lineages[id].isInDoubt; }

  std::string quoted(Type type) const { return quote(symbols.nameOf(type)); }
  std::string quoted(const ast::Name& name) const { return quote(tree.spellings[name.symbol]); }

  void error(Rule rule, Span span, std::string message, std::string help = "", std::vector<Note> notes = {}) const {
    diagnostics.add({Stage::Check, span, std::move(message), std::move(help), std::move(notes), {}, infoOf(rule).name});
  }

  void error(Rule rule, Advice advice) const {
    Diagnostic diagnostic = std::move(advice).toError(Stage::Check);
    diagnostic.rule = infoOf(rule).name;
    diagnostics.add(std::move(diagnostic));
  }
};

}  // namespace djc::checking
