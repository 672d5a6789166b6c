// One file in CodeMirror.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { jumpToDefinition } from "@codemirror/lsp-client";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  type ViewUpdate,
} from "@codemirror/view";

import { isDism, type TextFile } from "../work/program";
import { breakpointGutters } from "./breakpoints";
import { colours, dism, dj } from "./highlighting";
import type { LanguageClient } from "./language_client";
import { failureMark, type Mark, marks, setSteps, startOf, type Target } from "./marks";
import { wrapping } from "./wrapping";

const definitionOnClick = EditorView.domEventHandlers({
  click: (event, view) => (event.ctrlKey || event.metaKey) && jumpToDefinition(view),
});

const COMMON: Extension = [
  breakpointGutters,
  marks,
  colours,
  history(),
  drawSelection(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  definitionOnClick,
  EditorState.tabSize.of(4),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
];

export class Editor {
  readonly view: EditorView;
  private readonly listeners: ((update: ViewUpdate) => void)[] = [];

  /** `role` tells this editor from any other. */
  constructor(
    readonly element: HTMLElement,
    private readonly role: string,
    private readonly language: LanguageClient,
  ) {
    this.view = new EditorView({ parent: element });
  }

  /** Starts afresh, with no history and no breakpoints. */
  load(file: TextFile): void {
    const label = `${isDism(file) ? "DISM" : "DJ"} editor. Press Escape and then Tab to leave it.`;
    const extensions = [
      // DISM is laid out in columns, which wrapping would break.
      isDism(file) ? dism : [dj, wrapping],
      this.language.extensionFor(this.role + (isDism(file) ? ".dism" : ".dj")),
      COMMON,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => {
        for (const listener of this.listeners) listener(update);
      }),
    ];
    this.view.setState(EditorState.create({ doc: file.text, extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Replaces the text in a way that Undo can take back. */
  replaceText(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  onUpdate(listener: (update: ViewUpdate) => void): void {
    this.listeners.push(listener);
  }

  get caretLine(): number {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
  }

  /** Null below the last line. */
  lineAtHeight(clientY: number): number | null {
    const height = clientY - this.view.documentTop;
    const block = this.view.lineBlockAtHeight(height);
    return height > block.bottom ? null : this.view.state.doc.lineAt(block.from).number;
  }

  mark(mark: Mark, target: Target | null): void {
    this.view.dispatch({ effects: mark.set.of(target) });
  }

  /** Scrolls no further than it must. */
  reveal(target: Target): void {
    const offset = startOf(this.view.state.doc, target);
    this.view.dispatch({ effects: EditorView.scrollIntoView(offset, { yMargin: 40 }) });
  }

  goTo(target: Target): void {
    this.view.dispatch({ selection: { anchor: startOf(this.view.state.doc, target) } });
    this.reveal(target);
    this.view.focus();
  }

  /** Takes away what the last run left: its steps and the place where it failed. */
  forgetRun(): void {
    this.view.dispatch({ effects: [setSteps.of([]), failureMark.set.of(null)] });
  }

  showSteps(lines: { line: number; steps: number }[]): void {
    this.view.dispatch({ effects: setSteps.of(lines) });
  }
}
