// The page's end of a worker that holds the core. Nothing of the compiler runs on the page's own thread.
import packedCore from "embedded:core";
import workerScript from "embedded:worker";

import { unpack } from "../compression";
import type { Call, Reply, Services } from "./worker";

// Compiled once, and shared by every worker. It waits its turn, so that the editor is there to type in first.
const coreModule = new Promise((resolve) => setTimeout(resolve))
  .then(() => unpack(packedCore))
  .then((bytes) => WebAssembly.compile(bytes));
const workerUrl = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));

interface Caller {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** The worker starts at the first call, and afresh at the first call after `stop`. */
export class CoreWorker {
  private worker: Promise<Worker> | null = null;
  /** Replies come in the order of the calls. */
  private callers: Caller[] = [];

  call<Name extends keyof Services>(
    name: Name,
    ...parameters: Parameters<Services[Name]>
  ): Promise<ReturnType<Services[Name]>> {
    const worker = (this.worker ??= this.start());
    return new Promise((resolve, reject) => {
      this.callers.push({ resolve, reject });
      worker.then((started) => {
        started.postMessage({ name, parameters } satisfies Call);
      }, reject);
    });
  }

  /** Ends the worker, whatever it is doing. The calls that are under way never return. */
  stop(): void {
    void this.worker?.then((worker) => {
      worker.terminate();
    });
    this.worker = null;
    // Emptied for the old worker's last replies, and replaced so that those cannot be taken for the next one's.
    this.callers.length = 0;
    this.callers = [];
  }

  private async start(): Promise<Worker> {
    const callers = this.callers;
    const module = await coreModule;
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const caller = callers.shift();
      if ("result" in data) caller?.resolve(data.result);
      else caller?.reject(new Error(data.error));
    };
    worker.onerror = () => {
      for (const caller of callers.splice(0)) caller.reject(new Error("The browser could not start the compiler."));
    };
    worker.postMessage(module);
    return worker;
  }
}
