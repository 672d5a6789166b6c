// A DJ file as the compiler's front end sees it. The whole file is analysed again after each change, which takes a
// few milliseconds for ten thousand lines.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "driver/pipeline.h"
#include "editor/language/dj_cursor.h"
#include "editor/language/dj_names.h"
#include "editor/language/document.h"
#include "lexer/scanner.h"
#include "typecheck/declarations.h"

namespace djc::editor {
namespace {

// The edits are in source order.
std::string applyEdits(const Source& source, const std::vector<Edit>& edits) {
  std::string text;
  std::uint32_t copied = 0;
  for (const Edit& edit : edits) {
    text.append(source.text({copied, edit.span.begin})).append(edit.text);
    copied = edit.span.end;
  }
  return text.append(source.text().substr(copied));
}

bool haveSameOverrides(const SymbolTables& one, const SymbolTables& other) {
  return std::equal(one.methods.begin(), one.methods.end(), other.methods.begin(), other.methods.end(),
                    [](const MethodInfo& left, const MethodInfo& right) { return left.overrides == right.overrides; });
}

class DjDocument final : public Document {
 public:
  DjDocument(const Source& source, const Edition& edition, WarningOptions warnings)
      : source_(source), edition_(edition), analysis_(analyse(source, edition, warnings)) {}

  const std::vector<Diagnostic>& diagnostics() const override { return analysis_.diagnostics.all(); }

  std::optional<Hover> hover(std::uint32_t offset) const override {
    // Just after a name there may be an operator, which has a type of its own to show.
    const Mention* mention = mentionAt(offset);
    if (mention == nullptr || offset == mention->span.end) {
      if (std::optional<Hover> type = cursorAt(offset).typeOfExpression()) return type;
    }
    return mention != nullptr ? std::optional(describe(symbols(), *mention)) : std::nullopt;
  }

  // From the declaration of an override, this leads on to the method that it overrides.
  std::optional<Span> definition(std::uint32_t offset) const override {
    const Mention* mention = mentionAt(offset);
    if (mention == nullptr) return std::nullopt;
    Meaning meaning = mention->meaning;
    if (const auto* method = std::get_if<MethodId>(&meaning); method != nullptr && mention->isDeclaration) {
      meaning = symbols().methods[*method].overrides.value_or(*method);
    }
    for (const Mention& other : mentions()) {
      if (other.isDeclaration && other.meaning == meaning) return other.span;
    }
    return std::nullopt;
  }

  std::vector<Occurrence> occurrences(std::uint32_t offset) const override {
    const Mention* mention = mentionAt(offset);
    return mention != nullptr ? occurrencesOf(mention->meaning, mentions(), symbols()) : std::vector<Occurrence>();
  }

  std::vector<Edit> rename(std::uint32_t offset, std::string_view name) const override {
    if (!definition(offset)) throw Refusal("there is no name here that the program declares");
    checkIsName(name);
    checkAllUsesAreKnown(source_.text(mentionAt(offset)->span));
    std::vector<Edit> edits;
    for (const Occurrence& occurrence : occurrences(offset)) edits.push_back({occurrence.span, std::string(name)});
    checkMeaningIsKept(Source("", applyEdits(source_, edits)), name);
    return edits;
  }

  std::vector<OutlineEntry> outline() const override {
    const ast::Program& tree = analysis_.program.tree;
    std::vector<OutlineEntry> entries;
    for (const ClassId id : declaredClasses(tree)) {
      if (!symbols().classes[id].name.empty()) entries.push_back(outlineOf(id, declarationOf(tree, id)));
    }
    if (!tree.main.span.empty()) {
      const auto keyword = static_cast<std::uint32_t>(source_.text().rfind("main", tree.main.span.begin - 1));
      entries.push_back({"main", NameKind::Method, "", {keyword, tree.main.span.end}, {keyword, keyword + 4}});
    }
    return entries;
  }

  std::vector<Completion> completions(std::uint32_t offset) const override { return cursorAt(offset).completions(); }
  std::optional<Signature> signature(std::uint32_t offset) const override { return cursorAt(offset).signature(); }

 private:
  const SymbolTables& symbols() const { return analysis_.program.symbols; }
  Cursor cursorAt(std::uint32_t offset) const { return {analysis_.program, source_, edition_, offset}; }

  // Most versions of a file are replaced before anyone asks about a name, so these are found on demand.
  const std::vector<Mention>& mentions() const {
    if (!mentions_) mentions_ = findMentions(analysis_.program);
    return *mentions_;
  }

  const Mention* mentionAt(std::uint32_t offset) const {
    const auto found = std::partition_point(mentions().begin(), mentions().end(),
                                            [&](const Mention& mention) { return mention.span.end < offset; });
    return found != mentions().end() && touches(found->span, offset) && found->isResolved() ? &*found : nullptr;
  }

  void checkIsName(std::string_view name) const {
    const Token token = Scanner(name, edition_).next();
    if (token.kind != TokenKind::Identifier || token.span.end - token.span.begin != name.size()) {
      throw Refusal(fmt::format("{} cannot be a name in {}", quote(name), djc::describe(edition_)));
    }
  }

  // A rename that missed a use would leave a new error behind.
  void checkAllUsesAreKnown(std::string_view oldName) const {
    if (analysis_.diagnostics.hasErrors() && diagnostics().front().stage != Stage::Check) {
      throw Refusal("mend the syntax errors first, since they may hide some uses of the name");
    }
    for (const Mention& mention : mentions()) {
      if (mention.isResolved() || source_.text(mention.span) != oldName) continue;
      throw Refusal(fmt::format("mend the errors first, since it is not clear what {} means on line {}", quote(oldName),
                                source_.lineOf(mention.span.begin)));
    }
  }

  // Rather than list every kind of clash, this checks the renamed program. It has the same tree, so the same ids.
  void checkMeaningIsKept(const Source& renamed, std::string_view name) const {
    const Diagnostics errorsBefore = checkSource(source_, edition_).diagnostics;
    const Analysis after = analyse(renamed, edition_);
    const std::vector<Diagnostic>& errors = after.diagnostics.all();
    const auto isSame = [](const Diagnostic& one, const Diagnostic& other) { return one.rule == other.rule; };
    const auto newError =
        std::mismatch(errors.begin(), errors.end(), errorsBefore.all().begin(), errorsBefore.all().end(), isSame).first;
    if (newError != errors.end()) throw Refusal(fmt::format("the new name would clash: {}", newError->message));
    if (!haveSameOverrides(after.program.symbols, symbols())) {
      throw Refusal(fmt::format("the new name would clash: one method {} would override another", quote(name)));
    }
    if (after.program.bindings != analysis_.program.bindings) {
      throw Refusal(
          fmt::format("the new name would clash: a use of {} would come to mean something else", quote(name)));
    }
  }

  OutlineEntry outlineOf(ClassId id, const ast::Class& declaration) const {
    const ClassInfo& info = symbols().classes[id];
    const std::string& superclass = analysis_.program.tree.spellings[declaration.superclass.symbol];
    OutlineEntry entry{info.name, NameKind::Class, "extends " + superclass, declaration.span, info.span};
    for (const FieldId fieldId : info.fields) {
      const FieldInfo& field = symbols().fields[fieldId];
      entry.children.push_back(
          {field.name, NameKind::Field, std::string(symbols().nameOf(field.type)), field.span, field.span});
    }
    for (const MethodId methodId : info.methods) {
      const MethodInfo& method = symbols().methods[methodId];
      if (method.name.empty()) continue;
      const Span span{declarationOf(analysis_.program.tree, symbols(), methodId).result.name.span.begin,
                      method.bodySpan.end};
      entry.children.push_back(
          {method.name, NameKind::Method, signatureOf(symbols(), methodId).text, span, method.span});
    }
    return entry;
  }

  const Source& source_;
  Edition edition_;
  Analysis analysis_;
  mutable std::optional<std::vector<Mention>> mentions_;
};

}  // namespace

std::unique_ptr<Document> analyseDj(const Source& source, const Edition& edition, WarningOptions warnings) {
  return std::make_unique<DjDocument>(source, edition, warnings);
}

}  // namespace djc::editor
