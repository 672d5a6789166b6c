// What the rest of the page draws on the source: a line with a stretch of text marked, and the steps of each line.
// An edit removes them, since they tell of the text as it was.
import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, gutter, GutterMarker } from "@codemirror/view";

import type { Place } from "../core/protocol";
import { counted, make } from "../dom";

/** A whole line, or a place that begins on it. */
export type Target = Place | { line: number };

/** The offset of a position, or of the nearest one that the text has. */
export function offsetOf(text: Text, lineNumber: number, column = 1): number {
  const line = text.line(Math.min(Math.max(lineNumber, 1), text.lines));
  return Math.min(line.from + Math.max(column, 1) - 1, line.to);
}

export function startOf(text: Text, target: Target): number {
  return offsetOf(text, target.line, "column" in target ? target.column : 1);
}

/** One kind of mark. The line gets the class `NAME-line`, and the text `NAME-text`. */
export class Mark {
  readonly set = StateEffect.define<Target | null>();
  readonly extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (decorations, transaction) => {
      const effect = transaction.effects.find((candidate) => candidate.is(this.set));
      if (effect) return this.decorate(transaction.newDoc, effect.value as Target | null);
      return transaction.docChanged ? Decoration.none : decorations;
    },
    provide: (field) => EditorView.decorations.from(field),
  });

  constructor(private readonly name: string) {}

  private decorate(text: Text, target: Target | null): DecorationSet {
    if (!target || target.line < 1 || target.line > text.lines) return Decoration.none;
    const ranges = [Decoration.line({ class: `${this.name}-line` }).range(text.line(target.line).from)];
    if ("column" in target) {
      const [from, to] = [startOf(text, target), offsetOf(text, target.endLine, target.endColumn)];
      if (from < to) ranges.push(Decoration.mark({ class: `${this.name}-text` }).range(from, to));
    }
    return Decoration.set(ranges, true);
  }
}

/** What the stages point at. */
export const litMark = new Mark("lit");
/** Where the debugger is. */
export const currentMark = new Mark("current");
/** Where a run failed. */
export const failureMark = new Mark("failure");

const SHORT_NUMBERS = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

class StepCount extends GutterMarker {
  constructor(
    private readonly steps: number,
    private readonly mostSteps: number,
  ) {
    super();
  }

  override toDOM(): HTMLElement {
    const element = make("div", { title: counted(this.steps, "step") }, SHORT_NUMBERS.format(this.steps));
    element.dataset.unit = this.steps === 1 ? " step\u00a0" : " steps";
    element.style.setProperty("--heat", `${(100 * this.steps) / this.mostSteps}%`);
    return element;
  }
}

export const setSteps = StateEffect.define<{ line: number; steps: number }[]>();

function countsOf(text: Text, lines: { line: number; steps: number }[]): RangeSet<GutterMarker> {
  const mostSteps = lines.reduce((most, { steps }) => Math.max(most, steps), 1);
  const counts = lines
    .filter(({ line, steps }) => steps > 0 && line >= 1 && line <= text.lines)
    .map(({ line, steps }) => new StepCount(steps, mostSteps).range(text.line(line).from));
  return RangeSet.of(counts, true);
}

const stepCounts = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty as RangeSet<GutterMarker>,
  update(counts, { effects, docChanged, newDoc }) {
    for (const effect of effects) if (effect.is(setSteps)) return countsOf(newDoc, effect.value);
    return docChanged ? countsOf(newDoc, []) : counts;
  },
});

export const marks: Extension = [
  litMark,
  currentMark,
  failureMark,
  stepCounts,
  gutter({ class: "steps-gutter", markers: (view) => view.state.field(stepCounts) }),
];
