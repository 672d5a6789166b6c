// The thread that threads.ts starts. It carries messages between its port and the core, and ends if the core fails.
import { workerData } from "node:worker_threads";

import type { DebugAdapter, LanguageServer } from "../core/core";
import { loadCore } from "./core";
import type { ThreadData } from "./threads";

const { role, port } = workerData as ThreadData;

function send(messages: string[]): void {
  for (const message of messages) port.postMessage(JSON.parse(message));
}

function serveLanguage(server: LanguageServer): void {
  port.on("message", (message) => send(server.receive(JSON.stringify(message))));
}

// A request to pause gets its turn between two slices of a run.
function serveDebugging(adapter: DebugAdapter): void {
  let nextSlice: NodeJS.Immediate | undefined;
  const carryOn = (messages: string[]) => {
    send(messages);
    clearImmediate(nextSlice);
    if (adapter.isBusy()) nextSlice = setImmediate(() => carryOn(adapter.runSlice()));
  };
  port.on("message", (message) => carryOn(adapter.receive(JSON.stringify(message))));
}

if (role === "server") serveLanguage(loadCore().startLanguageServer());
else serveDebugging(loadCore().startDebugAdapter());
