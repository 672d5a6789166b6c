// The language server and each debug adapter have a thread of their own, so no program can hold up the editor.
import { join } from "node:path";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";

export type Role = "server" | "adapter";

export interface ThreadData {
  role: Role;
  port: MessagePort;
}

/** Explaining a run follows the program's own recursion, on this stack. */
const STACK_MEGABYTES = 32;

/** Runs worker.ts. The port carries the protocol's messages as objects, and it closes if the thread ends. */
export function startThread(role: Role, onError: (error: Error) => void): { port: MessagePort; stop(): void } {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(join(__dirname, "worker.js"), {
    workerData: { role, port: port2 } satisfies ThreadData,
    transferList: [port2],
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
  });
  worker.on("error", onError);
  return { port: port1, stop: () => void worker.terminate() };
}
