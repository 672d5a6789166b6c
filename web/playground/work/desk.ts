// The program that this tab has open, and the rules that keep work from being lost:
//
// - Every change is written to the library at once.
// - A sample or a link opens as a draft, which gets an entry of its own at its first change.
// - A tab writes only over what it last read or wrote itself. If another tab changes its entry, it keeps its own
//   version under a new key, so the library then has both.
// - The tab also keeps its program for itself, so a reload shows what it showed, whatever other tabs have done.
import { allEntries, areSame, type Entry, newKey, readEntry, removeEntry, writeEntry } from "./library";
import { type Program, readProgram, readString } from "./program";
import { sharedStore, tabStore } from "./storage";

const TAB_RECORD = "open";

export interface DeskListener {
  opened(program: Program): void;
  changed(program: Program, change: Partial<Program>): void;
}

export class Desk {
  program: Program;
  /** Whether the browser refused to keep the latest change. */
  isAtRisk = false;
  /** The entry as this tab last read or wrote it. A draft has none. */
  private entry: Entry | null = null;
  private readonly listeners: DeskListener[] = [];
  private onRisk: (isAtRisk: boolean) => void = () => undefined;

  /** Opens what this tab had open, or else the latest work, or else `firstProgram`. */
  constructor(firstProgram: Program) {
    const own = tabStore.read(TAB_RECORD, (fields) => ({
      key: readString(fields.key),
      changedAt: Number(fields.changedAt),
      program: readProgram(fields.program),
      isAtRisk: fields.isAtRisk === true,
    }));
    const start = own ?? allEntries()[0];
    this.program = start?.program ?? firstProgram;
    this.entry = start?.key ? start : null;
    if (own?.isAtRisk) this.write(Date.now());
    else this.keepOwnVersion();
    sharedStore.watch((key) => {
      if (key === this.key) this.keepOwnVersion();
    });
  }

  /** That of the open program in the library, if it is there. */
  get key(): string | undefined {
    return this.entry?.key;
  }

  /** The listener hears at once of the program that is open. */
  listen(listener: DeskListener): void {
    this.listeners.push(listener);
    listener.opened(this.program);
  }

  /** The listener hears at once, and then whenever the answer may have changed. */
  watchRisk(listener: (isAtRisk: boolean) => void): void {
    this.onRisk = listener;
    listener(this.isAtRisk);
  }

  /** Whether it was opened. The user may decline, if the open program would be lost. */
  open(program: Program, entry: Entry | null = null): boolean {
    const question = `This browser could not keep your changes to ${this.program.source.name}. Discard them?`;
    if (this.isAtRisk && !confirm(question)) return false;
    this.program = program;
    this.entry = entry;
    this.isAtRisk = false;
    this.remember();
    for (const listener of this.listeners) listener.opened(program);
    return true;
  }

  change(change: Partial<Program>): void {
    this.program = { ...this.program, ...change };
    this.write(Date.now());
    for (const listener of this.listeners) listener.changed(this.program, change);
  }

  /** Takes an entry out of the library. If it is the open one, that stays on the screen as a draft. */
  discard(key: string): void {
    removeEntry(key);
    const wasOpen = key === this.key;
    if (wasOpen) this.entry = null;
    // There may now be room for the change that was refused.
    if (this.isAtRisk && !wasOpen) this.write(Date.now());
    else this.remember();
  }

  private keepOwnVersion(): void {
    if (this.entry && !this.ownsEntry()) this.write(this.entry.changedAt);
    else this.remember();
  }

  private ownsEntry(): boolean {
    const stored = this.entry && readEntry(this.entry.key);
    return this.entry !== null && stored !== null && areSame(stored.program, this.entry.program);
  }

  private write(changedAt: number): void {
    const twin = () => allEntries().find((entry) => areSame(entry.program, this.program));
    const key = (this.ownsEntry() ? this.key : twin()?.key) ?? newKey();
    const entry = { key, changedAt, program: this.program };
    this.isAtRisk = !writeEntry(entry);
    if (!this.isAtRisk) this.entry = entry;
    this.remember();
  }

  private remember(): void {
    const { key = "", program, isAtRisk } = this;
    const record = { key, changedAt: this.entry?.changedAt ?? 0, program, isAtRisk };
    // An older record would hide the newer work in the library after a reload.
    if (!tabStore.write(TAB_RECORD, record)) tabStore.remove(TAB_RECORD);
    this.onRisk(isAtRisk);
  }
}
