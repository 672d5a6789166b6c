// The debugger's panel: the slider over the run, and what is drawn at a stop. It outlasts each session.
import type { State, Stop } from "../core/protocol";
import { find, withCommas } from "../dom";
import { MachineView } from "./machine";
import { MemoryView } from "./memory";
import { goTo } from "./mover";
import { Picture } from "./picture";
import type { Session } from "./session";
import { Watch } from "./watch";

export class DebuggerPanel {
  session: Session | null = null;

  private readonly element = find("debugger", HTMLElement);
  private readonly slider = find("slider", HTMLInputElement);
  private readonly stepField = find("step-number", HTMLInputElement);
  private readonly length = find("run-length", HTMLElement);
  private readonly message = find("stop-message", HTMLElement);
  private readonly picture = new Picture((place) => this.session?.showPlace(place));
  private readonly machine = new MachineView();
  private readonly memory = new MemoryView();
  private readonly watch = new Watch();
  /** While the user holds the slider, it shows where they are and not where the program is. */
  private isSliderHeld = false;

  constructor() {
    this.slider.oninput = () => this.jumpTo(this.slider.valueAsNumber);
    this.slider.onpointerdown = () => (this.isSliderHeld = true);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.isSliderHeld = false));
    this.stepField.onkeydown = ({ key }) => {
      if (key !== "Enter") return;
      const digits = this.stepField.value.replace(/[\s,]/g, "");
      if (/^\d{1,15}$/.test(digits)) this.jumpTo(Number(digits));
      else this.showMessage("A step is a whole number, such as 1,200.");
    };
  }

  /** `dism` is the text that runs. */
  open(session: Session, dism: string): void {
    this.session = session;
    this.element.classList.toggle("has-dj", session.hasDj);
    this.machine.load(dism);
    this.memory.connect(session.adapter);
    this.watch.connect(session.adapter);
  }

  close(): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.session = null;
    this.element.classList.remove("is-open", "is-moving");
    this.picture.clear();
    if (hadFocus) this.element.focus();
  }

  showMoving(): void {
    this.element.classList.add("is-moving");
  }

  /** Everything changes at once, when all the answers are in. */
  async showStop(stop: Stop, state: State): Promise<void> {
    const [words, watched] = await Promise.all([this.memory.fetch(state), this.watch.fetch()]);
    this.element.classList.add("is-open");
    this.element.classList.remove("is-moving");
    this.showLength(state);
    if (!this.isSliderHeld && !this.session?.mover.hasMovesWaiting) this.slider.valueAsNumber = state.step;
    this.stepField.value = withCommas(state.step);
    this.showMessage(stop.description ?? "", stop.reason === "exception");
    if (this.session?.hasDj) this.picture.draw(state);
    this.machine.draw(state);
    this.memory.draw(words);
    this.watch.draw(watched);
  }

  showSurveying(): void {
    this.length.textContent = "of …";
  }

  showLength({ endStep, furthestStep }: State): void {
    const last = endStep ?? furthestStep;
    this.slider.max = String(last);
    this.length.textContent = `of ${withCommas(last)}${endStep === undefined ? " so far" : ""}`;
    this.stepField.size = Math.max(withCommas(last).length, 4);
  }

  showMessage(text: string, isFailure = false): void {
    this.message.textContent = text;
    this.message.classList.toggle("error", isFailure);
  }

  private jumpTo(step: number): void {
    this.session?.move(goTo(step));
  }
}
