// The commands of the Code menu. Each acts on the editor that is on show.
import { startCompletion } from "@codemirror/autocomplete";
import { toggleComment } from "@codemirror/commands";
import { nextDiagnostic } from "@codemirror/lint";
import { findReferences, jumpToDefinition, renameSymbol, showSignatureHelp } from "@codemirror/lsp-client";
import { openSearchPanel } from "@codemirror/search";
import { activateHover, closeHoverTooltips, type EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

import type { Command } from "../commands";
import { find } from "../dom";
import { type MenuItem, openMenu } from "../views/menu";
import { askForCondition, toggleBreakpoint } from "./breakpoints";
import { applyQuickFix } from "./diagnostics";
import type { Editor } from "./editor";
import type { Editors } from "./editors";
import { askAbout } from "./requests";

export function editorCommands(editors: Editors): Command[] {
  const command = (title: string, key: string, action: (view: EditorView) => unknown): Command => ({
    title,
    key,
    scope: find("editors", HTMLElement),
    run() {
      editors.front.view.focus();
      action(editors.front.view);
    },
  });
  return [
    command("Complete the name", "Ctrl+Space", startCompletion),
    command("Describe this", "Mod+I", describe),
    command("Show the parameters", "Mod+Shift+Space", showSignatureHelp),
    command("Go to the definition", "F12", jumpToDefinition),
    command("List the uses", "Shift+F12", findReferences),
    command("Rename", "F2", renameSymbol),
    command("Outline", "Mod+Shift+O", () => showOutline(editors.front)),
    command("Go to the next problem", "F8", nextDiagnostic),
    command("Apply the quick fix", "Mod+.", applyQuickFix),
    command("Find and replace", "Mod+F", openSearchPanel),
    command("Comment or uncomment", "Mod+/", toggleComment),
    command("Set or clear a breakpoint", "F9", toggleBreakpoint),
    command("Set a breakpoint with a condition", "Shift+F9", askForCondition),
  ];
}

function describe(view: EditorView): void {
  view.dispatch({ effects: closeHoverTooltips });
  activateHover(view, view.state.selection.main.head, 1, {
    until: (transaction) => transaction.docChanged || transaction.selection !== undefined,
  });
}

async function showOutline(editor: Editor): Promise<void> {
  const itemsFor = (symbols: lsp.DocumentSymbol[], owner: string): MenuItem[] =>
    symbols.flatMap(({ name, detail, selectionRange, children = [] }) => [
      {
        title: owner + name,
        detail: detail ?? "",
        run() {
          editor.goTo({ line: selectionRange.start.line + 1 });
        },
      },
      ...itemsFor(children, `${name}.`),
    ]);
  const items = itemsFor((await askAbout<lsp.DocumentSymbol[]>(editor.view, "documentSymbol", {})) ?? [], "");
  const nothing: MenuItem = { title: "This file declares nothing", isEnabled: () => false, run: () => undefined };
  openMenu(find("code-menu", HTMLElement), [items.length > 0 ? items : [nothing]]);
}
