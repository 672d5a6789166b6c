// The box that asks for numbers when the program reads.
import { type DebugSession, type InputBox, window } from "vscode";

export class InputPrompt {
  private box: InputBox | undefined;

  constructor(private readonly session: DebugSession) {}

  /** The box also goes away if the program moves on without it, as it does when numbers are typed in the console. */
  follow(event: string): void {
    if (["dj/needsInput", "continued", "stopped", "terminated"].includes(event)) this.close();
    if (event === "dj/needsInput") this.open();
  }

  close(): void {
    this.box?.dispose();
    this.box = undefined;
  }

  private open(): void {
    const box = (this.box = window.createInputBox());
    box.title = `${this.session.name} is reading`;
    box.prompt = "Enter a natural number, or several with spaces between them.";
    box.ignoreFocusOut = true; // The user may want to look at the program first.
    box.onDidChangeValue(() => (box.validationMessage = undefined));
    box.onDidAccept(() => void this.submit(box));
    box.show();
  }

  // The adapter decides what a number is, and its refusal says what is wrong.
  private async submit(box: InputBox): Promise<void> {
    try {
      await this.session.customRequest("dj/input", { text: box.value });
      box.dispose();
    } catch (refusal) {
      box.validationMessage = (refusal as Error).message;
    }
  }
}
