// Runs the scanner alone, over the whole file.
#include "lexer/token_dump.h"

#include "lexer/advice.h"
#include "lexer/scanner.h"

namespace djc {

std::string toDumpText(const Token& token, const Source& source) {
  std::string text(infoOf(token.kind).dumpName);
  if (token.kind == TokenKind::Identifier || token.kind == TokenKind::Number) {
    text.append("(").append(source.text(token.span)).append(")");
  }
  return text;
}

std::optional<std::string> toTokenDump(const Source& source, const Edition& edition, Diagnostics& diagnostics) {
  if (std::optional<Diagnostic> error = checkEncoding(source)) {
    diagnostics.add(std::move(*error));
    return std::nullopt;
  }
  std::string dump;
  Scanner scanner(source.text(), edition);
  for (Token token = scanner.next(); token.kind != TokenKind::End && !diagnostics.overflowed();
       token = scanner.next()) {
    if (token.kind == TokenKind::Illegal) {
      diagnostics.add(explainIllegalToken(source, token.span, edition));
      continue;
    }
    dump.append(toDumpText(token, source)) += ' ';
  }
  if (!diagnostics.empty()) return std::nullopt;
  dump.append(infoOf(TokenKind::End).dumpName).append("\n");
  return dump;
}

}  // namespace djc
