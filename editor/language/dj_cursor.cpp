// A token is named here by its index in `tokens_`.
#include "editor/language/dj_cursor.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_set>

#include "editor/language/dj_names.h"
#include "lexer/scanner.h"

namespace djc::editor {

using enum TokenKind;

Cursor::Cursor(const CheckedProgram& program, const Source& source, const Edition& edition, std::uint32_t offset)
    : program_(program),
      symbols_(program.symbols),
      source_(source),
      edition_(edition),
      offset_(offset),
      method_(methodAround(symbols_, offset)) {
  const std::uint32_t lineStart = source.spanOfLine(source.lineOf(offset)).begin;
  Scanner scanner(source.text(), edition, method_ ? symbols_.methods[*method_].bodySpan.begin : lineStart);
  for (next_ = scanner.next(); next_.span.begin < offset; next_ = scanner.next()) tokens_.push_back(next_);
  const std::uint32_t gap = tokens_.empty() ? lineStart : std::max(lineStart, tokens_.back().span.end);
  isInComment_ = gap < offset && source.text({gap, offset}).find('/') != std::string_view::npos;
}

std::vector<Completion> Cursor::completions() const {
  std::vector<Completion> completions;
  if (isInComment_) return completions;
  const bool isInWord = !tokens_.empty() && tokens_.back().span.end >= offset_ &&
                        (tokens_.back().kind == Identifier || isKeyword(tokens_.back().kind));
  const std::size_t word = tokens_.size() - (isInWord ? 1 : 0);
  if (kindBefore(word) == Dot) {
    addMembers(classSearchedFor(word), completions);
  } else if (TokenSet{New, Extends, InstanceOf}.has(kindBefore(word))) {
    addClasses(completions);
  } else {
    if (method_) {
      for (const VariableInfo& variable : symbols_.methods[*method_].variables) {
        completions.push_back({variable.name, NameKind::Variable, declarationText(symbols_, variable)});
      }
    }
    addMembers(classSearchedFor(word), completions);
    addClasses(completions);
    addKeywords(completions);
  }
  return completions;
}

// The class in which a name at this token is looked up: that of the expression before its dot, or else that of `this`.
std::optional<ClassId> Cursor::classSearchedFor(std::size_t name) const {
  if (kindBefore(name) != Dot) return method_ ? symbols_.methods[*method_].owner : std::nullopt;
  // Parentheses make no node, so the receiver may end before some `)`.
  std::size_t first = name - 1;
  while (kindBefore(first) == RightParen) --first;
  if (first == 0) return std::nullopt;
  const Span ends{tokens_[first - 1].span.end, tokens_[name - 1].span.begin};
  // An expression comes after its parts, so the last one that ends there is the whole receiver.
  for (const ast::ExprId id : program_.tree.exprs.idsBackward()) {
    if (program_.tree[id].span.end < ends.begin || program_.tree[id].span.end > ends.end) continue;
    const Type type = program_.types[id];
    return type.kind == Type::Kind::Class ? std::optional(type.classId) : std::nullopt;
  }
  return std::nullopt;
}

void Cursor::addMembers(std::optional<ClassId> owner, std::vector<Completion>& completions) const {
  std::unordered_set<std::string_view> methodNames = {""};  // An override hides its method, and "" is no name.
  for (; owner; owner = symbols_.classes[*owner].superclass) {
    for (const FieldId id : symbols_.classes[*owner].fields) {
      completions.push_back(
          {symbols_.fields[id].name, NameKind::Field, declarationText(symbols_, symbols_.fields[id])});
    }
    for (const MethodId id : symbols_.classes[*owner].methods) {
      const std::string& name = symbols_.methods[id].name;
      if (methodNames.insert(name).second)
        completions.push_back({name, NameKind::Method, signatureOf(symbols_, id).text});
    }
  }
}

void Cursor::addClasses(std::vector<Completion>& completions) const {
  for (const ClassInfo& info : symbols_.classes) {
    if (!info.name.empty()) completions.push_back({info.name, NameKind::Class, "class"});
  }
}

void Cursor::addKeywords(std::vector<Completion>& completions) const {
  TokenSet unwanted = TokenSet::missingFrom(edition_);
  unwanted.add(Object);  // It is among the classes.
  for (std::size_t index = 0; index < kTokens.size(); ++index) {
    const auto kind = static_cast<TokenKind>(index);
    if (isKeyword(kind) && !unwanted.has(kind))
      completions.push_back({std::string(infoOf(kind).spelling), NameKind::Keyword});
  }
}

// Walks back to the nearest `(` that is still open and follows a name, counting the commas on the way.
std::optional<Signature> Cursor::signature() const {
  std::uint32_t depth = 0;
  std::uint32_t commas = 0;
  for (std::size_t index = tokens_.size(); index > 1 && !isInComment_; --index) {
    const TokenKind kind = kindBefore(index);
    if (depth == 0 && TokenSet{Semicolon, LeftBrace}.has(kind)) break;
    if (kind == RightParen || kind == RightBrace) {
      ++depth;
    } else if (depth > 0) {
      if (kind == LeftParen || kind == LeftBrace) --depth;
    } else if (kind == Comma) {
      ++commas;
    } else if (kind == LeftParen && TokenSet{Identifier, PrintNat}.has(kindBefore(index - 1))) {
      std::optional<Signature> signature = signatureOfCall(index - 2);
      if (signature) signature->activeParameter = commas;
      return signature;
    }
  }
  return std::nullopt;
}

std::optional<Signature> Cursor::signatureOfCall(std::size_t name) const {
  if (tokens_[name].kind == PrintNat) return Signature{"nat printNat(nat number)", {{13, 23}}};
  if (kindBefore(name) == New) return std::nullopt;
  for (auto owner = classSearchedFor(name); owner; owner = symbols_.classes[*owner].superclass) {
    for (const MethodId id : symbols_.classes[*owner].methods) {
      if (symbols_.methods[id].name == source_.text(tokens_[name].span)) return signatureOf(symbols_, id);
    }
  }
  return std::nullopt;
}

std::optional<Hover> Cursor::typeOfExpression() const {
  const Token token = !tokens_.empty() && tokens_.back().span.end > offset_ ? tokens_.back() : next_;
  if (token.span.begin > offset_ || TokenSet{End, Semicolon, LeftBrace, RightBrace}.has(token.kind))
    return std::nullopt;
  for (const ast::ExprId id : program_.tree.exprs.ids()) {
    const Span span = program_.tree[id].span;
    if (span.begin > token.span.begin || span.end < token.span.end) continue;
    if (program_.types[id].kind == Type::Kind::Error) return std::nullopt;
    return Hover{span, std::string(symbols_.nameOf(program_.types[id])), "The type of this expression."};
  }
  return std::nullopt;
}

}  // namespace djc::editor
