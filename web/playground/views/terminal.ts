// The program's input and output: the numbers given beforehand, what it prints, and the prompt when it wants more.
import { type Child, find, make } from "../dom";
import type { Desk } from "../work/desk";

/** The browser lays out only the blocks that are in view, which keeps a flood of output cheap. */
const LINES_IN_BLOCK = 200;

export class Terminal {
  private readonly scroller = find("transcript-scroller", HTMLElement);
  private readonly transcript = find("transcript", HTMLElement);
  private readonly status = find("run-status", HTMLElement);
  private readonly prompt = find("prompt", HTMLFormElement);
  private readonly answer = find("answer", HTMLInputElement);
  private readonly refusal = find("refusal", HTMLElement);
  private openBlock: { element: HTMLElement; lines: number } | null = null;
  private isScrollDue = false;
  /** An answer has been given, and has not been refused. */
  private isAnswered = false;
  /** Where the focus was before the prompt took it. */
  private returnTo: Element | null = null;

  constructor(desk: Desk) {
    const input = find("input", HTMLTextAreaElement);
    input.oninput = () => {
      desk.change({ input: input.value });
    };
    desk.listen({
      opened: (program) => {
        input.value = program.input;
        this.clear();
        this.setStatus("");
      },
      changed: (program) => {
        if (input.value !== program.input) input.value = program.input;
      },
    });
  }

  clear(): void {
    this.transcript.replaceChildren();
    this.openBlock = null;
  }

  setStatus(text: string, kind: "" | "good" | "error" = ""): void {
    this.status.textContent = text;
    this.status.className = kind;
  }

  /** Each line ends with its line break. */
  print(lines: string[]): void {
    for (let start = 0; start < lines.length; ) {
      if (!this.openBlock || this.openBlock.lines === LINES_IN_BLOCK) {
        this.openBlock = { element: this.transcript.appendChild(make("pre", { className: "printed" })), lines: 0 };
      }
      const part = lines.slice(start, start + LINES_IN_BLOCK - this.openBlock.lines);
      this.openBlock.element.append(part.join(""));
      this.openBlock.lines += part.length;
      this.openBlock.element.style.setProperty("--lines", String(this.openBlock.lines));
      start += part.length;
    }
    this.scrollToEnd();
  }

  /** Anything but the program's own numbers. */
  say(kind: "report" | "remark" | "typed", ...parts: Child[]): void {
    this.transcript.append(make("pre", { className: kind }, ...parts));
    this.openBlock = null;
    this.scrollToEnd();
  }

  get isAsking(): boolean {
    return !this.prompt.hidden;
  }

  /** `give` gets null for "there is no more". The prompt stays open until `stopAsking`. */
  ask(give: (text: string | null) => void): void {
    // The prompt closes only when the worker has taken the answer. Until then, a second Enter would give it again.
    const giveOnce = (text: string | null) => {
      if (this.isAnswered) return;
      this.isAnswered = true;
      give(text);
    };
    this.isAnswered = false;
    this.prompt.onsubmit = (event) => {
      event.preventDefault();
      if (this.answer.value.trim() !== "") giveOnce(this.answer.value);
    };
    find("end-input", HTMLButtonElement).onclick = () => {
      giveOnce(null);
    };
    this.prompt.reset();
    this.refusal.textContent = "";
    if (this.prompt.hidden) this.returnTo = document.activeElement;
    this.prompt.hidden = false;
    this.answer.focus();
    this.scrollToEnd();
  }

  refuse(reason: string): void {
    this.isAnswered = false;
    this.refusal.textContent = reason;
    this.answer.select();
    this.scrollToEnd();
  }

  stopAsking(): void {
    const hadFocus = this.prompt.contains(document.activeElement);
    this.prompt.hidden = true;
    if (hadFocus && this.returnTo instanceof HTMLElement) this.returnTo.focus();
  }

  // At most once for each frame, since finding the end makes the browser lay the text out.
  private scrollToEnd(): void {
    if (this.isScrollDue) return;
    this.isScrollDue = true;
    requestAnimationFrame(() => {
      this.isScrollDue = false;
      this.scroller.scrollTop = this.scroller.scrollHeight;
    });
  }
}

export function linesOf(text: string): string[] {
  return text.match(/.*\n|.+/g) ?? [];
}
