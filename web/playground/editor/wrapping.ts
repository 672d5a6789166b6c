// Long lines wrap, so that a phone or a projector shows all of the program. A line goes on a little further in than
// its own indentation, which keeps the shape of the code.
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

// In characters.
const FURTHER_IN = 4;
const DEEPEST = 16;

const hangingIndents = new MatchDecorator({
  regexp: /^( *)[^ ]/g,
  decorate(add, from, _to, [, spaces = ""]) {
    const style = `--hang: ${Math.min(spaces.length + FURTHER_IN, DEEPEST)}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

export const wrapping: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      decorations: hangingIndents.createDeco(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.decorations = hangingIndents.createDeco(update.view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  ),
];
