// Connects one debug session to a debug adapter in a thread. docs/debug-adapter.md describes the messages.
import type { DebugProtocol } from "@vscode/debugprotocol";
import { type DebugAdapter, type DebugSession, EventEmitter, window } from "vscode";

import { InputPrompt } from "./input";
import { startThread } from "./threads";

type Message = DebugProtocol.ProtocolMessage;

export class ThreadedAdapter implements DebugAdapter {
  private readonly toEditor = new EventEmitter<Message>();
  readonly onDidSendMessage = this.toEditor.event;

  private readonly thread = startThread("adapter", (error) => this.fail(error));
  private readonly unanswered = new Map<number, DebugProtocol.Request>();
  private readonly prompt: InputPrompt;
  private failure: string | undefined;

  constructor(session: DebugSession) {
    this.prompt = new InputPrompt(session);
    this.thread.port.on("message", (message: Message) => this.pass(message));
  }

  handleMessage(request: DebugProtocol.Request): void {
    if (this.failure !== undefined) return this.answerAfterFailure(request);
    this.unanswered.set(request.seq, request);
    this.thread.port.postMessage(request);
  }

  dispose(): void {
    this.prompt.close();
    this.thread.stop();
  }

  private pass(message: Message): void {
    if (message.type === "response") this.noteAnswer(message as DebugProtocol.Response);
    if (message.type === "event") this.noteEvent(message as DebugProtocol.Event);
    this.toEditor.fire(message);
  }

  // Numbers that were typed in the box are shown in the console too, among the program's output.
  private noteAnswer({ request_seq, command, success }: DebugProtocol.Response): void {
    if (command === "dj/input" && success) {
      const { text } = this.unanswered.get(request_seq)?.arguments as { text: string };
      this.sendEvent("output", { category: "console", output: `> ${text}\n` });
    }
    this.unanswered.delete(request_seq);
  }

  private noteEvent({ event, body }: DebugProtocol.Event): void {
    this.prompt.follow(event);
    // Otherwise VS Code moves the keyboard from the box to the program, and the user types a number into that.
    if (event === "stopped" && body.reason === "input") body.preserveFocusHint = true;
    // The console shows only the end of a long report, so its first line is said again there.
    if (event === "dj/explained" && body.verdict === "wrong") {
      this.sendEvent("output", { category: "stderr", output: `\n${body.report.split("\n")[0]}\n` });
    }
  }

  private sendEvent(event: string, body?: object): void {
    this.pass({ seq: 0, type: "event", event, body } as DebugProtocol.Event);
  }

  // The thread has ended, and VS Code would wait for ever for its answers. It reports a failed launch by itself.
  private fail(error: Error): void {
    this.failure = error.message;
    const requests = [...this.unanswered.values()];
    if (!requests.some(({ command }) => command === "launch")) void window.showErrorMessage(error.message);
    for (const request of requests) this.answerAfterFailure(request);
    this.sendEvent("terminated");
  }

  private answerAfterFailure({ seq, command }: DebugProtocol.Request): void {
    const answer = { request_seq: seq, command, success: command === "disconnect", message: this.failure };
    this.pass({ seq: 0, type: "response", ...answer });
  }
}
