// The gutter of breakpoints. They belong to the editor, so they follow their lines through edits and outlast a run.
import { type EditorState, type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { type EditorView, gutter, GutterMarker, lineNumbers, showDialog, type ViewUpdate } from "@codemirror/view";

import { make } from "../dom";

export interface Breakpoint {
  line: number;
  /** Empty if it always stops. */
  condition: string;
}

class Dot extends GutterMarker {
  constructor(readonly condition: string) {
    super();
  }

  override toDOM(): HTMLElement {
    const className = this.condition ? "breakpoint is-conditional" : "breakpoint";
    return make("div", { className, title: this.condition ? `Stops if ${this.condition}` : "Breakpoint" });
  }
}

const replaceAll = StateEffect.define<Breakpoint[]>();

function toDots(text: Text, list: Breakpoint[]): RangeSet<Dot> {
  const conditions = new Map(list.map(({ line, condition }) => [line, condition]));
  return RangeSet.of(
    [...conditions].map(([line, condition]) => new Dot(condition).range(text.line(line).from)),
    true,
  );
}

function toList(text: Text, set: RangeSet<Dot>): Breakpoint[] {
  const list: Breakpoint[] = [];
  for (const cursor = set.iter(); cursor.value; cursor.next()) {
    list.push({ line: text.lineAt(cursor.from).number, condition: cursor.value.condition });
  }
  return list;
}

const dots = StateField.define<RangeSet<Dot>>({
  create: (state) => toDots(state.doc, []),
  update(set, { effects, docChanged, changes, newDoc }) {
    for (const effect of effects) if (effect.is(replaceAll)) return toDots(newDoc, effect.value);
    // An edit may join two lines, and leave a dot in the middle of one.
    return docChanged ? toDots(newDoc, toList(newDoc, set.map(changes))) : set;
  },
});

export function breakpointsOf(state: EditorState): Breakpoint[] {
  return toList(state.doc, state.field(dots));
}

export function changesBreakpoints(update: ViewUpdate): boolean {
  return update.transactions.some(({ effects }) => effects.some((effect) => effect.is(replaceAll)));
}

export function setBreakpoints(view: EditorView, list: Breakpoint[]): void {
  view.dispatch({ effects: replaceAll.of(list) });
}

function breakpointAt(view: EditorView, offset: number): Breakpoint | undefined {
  const { number } = view.state.doc.lineAt(offset);
  return breakpointsOf(view.state).find(({ line }) => line === number);
}

/** A condition of null takes the line's breakpoint away. */
function setBreakpoint(view: EditorView, offset: number, condition: string | null): void {
  const line = view.state.doc.lineAt(offset).number;
  const others = breakpointsOf(view.state).filter((breakpoint) => breakpoint.line !== line);
  setBreakpoints(view, condition === null ? others : [...others, { line, condition }]);
}

export function toggleBreakpoint(view: EditorView, offset = view.state.selection.main.head): boolean {
  setBreakpoint(view, offset, breakpointAt(view, offset) ? null : "");
  return true;
}

export async function askForCondition(view: EditorView): Promise<void> {
  const caret = () => view.state.selection.main.head;
  const { result, close } = showDialog(view, {
    label: "Stop on this line if",
    input: { name: "condition", value: breakpointAt(view, caret())?.condition ?? "" },
    submitLabel: "Set",
    focus: true,
  });
  const field = (await result)?.elements.namedItem("condition");
  view.dispatch({ effects: close });
  if (field instanceof HTMLInputElement) setBreakpoint(view, caret(), field.value.trim());
}

const domEventHandlers = { mousedown: (view: EditorView, line: { from: number }) => toggleBreakpoint(view, line.from) };

export const breakpointGutters: Extension = [
  dots,
  gutter({
    class: "breakpoint-gutter",
    markers: (view) => view.state.field(dots),
    renderEmptyElements: true,
    domEventHandlers,
  }),
  lineNumbers({ domEventHandlers }),
];
