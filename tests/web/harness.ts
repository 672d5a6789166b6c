// What the tests of the WebAssembly core share. `make test-web` runs them from the top of the repository.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

import { Core, type FileReader } from "../../web/core/core";

export const BUILD = resolve(process.env.DJC_BUILD ?? "build");

const module = new WebAssembly.Module(readFileSync(`${BUILD}/web/core.wasm`));

export const readIfPresent: FileReader = (path) => (existsSync(path) ? readFileSync(path) : undefined);

export function makeCore(readFile: FileReader = readIfPresent): Core {
  return new Core(module, readFile);
}

export interface Run {
  stdout: string;
  stderr: string;
  status?: number;
  /** Why the launch failed, if it did. */
  refusal?: string;
}

interface Message {
  event?: string;
  success?: boolean;
  message?: string;
  body?: { category?: string; output?: string; exitCode?: number };
}

/** Launches a program in the debug adapter, and lets it run until it ends or stops. */
export function launch(core: Core, options: object): Run {
  const adapter = core.startDebugAdapter();
  const texts = [["initialize", {}], ["launch", options], ["configurationDone", {}]].flatMap(([command, given], seq) =>
    adapter.receive(JSON.stringify({ seq: seq + 1, type: "request", command, arguments: given })),
  );
  while (adapter.isBusy()) texts.push(...adapter.runSlice());

  const messages = texts.map((text) => JSON.parse(text) as Message);
  const printedOn = (category: string) =>
    messages.map(({ body }) => (body?.category === category ? body.output : "")).join("");
  return {
    stdout: printedOn("stdout"),
    stderr: printedOn("stderr"),
    status: messages.find(({ event }) => event === "exited")?.body?.exitCode,
    refusal: messages.find(({ success }) => success === false)?.message,
  };
}
