// One debugging session: it launches the program, passes on moves and breakpoints, and has each stop drawn.
import type { DebugProtocol } from "@vscode/debugprotocol";

import type { Activity } from "../activity";
import { Adapter, inputOf } from "../core/adapter";
import type { Explanation, Place, State, Stop } from "../core/protocol";
import { counted, messageOf } from "../dom";
import { breakpointsOf, setBreakpoints } from "../editor/breakpoints";
import type { Editor } from "../editor/editor";
import { currentMark, failureMark, type Target } from "../editor/marks";
import type { Page } from "../page";
import { complain } from "../views/notice";
import { withLinks } from "../views/report";
import { linesOf } from "../views/terminal";
import { isDism } from "../work/program";
import { type Move, Mover } from "./mover";
import type { DebuggerPanel } from "./panel";

/** As much as a picture can show and still be read. */
const PICTURE_LIMITS = { maxFrames: 20, maxObjects: 60 };
const MOST_LINES_SHOWN = 1000;

/** For the stops that the adapter does not describe. */
function describe(reason: string, { place, frames }: State): string {
  const causes: Record<string, string> = {
    entry: "At the start.",
    breakpoint: "At a breakpoint.",
    pause: "Paused.",
    blamed: "The code that the report blames begins here.",
  };
  const method = frames[0] ? `, in ${frames[0].name}` : "";
  return [causes[reason], place && `Next is line ${place.line}${method}.`].filter(Boolean).join(" ");
}

export interface SessionOptions {
  /** Debug the user's own DISM in terms of the DJ program. */
  usesOwnDism: boolean;
  /** If given, the session begins with `dj-grade explain`, at the step that it blames. */
  onExplained?: (explanation: Explanation) => void;
}

export class Session implements Activity {
  readonly adapter = new Adapter({
    output: ({ category, output }) => {
      if (category === "stdout") for (const line of linesOf(output)) this.printed.push(line);
      else if (category === "stderr") this.report += output;
      else this.remark = output.trim();
    },
    stopped: (stop) => this.mover.stopped(stop),
    "dj/explained": (explanation) => this.showExplanation(explanation),
    crashed: (error) => this.fail(error),
  });

  readonly mover: Mover = new Mover(this.adapter, {
    started: () => this.showMoving(),
    stopped: (stop) => this.showStop(stop),
    surveying: () => this.panel.showSurveying(),
    surveyed: (furthest) => this.panel.showLength(furthest),
    refused: (error) => this.showRefusal(error),
  });

  /** Whether there are lines of DJ to step by. */
  readonly hasDj: boolean;
  /** All that the run has printed, as far as it has ever got. */
  private readonly printed: string[] = [];
  /** What the adapter has had to say since the move or the launch began: errors in full, and its latest remark. */
  private report = "";
  private remark = "";
  private blamedStep: number | undefined;

  constructor(
    private readonly page: Page,
    private readonly panel: DebuggerPanel,
    private readonly options: SessionOptions,
    private readonly onEnd: () => void,
  ) {
    this.hasDj = !isDism(page.desk.program.source);
    for (const [, editor] of page.editors.files) editor.forgetRun();
    page.terminal.clear();
    page.terminal.setStatus("Starting the debugger…");
    this.launch().catch((error: unknown) => this.fail(error));
  }

  stop(status: string): void {
    this.adapter.close();
    this.panel.close();
    this.markPlace(null, null);
    this.page.terminal.stopAsking();
    this.page.terminal.setStatus(status);
  }

  move(move: Move): void {
    this.mover.add(move);
  }

  /** Marks the place of a call in progress. */
  showPlace(place: Place): void {
    this.page.editors.bringForward(this.page.editors.source);
    this.page.editors.source.goTo(place);
  }

  /** Each dot moves to the line where the program will really stop. */
  async sendBreakpoints(editor: Editor): Promise<void> {
    const file = this.page.editors.files.find(([, candidate]) => candidate === editor)?.[0];
    if (!file || (editor === this.page.editors.ownDism && !this.options.usesOwnDism)) return;
    const wanted = breakpointsOf(editor.view.state);
    const { breakpoints } = await this.adapter.request<DebugProtocol.SetBreakpointsResponse["body"]>("setBreakpoints", {
      source: { path: file.name },
      breakpoints: wanted.map(({ line, condition }) => (condition ? { line, condition } : { line })),
    });
    const refusal = breakpoints.find(({ verified }) => !verified)?.message;
    if (refusal) complain(refusal);
    const placed = wanted.map((each, index) => ({ ...each, line: breakpoints[index]?.line ?? each.line }));
    const isCurrent = JSON.stringify(breakpointsOf(editor.view.state)) === JSON.stringify(wanted);
    if (isCurrent && JSON.stringify(placed) !== JSON.stringify(wanted)) setBreakpoints(editor.view, placed);
  }

  private async launch(): Promise<void> {
    const { desk, editors } = this.page;
    const explain = this.options.onExplained !== undefined;
    const dism = this.options.usesOwnDism ? desk.program.ownDism?.name : undefined;
    await this.adapter.launch(desk.program, desk.program.source, { dism, explain, stopOnEntry: true, stopAtEnd: true });
    const { content } = await this.adapter.request<{ content: string }>("source", { sourceReference: 1 });
    for (const [, editor] of editors.files) await this.sendBreakpoints(editor);
    this.panel.open(this, content);
    this.move({ command: "configurationDone" });
  }

  private showExplanation(explanation: Explanation): void {
    const { source } = this.page.editors;
    this.blamedStep = explanation.step;
    source.mark(failureMark, explanation.place ?? null);
    if (explanation.place) source.reveal(explanation.place);
    this.options.onExplained?.(explanation);
  }

  private showMoving(): void {
    [this.report, this.remark] = ["", ""];
    this.page.terminal.stopAsking();
    this.panel.showMoving();
  }

  private async showStop(stop: Stop): Promise<State> {
    const state = await this.adapter.request<State>("dj/state", PICTURE_LIMITS);
    const reason = state.step === this.blamedStep ? "blamed" : stop.reason;
    await this.panel.showStop({ description: this.remark || describe(reason, state), ...stop }, state);
    const dismLine = state.dismLine === undefined ? null : { line: state.dismLine };
    if (this.hasDj) this.markPlace(state.place ?? null, this.options.usesOwnDism ? dismLine : null);
    else this.markPlace(dismLine, null);
    this.showOutput(state.printed);
    if (this.report) this.page.terminal.say("report", ...withLinks(this.report, this.page.editors));
    if (stop.reason === "input") this.askForInput();
    return state;
  }

  private markPlace(inSource: Target | null, inOwnDism: Target | null): void {
    const { source, ownDism } = this.page.editors;
    for (const [editor, target] of [[source, inSource], [ownDism, inOwnDism]] as const) {
      editor.mark(currentMark, target);
      if (target) editor.reveal(target);
    }
  }

  // What had been printed by this step, so going back takes it away again.
  private showOutput(count: number): void {
    const { terminal } = this.page;
    const end = Math.min(count, this.printed.length);
    const start = Math.max(0, end - MOST_LINES_SHOWN);
    terminal.clear();
    terminal.setStatus(`Debugging ${this.describeCode()}`);
    if (start > 0) terminal.say("remark", `${counted(start, "earlier number")} not shown`);
    terminal.print(this.printed.slice(start, end));
    if (count > end) terminal.say("remark", `${counted(count - end, "later number")} not shown`);
  }

  private describeCode(): string {
    const { source, ownDism, backEnd } = this.page.desk.program;
    if (this.options.usesOwnDism && ownDism) return ownDism.name;
    if (!this.hasDj) return source.name;
    return backEnd === "course" ? "the course's stack machine" : "unoptimised code";
  }

  private askForInput(): void {
    this.page.terminal.setStatus("Waiting for input");
    this.page.terminal.ask((text) => this.move({ command: "dj/input", parameters: inputOf(text) }));
  }

  private showRefusal(error: unknown): void {
    if (this.page.terminal.isAsking) this.page.terminal.refuse(messageOf(error));
    else this.panel.showMessage(messageOf(error));
  }

  private fail(error: unknown): void {
    const { terminal, editors, layout } = this.page;
    this.stop("");
    terminal.say("report", ...withLinks(this.report, editors));
    terminal.setStatus(messageOf(error), "error");
    layout.show("output");
    this.onEnd();
  }
}
