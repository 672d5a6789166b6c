// A client of the debug adapter, for one run. The adapter has a worker to itself, so ending a run always works.
import type { DebugProtocol } from "@vscode/debugprotocol";

import { editionFlags, type Program, type TextFile } from "../work/program";
import { CoreWorker } from "./client";
import type { Events } from "./protocol";
import type { AdapterReply } from "./worker";

export type Handlers = { [Name in keyof Events]?: (body: Events[Name]) => void } & {
  crashed(error: unknown): void;
};

/** The arguments of `dj/input`. Null says that there is no more. */
export function inputOf(text: string | null): Record<string, unknown> {
  return text === null ? { end: true } : { text };
}

export class Adapter {
  private readonly core = new CoreWorker();
  private readonly waiting = new Map<number, (response: DebugProtocol.Response) => void>();
  private lastSequenceNumber = 0;
  private isSliceRunning = false;
  private isClosed = false;

  constructor(private readonly handlers: Handlers) {}

  /** The program starts at the request `configurationDone`. */
  async launch(program: Program, file: TextFile, options: object): Promise<void> {
    const files = [program.source, program.ownDism ?? program.source];
    await this.request("initialize", { adapterID: "dj", linesStartAt1: true, columnsStartAt1: true });
    await this.request("launch", {
      program: file.name,
      files: Object.fromEntries(files.map(({ name, text }) => [name, text])),
      flags: editionFlags(program.edition),
      layout: program.backEnd === "course" ? "course" : "own",
      input: program.input,
      askForInput: true,
      ...options,
    });
  }

  /**
   * Gives the body of the response, or throws the adapter's refusal. After `close` it never returns.
   * `onAccepted` is called before any event that follows the response, which `await` cannot promise.
   */
  request<Body = void>(command: string, parameters: object = {}, onAccepted?: () => void): Promise<Body> {
    const seq = ++this.lastSequenceNumber;
    return new Promise((resolve, reject) => {
      if (this.isClosed) return;
      this.waiting.set(seq, (response) => {
        if (!response.success) return reject(new Error(response.message));
        onAccepted?.();
        resolve(response.body as Body);
      });
      const message = JSON.stringify({ seq, type: "request", command, arguments: parameters });
      this.handle(this.core.call("askAdapter", message));
    });
  }

  close(): void {
    this.isClosed = true;
    this.core.stop();
  }

  private handle(reply: Promise<AdapterReply>): void {
    reply.then(
      ({ messages, isBusy }) => {
        for (const message of messages) this.dispatch(JSON.parse(message) as DebugProtocol.ProtocolMessage);
        if (isBusy) this.runSlice();
      },
      (error: unknown) => {
        if (!this.isClosed) this.handlers.crashed(error);
      },
    );
  }

  // The page asks for each slice only when it has dealt with the last, so a flood of output cannot pile up.
  private runSlice(): void {
    if (this.isSliceRunning || this.isClosed) return;
    this.isSliceRunning = true;
    this.handle(this.core.call("runSlice").finally(() => (this.isSliceRunning = false)));
  }

  private dispatch(message: DebugProtocol.ProtocolMessage): void {
    if (this.isClosed) return;
    if (message.type === "response") {
      const response = message as DebugProtocol.Response;
      this.waiting.get(response.request_seq)?.(response);
      this.waiting.delete(response.request_seq);
    } else {
      const { event, body } = message as { event: keyof Events; body?: unknown } & typeof message;
      this.handlers[event]?.(body as never);
    }
  }
}
