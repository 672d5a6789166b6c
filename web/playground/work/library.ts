// The programs that this browser keeps, one record for each, shared by all tabs.
import { type Program, readProgram } from "./program";
import { sharedStore } from "./storage";

export interface Entry {
  key: string;
  /** In milliseconds since 1970. */
  changedAt: number;
  program: Program;
}

const FOLDER = "program/";

export function newKey(): string {
  return FOLDER + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function readEntry(key: string): Entry | null {
  return sharedStore.read(key, (fields) => ({
    key,
    changedAt: Number(fields.changedAt),
    program: readProgram(fields.program),
  }));
}

/** Whether the browser took it. */
export function writeEntry({ key, changedAt, program }: Entry): boolean {
  return sharedStore.write(key, { changedAt, program });
}

export function removeEntry(key: string): void {
  sharedStore.remove(key);
}

/** The latest first. */
export function allEntries(): Entry[] {
  return sharedStore
    .keys()
    .filter((key) => key.startsWith(FOLDER))
    .flatMap((key) => readEntry(key) ?? [])
    .sort((first, second) => second.changedAt - first.changedAt);
}

export function areSame(first: Program, second: Program): boolean {
  // Reading a program puts its fields in one order.
  return JSON.stringify(readProgram(first)) === JSON.stringify(readProgram(second));
}
