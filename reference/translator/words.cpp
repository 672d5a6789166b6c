// The part of translation that needs only the tokens: new spellings for names, numbers and keywords.
//
// A program with a lexical or syntax error has no tree, so all of its translation is here. Such a program never runs,
// and only its shape matters: `a < b` may become `a > b`, and a `for` may lose its start and its step.
#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <vector>

#include "reference/translator/passes.h"
#include "support/text.h"

namespace djc::reference {
namespace {

using enum TokenKind;

// to_go becomes toGo.
std::string withoutUnderscores(std::string_view name) {
  std::string joined;
  for (const std::string_view part : splitWords(name, "_")) {
    joined += joined.empty() ? std::string(part) : capitalised(std::string(part));
  }
  return joined.empty() || std::isdigit(static_cast<unsigned char>(joined.front())) != 0 ? "x" + joined : joined;
}

bool namesAClass(const TextEditor& editor, std::size_t index) {
  const TokenKind next = editor.kindAt(index + 1);
  const bool isDeclaredType = next == Identifier || next == Object;
  return isDeclaredType || TokenSet{Class, Extends, New, InstanceOf}.has(editor.kindAt(index - 1));
}

// Gives each name that `to` cannot scan, and each number, its new spelling.
class Respeller {
 public:
  Respeller(TextEditor& editor, const Edition& to) : editor_(editor), to_(to) {}

  void respell(std::size_t index, bool renamesKeywords) {
    const Token& token = editor_.tokens()[index];
    const std::string text = editor_.textOf(token.span);
    if (token.kind == Number && !to_.has(Feature::LeadingZeros)) {
      editor_.replace(token.span, text.substr(std::min(text.find_first_not_of('0'), text.size() - 1)));
    } else if (token.kind == Identifier && needsNewName(text, renamesKeywords && !isTheRootClass(text, index))) {
      const auto [entry, isNew] = newNames_.try_emplace(text);
      if (isNew) entry->second = editor_.freshName(withoutUnderscores(text));
      editor_.replace(token.span, entry->second);
    }
  }

 private:
  bool isTheRootClass(const std::string& name, std::size_t index) const {
    return name == "Object" && namesAClass(editor_, index);
  }

  bool needsNewName(const std::string& name, bool renamesKeywords) const {
    const Token scanned = tokensOf(name, to_).front();
    if (scanned.kind == Illegal || scanned.span.end != name.size()) return true;
    return scanned.kind != Identifier && renamesKeywords;
  }

  TextEditor& editor_;
  const Edition& to_;
  std::map<std::string, std::string> newNames_;
};

std::optional<std::string_view> withoutBools(TokenKind kind) {
  if (kind == Bool) return "nat";
  if (kind == True) return "1";
  if (kind == False) return "0";
  return std::nullopt;
}

class BrokenProgram {
 public:
  BrokenProgram(TextEditor& editor, const Edition& from, const Edition& to)
      : editor_(editor), from_(from), to_(to), isDropped_(editor.tokens().size()) {
    findSeparators();
  }

  // A name that is a keyword of the new edition is kept, since a program that uses `while` where there is none is
  // about just that word.
  void run() {
    Respeller respeller(editor_, to_);
    const TokenSet missing = TokenSet::missingFrom(to_);
    for (std::size_t index = 0; index < isDropped_.size(); ++index) {
      if (isDropped_[index]) continue;
      const Token& token = editor_.tokens()[index];
      respeller.respell(index, false);
      exchange(token, Less, Greater);
      exchange(token, And, Or);
      if (missing.has(token.kind)) replaceKeyword(index);
      if (token.kind == Identifier && loses(Feature::ParameterLists)) keepOneParameter(index);
    }
  }

 private:
  bool loses(Feature feature) const { return from_.has(feature) && !to_.has(feature); }

  void findSeparators() {
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < isDropped_.size(); ++index) {
      const TokenKind kind = editor_.kindAt(index);
      if (!open.empty() && TokenSet{Semicolon, Comma, RightParen}.has(kind)) separators_[open.back()].push_back(index);
      if (kind == LeftParen || kind == LeftBrace) open.push_back(index);
      if (!open.empty() && (kind == RightParen || kind == RightBrace)) open.pop_back();
    }
  }

  // The separators inside the parentheses that follow a token, and last the `)`. Empty if there are no such
  // parentheses.
  std::vector<std::size_t> separatorsAfter(std::size_t index) {
    const std::vector<std::size_t>& found = separators_[index + 1];
    const bool isWhole =
        editor_.kindAt(index + 1) == LeftParen && !found.empty() && editor_.kindAt(found.back()) == RightParen;
    return isWhole ? found : std::vector<std::size_t>();
  }

  // Drops the tokens from `first` up to, but not including, `last`.
  void drop(std::size_t first, std::size_t last) {
    for (std::size_t index = first; index < last; ++index) isDropped_[index] = true;
    editor_.replace({editor_.tokens()[first].span.begin, editor_.tokens()[last].span.begin}, "");
  }

  // An operator that the new edition lacks becomes its twin. If the twin was illegal, it becomes the illegal one.
  void exchange(const Token& token, TokenKind one, TokenKind other) {
    if (loses(*infoOf(other).feature)) std::swap(one, other);
    if (!loses(*infoOf(one).feature)) return;
    const std::string lost(infoOf(one).spelling);
    const std::string twin(infoOf(other).spelling);
    if (token.kind == one) editor_.replace(token.span, twin);
    if (token.kind == Illegal && editor_.textOf(token.span) == twin) editor_.replace(token.span, lost);
  }

  void replaceKeyword(std::size_t index) {
    const Token& token = editor_.tokens()[index];
    const std::vector<std::size_t> separators = separatorsAfter(index);
    if (const std::optional<std::string_view> word = withoutBools(token.kind)) {
      editor_.replace(token.span, std::string(*word));
    } else if (TokenSet{Static, Final, Assert}.has(token.kind)) {
      editor_.remove(token);
    } else if (token.kind == For && separators.size() == 3) {
      editor_.replace(token.span, "while");
      drop(index + 2, separators[0] + 1);
      drop(separators[1], separators[2]);
    } else if (token.kind == While && separators.size() == 1) {
      editor_.replace(token.span, "for");
      editor_.insert(editor_.tokens()[index + 1].span.end, "0; ");
      editor_.insert(editor_.tokens()[separators[0]].span.begin, "; 0");
    }
  }

  void keepOneParameter(std::size_t name) {
    const std::vector<std::size_t> separators = separatorsAfter(name);
    if (separators.empty() || editor_.kindAt(name - 1) == New) return;
    const std::size_t close = separators.back();
    if (editor_.kindAt(separators.front()) == Comma) drop(separators.front(), close);
    if (close != name + 2) return;
    editor_.insert(editor_.tokens()[close].span.begin, editor_.kindAt(close + 1) == LeftBrace ? "nat unused" : "0");
  }

  TextEditor& editor_;
  const Edition& from_;
  const Edition& to_;
  std::map<std::size_t, std::vector<std::size_t>> separators_;  // By the index of the opening bracket.
  std::vector<bool> isDropped_;
};

}  // namespace

void respellWords(TextEditor& editor, const Edition& to) {
  Respeller respeller(editor, to);
  for (std::size_t index = 0; index < editor.tokens().size(); ++index) respeller.respell(index, true);
}

void respellBrokenProgram(TextEditor& editor, const Edition& from, const Edition& to) {
  BrokenProgram(editor, from, to).run();
}

std::string removeFinal(const Source& source, const Edition& edition) {
  TextEditor editor(source, edition);
  for (const Token& token : editor.tokens()) {
    if (token.kind == Final) editor.remove(token);
  }
  return editor.result();
}

// A bool was 0 or 1 all along, and the operators on nats that stand for tests keep it so.
std::string replaceBoolsByNats(const Source& source, const Edition& edition) {
  TextEditor editor(source, edition);
  for (const Token& token : editor.tokens()) {
    const std::optional<std::string_view> word = withoutBools(token.kind);
    if (word) editor.replace(token.span, std::string(*word));
  }
  return editor.result();
}

}  // namespace djc::reference
