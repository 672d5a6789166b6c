// Questions to the language server that @codemirror/lsp-client does not ask.
import { LSPPlugin } from "@codemirror/lsp-client";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

import { offsetOf } from "./marks";

/** Null if there is no answer, or if the text has changed meanwhile, so that its positions would be wrong. */
export async function askAbout<Answer>(view: EditorView, method: string, parameters: object): Promise<Answer | null> {
  const plugin = LSPPlugin.get(view);
  if (!plugin) return null;
  const text = view.state.doc;
  plugin.client.sync();
  const answer = await plugin.client
    .request<object, Answer | null>(`textDocument/${method}`, { textDocument: { uri: plugin.uri }, ...parameters })
    .catch(() => null);
  return view.state.doc === text ? answer : null;
}

export function positionOf(text: Text, offset: number): lsp.Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function offsetsOf(text: Text, { start, end }: lsp.Range): { from: number; to: number } {
  return {
    from: offsetOf(text, start.line + 1, start.character + 1),
    to: offsetOf(text, end.line + 1, end.character + 1),
  };
}
