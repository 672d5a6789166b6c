// Shades every use of the name that the caret is in.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

import { debounced } from "../timing";
import { askAbout, offsetsOf, positionOf } from "./requests";

const SHADE = Decoration.mark({ class: "occurrence" });
const setShaded = StateEffect.define<DecorationSet>();

const shaded = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    for (const effect of transaction.effects) if (effect.is(setShaded)) return effect.value;
    return transaction.docChanged ? Decoration.none : decorations;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const shadeSoon = debounced(async (view: EditorView) => {
  const { doc: text, selection } = view.state;
  const position = positionOf(text, selection.main.head);
  const uses = (await askAbout<lsp.DocumentHighlight[]>(view, "documentHighlight", { position })) ?? [];
  const ranges = uses.map(({ range }) => offsetsOf(text, range)).map(({ from, to }) => SHADE.range(from, to));
  view.dispatch({ effects: setShaded.of(Decoration.set(ranges, true)) });
});

export const occurrences: Extension = [
  shaded,
  EditorView.updateListener.of((update) => {
    if (update.selectionSet && !update.docChanged) shadeSoon(update.view);
  }),
];
