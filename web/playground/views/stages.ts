// The stages of the compiler beside the editor, in the panes that the explorer has too. Only those on show are
// computed. The editor takes the part of the explorer's source pane.
import { Chooser } from "../../panes/chooser.js";
import type { Listing, Span } from "../../panes/listing.js";
import { Panes } from "../../panes/panes.js";
import type { CoreWorker } from "../core/client";
import { toCompile } from "../core/request";
import { find, make, messageOf } from "../dom";
import type { Editor } from "../editor/editor";
import type { Editors } from "../editor/editors";
import { litMark, type Target } from "../editor/marks";
import { debounced, oneAtATime } from "../timing";
import type { Desk } from "../work/desk";
import { prefer, preferences } from "../work/preferences";
import { isDism, type Program } from "../work/program";
import type { Layout } from "./layout";

const STAGES = [
  { id: "tokens", title: "Tokens" },
  { id: "tree", title: "Tree" },
  { id: "symbols", title: "Symbols" },
  { id: "stack", title: "Stack machine" },
  { id: "ir", title: "IR" },
  { id: "passes", title: "Passes" },
  { id: "optimised", title: "Optimised IR" },
  { id: "dism", title: "DISM" },
];

/** The stage that holds the code that Run runs. */
function lastStageOf({ backEnd }: Program): string {
  return backEnd === "course" ? "stack" : "dism";
}

export class Stages {
  private readonly element = find("stages", HTMLElement);
  private readonly failure = find("stages-failure", HTMLElement);
  private readonly panes = new Panes(find("panes", HTMLElement), (place) => this.lightSource(targetOf(place)));
  private readonly chooser: Chooser;
  private readonly passMenu = make("select", { ariaLabel: "The pass to show" });
  private readonly refresh = oneAtATime(() => this.compute());
  private readonly source: Editor;
  /** Of the last run, by address. */
  private steps: number[] | null = null;
  private isStale = true;

  constructor(
    private readonly desk: Desk,
    editors: Editors,
    private readonly layout: Layout,
    private readonly core: CoreWorker,
  ) {
    this.source = editors.source;
    const remembered = preferences.stages.filter((id) => STAGES.some((stage) => stage.id === id));
    const usual = layout.isNarrow ? ["dism"] : ["optimised", "dism"];
    const shown = remembered.length > 0 ? remembered : usual;
    this.chooser = new Chooser(find("stage-chooser", HTMLElement), STAGES, shown, (stages) => {
      prefer({ stages });
      this.invalidate(this.refresh);
    });
    this.passMenu.onchange = () => this.invalidate(this.refresh);
    this.followProgram();
    this.followEditor();
    layout.onChange(() => {
      if (layout.panel === "stages") this.refresh();
      else this.lightSource(null);
    });
  }

  showSteps(stepsByAddress: number[] | null): void {
    this.steps = stepsByAddress;
    this.drawSteps();
  }

  private followProgram(): void {
    const refreshSoon = debounced(this.refresh);
    this.desk.listen({
      opened: (program) => {
        this.element.classList.toggle("is-not-dj", isDism(program.source));
        this.panes.show([]);
        this.panes.goToLine(0);
        this.steps = null;
        this.invalidate(this.refresh);
      },
      changed: (program, { source, edition, backEnd }) => {
        if (backEnd) this.bringOut(lastStageOf(program));
        if (!(source ?? edition ?? backEnd)) return;
        this.showSteps(null);
        this.invalidate(refreshSoon);
      },
    });
  }

  private followEditor(): void {
    const light = () => this.lightSource(this.panes.place.line > 0 ? { line: this.panes.place.line } : null, false);
    this.source.onUpdate((update) => {
      if (!update.selectionSet || this.layout.panel !== "stages") return;
      this.panes.goToLine(this.source.caretLine);
      // A click holds the line, so that the mouse can cross the editor on its way to the panes. A key lets go.
      this.panes.pin(update.transactions.some((transaction) => transaction.isUserEvent("select.pointer")));
      light();
    });
    this.source.view.dom.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.panes.pin(false);
    });
    this.source.view.scrollDOM.addEventListener("mousemove", ({ clientY, buttons }) => {
      const line = this.source.lineAtHeight(clientY);
      const { pinned, line: litLine } = this.panes.place;
      if (line === null || line === litLine || pinned || buttons !== 0 || this.layout.panel !== "stages") return;
      this.panes.pointAtLine(line);
      light();
    });
  }

  private lightSource(target: Target | null, reveals = true): void {
    if (isDism(this.desk.program.source)) return;
    this.source.mark(litMark, target);
    if (target && reveals) this.source.reveal(target);
  }

  /** Shows one of the two kinds of DISM in place of the other. */
  private bringOut(wanted: string): void {
    const other = wanted === "dism" ? "stack" : "dism";
    if (this.chooser.shown.includes(wanted)) return;
    this.chooser.toggle(wanted);
    if (this.chooser.shown.includes(other)) this.chooser.toggle(other);
  }

  private invalidate(refresh: () => void): void {
    this.isStale = true;
    refresh();
  }

  private async compute(): Promise<void> {
    const { program } = this.desk;
    if (!this.isStale || this.layout.panel !== "stages" || isDism(program.source)) return;
    this.isStale = false;
    try {
      const listings = await this.core.call("listings", toCompile(program), this.chooser.shown, this.passMenu.value);
      // If the program has changed meanwhile, another refresh is on its way.
      if (!this.isStale) this.show(listings);
      this.failure.textContent = "";
    } catch (error) {
      this.panes.show([]);
      this.failure.textContent = messageOf(error);
    }
  }

  private show(listings: Listing[]): void {
    this.panes.show(listings);
    this.drawSteps();
    const passes = listings.find(({ id }) => id === "passes")?.passes;
    if (!passes) return;
    const chosen = this.passMenu.value;
    const names = new Set(chosen ? [...passes, chosen] : passes);
    this.passMenu.replaceChildren(new Option("every pass", ""), ...[...names].map((name) => new Option(name)));
    this.passMenu.value = chosen;
    if (!this.passMenu.isConnected) this.panes.toolsOf("passes")?.append(this.passMenu);
  }

  private drawSteps(): void {
    const counted = lastStageOf(this.desk.program);
    for (const id of ["dism", "stack"]) this.panes.showSteps(id, id === counted ? this.steps : null);
  }
}

// A pane counts columns from 0.
function targetOf({ line, span }: { line: number; span: Span | null }): Target | null {
  if (span) return { ...span, column: span.column + 1, endColumn: span.endColumn + 1 };
  return line > 0 ? { line } : null;
}
