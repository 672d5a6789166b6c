// A run at full speed of the file that is on show, as by `djc --run` or `sim-dism`.
//
// Counting the steps of each line makes a run several times slower. So the user gets the result first, and the program
// is then run again, unseen and with the same input, for the counts.
import type { Activity } from "./activity";
import { Adapter, inputOf } from "./core/adapter";
import type { Ending } from "./core/protocol";
import { counted, messageOf } from "./dom";
import type { Editor } from "./editor/editor";
import { failureMark } from "./editor/marks";
import type { Page } from "./page";
import { withLinks } from "./views/report";
import { linesOf } from "./views/terminal";
import type { Program, TextFile } from "./work/program";

const MOST_NUMBERS_SHOWN = 100_000;

export class Run implements Activity {
  private readonly program: Program;
  private readonly file: TextFile;
  private readonly editor: Editor;
  /** All that the program has been given, beforehand or when it asked. */
  private input: string;
  private numbersPrinted = 0;
  private hasEnded = false;

  private readonly runner = new Adapter({
    output: ({ category, output }) => {
      if (category === "stdout") this.print(linesOf(output));
      if (category === "stderr") this.page.terminal.say("report", ...withLinks(output, this.page.editors));
    },
    "dj/needsInput": () => this.askForInput(),
    "dj/ended": (ending) => this.showEnding(ending),
    crashed: (error) => this.fail(error),
  });

  private readonly counter = new Adapter({
    "dj/ended": (ending) => this.showCounts(ending),
    crashed: (error) => this.fail(error),
  });

  constructor(
    private readonly page: Page,
    private readonly onEnd: () => void,
  ) {
    this.program = page.desk.program;
    this.input = this.program.input;
    this.file = page.editors.frontFile;
    this.editor = page.editors.front;
    this.editor.forgetRun();
    page.stages.showSteps(null);
    page.layout.show("output");
    page.terminal.clear();
    this.showRunning();
    // The one number more tells that there were too many.
    void this.start(this.runner, { maxOutput: MOST_NUMBERS_SHOWN + 1 });
  }

  stop(status: string): void {
    this.runner.close();
    this.counter.close();
    this.page.terminal.stopAsking();
    if (!this.hasEnded) this.page.terminal.setStatus(status);
  }

  private async start(adapter: Adapter, options: object): Promise<void> {
    const optimise = this.program.backEnd !== "unoptimised";
    try {
      await adapter.launch(this.program, this.file, { noDebug: true, optimise, input: this.input, ...options });
      await adapter.request("configurationDone");
    } catch (error) {
      this.fail(error);
    }
  }

  private print(lines: string[]): void {
    this.page.terminal.print(lines.slice(0, MOST_NUMBERS_SHOWN - this.numbersPrinted));
    this.numbersPrinted += lines.length;
    if (this.numbersPrinted <= MOST_NUMBERS_SHOWN) return;
    this.page.terminal.say("remark", `Only the first ${counted(MOST_NUMBERS_SHOWN, "number")} are shown.`);
  }

  private showRunning(): void {
    this.page.terminal.setStatus("Running…");
  }

  private askForInput(): void {
    const { terminal } = this.page;
    terminal.setStatus("Waiting for input");
    terminal.ask((text) => {
      const goOn = () => {
        this.input += `\n${text ?? ""}`;
        terminal.stopAsking();
        terminal.say("typed", text ?? "no more input");
        this.showRunning();
      };
      this.runner.request("dj/input", inputOf(text), goOn).catch((error) => terminal.refuse(messageOf(error)));
    });
  }

  private showEnding({ steps, haltCode, message, backtrace }: Ending): void {
    const verb = haltCode === undefined ? "Failed" : `Halted with code ${haltCode}`;
    this.page.terminal.setStatus(`${verb} after ${counted(steps, "step")}.`, message ? "error" : "good");
    const place = backtrace?.[0]?.place;
    this.editor.mark(failureMark, place ?? null);
    if (place) this.editor.reveal(place);
    this.hasEnded = true;
    this.runner.close();
    void this.start(this.counter, { profile: true, askForInput: false, maxOutput: 0 });
  }

  private showCounts({ stepsByLine = [], stepsByAddress }: Ending): void {
    this.editor.showSteps(stepsByLine);
    if (this.editor === this.page.editors.source) this.page.stages.showSteps(stepsByAddress ?? null);
    this.stop("");
    this.onEnd();
  }

  private fail(error: unknown): void {
    this.stop("");
    this.page.terminal.setStatus(messageOf(error), "error");
    this.onEnd();
  }
}
