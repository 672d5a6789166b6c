// One function for each request about a file. The shapes are those of the Language Server Protocol 3.17.
#include "editor/language/requests.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <utility>

namespace djc::editor {
namespace {

// The protocol's numbers, in the order of NameKind.
constexpr std::array kCompletionKinds = {7, 5, 2, 6, 14, 18};
constexpr std::array kSymbolKinds = {5, 8, 6, 13, 20, 12};

Json toJson(Position position) { return {{"line", position.line}, {"character", position.column}}; }

Json rangeOf(const OpenFile& file, Span span) {
  return {{"start", toJson(file.text.positionOf(span.begin))}, {"end", toJson(file.text.positionOf(span.end))}};
}

Json locationOf(const OpenFile& file, Span span) { return {{"uri", file.uri}, {"range", rangeOf(file, span)}}; }

Json toJson(const OpenFile& file, const std::vector<Edit>& edits) {
  Json list = Json::array();
  for (const Edit& edit : edits) list.push_back({{"range", rangeOf(file, edit.span)}, {"newText", edit.text}});
  Json change;
  change["changes"][file.uri] = std::move(list);
  return change;
}

Json toJson(const OpenFile& file, const std::vector<OutlineEntry>& entries) {
  Json list = Json::array();
  for (const OutlineEntry& entry : entries) {
    list.push_back({{"name", entry.name},
                    {"kind", kSymbolKinds[static_cast<std::size_t>(entry.kind)]},
                    {"detail", entry.detail},
                    {"range", rangeOf(file, entry.span)},
                    {"selectionRange", rangeOf(file, entry.nameSpan)},
                    {"children", toJson(file, entry.children)}});
  }
  return list;
}

std::uint32_t cursorIn(const OpenFile& file, const Json& parameters) {
  return file.text.offsetOf(positionFrom(parameters.at("position")));
}

Json hover(const OpenFile& file, const Json& parameters) {
  const std::optional<Hover> found = file.document->hover(cursorIn(file, parameters));
  if (!found) return nullptr;
  const std::string text =
      fmt::format("```{}\n{}\n```\n{}", file.isDism ? "text" : "dj", found->code, found->explanation);
  return {{"contents", {{"kind", "markdown"}, {"value", text}}}, {"range", rangeOf(file, found->span)}};
}

Json definition(const OpenFile& file, const Json& parameters) {
  const std::optional<Span> found = file.document->definition(cursorIn(file, parameters));
  return found ? locationOf(file, *found) : Json();
}

Json references(const OpenFile& file, const Json& parameters) {
  const bool wantsDeclarations =
      !parameters.contains("context") || parameters.at("context").value("includeDeclaration", true);
  Json list = Json::array();
  for (const Occurrence& occurrence : file.document->occurrences(cursorIn(file, parameters))) {
    if (wantsDeclarations || !occurrence.isDeclaration) list.push_back(locationOf(file, occurrence.span));
  }
  return list;
}

Json highlights(const OpenFile& file, const Json& parameters) {
  Json list = Json::array();
  for (const Occurrence& occurrence : file.document->occurrences(cursorIn(file, parameters))) {
    list.push_back({{"range", rangeOf(file, occurrence.span)}});
  }
  return list;
}

Json prepareRename(const OpenFile& file, const Json& parameters) {
  const std::uint32_t cursor = cursorIn(file, parameters);
  if (!file.document->definition(cursor)) return nullptr;
  for (const Occurrence& occurrence : file.document->occurrences(cursor)) {
    if (touches(occurrence.span, cursor)) return rangeOf(file, occurrence.span);
  }
  return nullptr;
}

Json rename(const OpenFile& file, const Json& parameters) {
  const std::string name = parameters.at("newName");
  return toJson(file, file.document->rename(cursorIn(file, parameters), name));
}

Json completion(const OpenFile& file, const Json& parameters) {
  Json list = Json::array();
  for (const Completion& item : file.document->completions(cursorIn(file, parameters))) {
    list.push_back({{"label", item.name},
                    {"kind", kCompletionKinds[static_cast<std::size_t>(item.kind)]},
                    {"detail", item.detail}});
    if (!item.replaced.empty())
      list.back()["textEdit"] = {{"range", rangeOf(file, item.replaced)}, {"newText", item.name}};
  }
  return list;
}

Json signatureHelp(const OpenFile& file, const Json& parameters) {
  const std::optional<Signature> found = file.document->signature(cursorIn(file, parameters));
  if (!found) return nullptr;
  Json signature = {{"label", found->text}, {"parameters", Json::array()}};
  // Offsets, since the text of `nat a` is also found in `nat add(nat a)`. Names are ASCII, so bytes are columns.
  for (const Span span : found->parameters) signature["parameters"].push_back({{"label", {span.begin, span.end}}});
  return {
      {"signatures", Json::array({signature})}, {"activeSignature", 0}, {"activeParameter", found->activeParameter}};
}

Json outline(const OpenFile& file, const Json& /*parameters*/) { return toJson(file, file.document->outline()); }

std::string titleOf(const Edit& fix, const Source& source) {
  if (fix.span.empty()) return fmt::format("Insert {}", quote(fix.text));
  if (fix.text.empty()) return fmt::format("Remove {}", quote(source.text(fix.span)));
  return fmt::format("Replace {} with {}", quote(source.text(fix.span)), quote(fix.text));
}

// A fix is offered anywhere on the lines of its diagnostic, and on its own.
Json quickFixes(const OpenFile& file, const Json& parameters) {
  const std::uint32_t first = positionFrom(parameters.at("range").at("start")).line;
  const std::uint32_t last = positionFrom(parameters.at("range").at("end")).line;
  const auto isInRange = [&](Span span) {
    return file.text.positionOf(span.begin).line <= last && first <= file.text.positionOf(span.end).line;
  };
  Json list = Json::array();
  for (const Diagnostic& diagnostic : file.document->diagnostics()) {
    if (!diagnostic.fix ||
        !(isInRange(diagnostic.span) || isInRange({diagnostic.fix->span.begin, diagnostic.fix->span.begin})))
      continue;
    list.push_back({{"title", titleOf(*diagnostic.fix, file.text.source())},
                    {"kind", "quickfix"},
                    {"diagnostics", Json::array({editor::toJson(file, diagnostic)})},
                    {"edit", toJson(file, std::vector<Edit>{*diagnostic.fix})}});
  }
  return list;
}

constexpr auto kAnswers = std::to_array<std::pair<std::string_view, Answer>>({
    {"textDocument/hover", hover},
    {"textDocument/definition", definition},
    {"textDocument/references", references},
    {"textDocument/documentHighlight", highlights},
    {"textDocument/prepareRename", prepareRename},
    {"textDocument/rename", rename},
    {"textDocument/completion", completion},
    {"textDocument/signatureHelp", signatureHelp},
    {"textDocument/documentSymbol", outline},
    {"textDocument/codeAction", quickFixes},
});

}  // namespace

Answer answerFor(std::string_view method) {
  for (const auto& [name, answer] : kAnswers) {
    if (name == method) return answer;
  }
  return nullptr;
}

Json capabilities() {
  constexpr int kIncremental = 2;
  return {{"textDocumentSync", {{"openClose", true}, {"change", kIncremental}}},
          {"hoverProvider", true},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"documentHighlightProvider", true},
          {"renameProvider", {{"prepareProvider", true}}},
          {"completionProvider", {{"triggerCharacters", Json::array({".", "#"})}}},
          {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", ","})}}},
          {"documentSymbolProvider", true},
          {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix"})}}}};
}

Json toJson(const OpenFile& file, const Diagnostic& diagnostic) {
  Json result = {
      {"range", rangeOf(file, diagnostic.span)},
      {"severity", diagnostic.severity == Severity::Error ? 1 : 2},
      {"source", "djc"},
      {"message", diagnostic.help.empty() ? diagnostic.message : diagnostic.message + "\nhelp: " + diagnostic.help}};
  if (!diagnostic.rule.empty()) result["code"] = diagnostic.rule;
  constexpr int kUnnecessary = 1;  // An editor shows such text faded.
  if (diagnostic.rule.starts_with("unused-")) result["tags"] = Json::array({kUnnecessary});
  for (const Note& note : diagnostic.notes) {
    result["relatedInformation"].push_back({{"location", locationOf(file, note.span)}, {"message", note.message}});
  }
  return result;
}

Json diagnosticsOf(const OpenFile& file) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : file.document->diagnostics()) list.push_back(toJson(file, diagnostic));
  return list;
}

Position positionFrom(const Json& position) {
  const auto read = [&](const char* key) {
    return static_cast<std::uint32_t>(std::clamp<double>(position.at(key).get<double>(), 0, UINT32_MAX));
  };
  return {read("line"), read("character")};
}

}  // namespace djc::editor
