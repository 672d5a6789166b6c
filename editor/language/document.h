// What an editor can ask about one version of one file. The answers are plain data in our own offsets, and know
// nothing of the protocol.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "lexer/edition.h"
#include "support/diagnostics.h"
#include "support/source.h"
#include "typecheck/warnings/warnings.h"

namespace djc::editor {

enum class NameKind : std::uint8_t { Class, Field, Method, Variable, Keyword, Label };

struct Hover {
  Span span;
  std::string code;         // A declaration, a type, or what an instruction does.
  std::string explanation;  // Markdown; may be empty.
};

struct Occurrence {
  Span span;
  bool isDeclaration = false;
};

struct Completion {
  std::string name;
  NameKind kind{};
  std::string detail;
  Span replaced;  // What has been typed of it. If this is empty, the editor finds the word by itself.
};

struct OutlineEntry {
  std::string name;
  NameKind kind{};
  std::string detail;
  Span span;
  Span nameSpan;
  std::vector<OutlineEntry> children;
};

struct Signature {
  std::string text;
  std::vector<Span> parameters;  // Within the text.
  std::uint32_t activeParameter = 0;
};

// Its text tells the user why a rename was not made.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A question about a name takes the cursor's offset, which may be anywhere in the name or just after it.
class Document {
 public:
  Document() = default;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  virtual ~Document() = default;

  virtual const std::vector<Diagnostic>& diagnostics() const = 0;
  virtual std::optional<Hover> hover(std::uint32_t offset) const = 0;
  virtual std::optional<Span> definition(std::uint32_t offset) const = 0;
  // In source order.
  virtual std::vector<Occurrence> occurrences(std::uint32_t offset) const = 0;
  // Throws Refusal.
  virtual std::vector<Edit> rename(std::uint32_t offset, std::string_view name) const = 0;
  virtual std::vector<OutlineEntry> outline() const = 0;
  virtual std::vector<Completion> completions(std::uint32_t offset) const = 0;
  virtual std::optional<Signature> signature(std::uint32_t /*offset*/) const { return std::nullopt; }
};

inline bool touches(Span span, std::uint32_t offset) {
  return !span.empty() && span.begin <= offset && offset <= span.end;
}

// The source must outlive the document.
std::unique_ptr<Document> analyseDj(const Source& source, const Edition& edition, WarningOptions warnings);
std::unique_ptr<Document> analyseDism(const Source& source);

}  // namespace djc::editor
