// Errors and warnings, underlined, each with its notes and its quick fix.
import { type Action, type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { type LSPClient, LSPPlugin } from "@codemirror/lsp-client";
import type { EditorState, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

import { askAbout, offsetsOf, positionOf } from "./requests";

const ERROR = 1;

export async function showDiagnostics(client: LSPClient, published: lsp.PublishDiagnosticsParams): Promise<void> {
  const file = client.workspace.getFile(published.uri);
  const view = file?.getView();
  if (!file || !view) return;
  const text = view.state.doc;
  // If the user has typed on, newer ones are on their way.
  const isOld = (published.version ?? file.version) !== file.version || !LSPPlugin.get(view)?.unsyncedChanges.empty;
  if (isOld) return;

  const range = { start: positionOf(text, 0), end: positionOf(text, text.length) };
  const fixes = await askAbout<lsp.CodeAction[]>(view, "codeAction", { range, context: { diagnostics: [] } });
  if (!fixes) return;
  const fixFor = new Map(fixes.map((fix) => [JSON.stringify(fix.diagnostics?.[0]), fix]));
  const diagnostics = published.diagnostics.map((diagnostic): Diagnostic => {
    const fix = fixFor.get(JSON.stringify(diagnostic));
    return {
      ...offsetsOf(text, diagnostic.range),
      severity: diagnostic.severity === ERROR ? "error" : "warning",
      message: withNotes(diagnostic),
      actions: fix ? [toAction(text, fix)] : [],
    };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function withNotes({ message, relatedInformation = [] }: lsp.Diagnostic): string {
  const notes = relatedInformation.map((note) => `note: line ${note.location.range.start.line + 1}: ${note.message}`);
  return [message, ...notes].join("\n");
}

function toAction(text: Text, fix: lsp.CodeAction): Action {
  const edits = Object.values(fix.edit?.changes ?? {}).flat();
  const changes = edits.map(({ range, newText }) => ({ ...offsetsOf(text, range), insert: newText }));
  return {
    name: fix.title,
    apply(view) {
      if (view.state.doc === text) view.dispatch({ changes, userEvent: "input.fix" });
      view.focus();
    },
  };
}

/** In the order of the text, and where they are now. */
export function diagnosticsOf(state: EditorState): Diagnostic[] {
  const list: Diagnostic[] = [];
  forEachDiagnostic(state, (diagnostic, from, to) => list.push({ ...diagnostic, from, to }));
  return list;
}

/** Applies the first fix on the caret's line, or else the first of all. */
export function applyQuickFix(view: EditorView): void {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const fixable = diagnosticsOf(view.state).filter(({ actions }) => actions?.length);
  const chosen = fixable.find(({ from, to }) => from <= line.to && line.from <= to) ?? fixable[0];
  chosen?.actions?.[0]?.apply(view, chosen.from, chosen.to);
}
