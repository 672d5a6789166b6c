// The list of errors and warnings under the editor. It says in full what an underline only hints at.
import { type Diagnostic, setDiagnosticsEffect } from "@codemirror/lint";
import type { ViewUpdate } from "@codemirror/view";

import { button, counted, find, make } from "../dom";
import { diagnosticsOf } from "./diagnostics";
import type { Editor } from "./editor";

const MOST_LISTED = 50;

const list = find("problems", HTMLElement);
const summary = find("problem-summary", HTMLElement);

/** With an update, it does so only if that brings new diagnostics. */
export function showProblems(editor: Editor, update?: ViewUpdate): void {
  const effects = update?.transactions.flatMap((transaction) => transaction.effects);
  if (effects && !effects.some((effect) => effect.is(setDiagnosticsEffect))) return;
  const diagnostics = diagnosticsOf(editor.view.state);
  list.replaceChildren(...diagnostics.slice(0, MOST_LISTED).map((diagnostic) => rowFor(editor, diagnostic)));
  list.hidden = diagnostics.length === 0;

  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  const parts = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")];
  summary.textContent = parts.filter(Boolean).join(", ") || "No problems";
  summary.className = errors > 0 ? "error" : warnings > 0 ? "warning" : "";
}

function rowFor(editor: Editor, { from, to, severity, message, actions = [] }: Diagnostic): HTMLElement {
  const line = editor.view.state.doc.lineAt(from);
  const column = from - line.from + 1;
  const goThere = () => {
    editor.goTo({ line: line.number, column, endLine: line.number, endColumn: column });
  };
  const fixes = actions.map((action) =>
    button(make("span", {}, ...withCode(action.name)), () => action.apply(editor.view, from, to)),
  );
  const place = button(`${severity} on line ${line.number}`, goThere, `link ${severity}`);
  return make("li", {}, place, make("span", {}, ...withCode(message)), ...fixes);
}

// The compiler quotes code between backticks.
function withCode(message: string): (Node | string)[] {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? make("code", {}, part) : part));
}
