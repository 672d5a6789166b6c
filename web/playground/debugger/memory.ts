// The words of memory that are in use, with their names, grouped by the frame or the object that they belong to.
import type { Adapter } from "../core/adapter";
import type { MemoryPage, MemoryWord, State } from "../core/protocol";
import { button, find, make } from "../dom";
import { Changes } from "./changes";

const WORDS_IN_PAGE = 100;
/** A stack grows down, so the operands that a call has pushed lie just below its frame. */
const WORDS_BELOW_FRAME = 16;

export class MemoryView {
  private readonly table = find("memory", HTMLTableElement);
  private readonly startField = find("memory-start", HTMLInputElement);
  private readonly changes = new Changes();
  private adapter: Adapter | null = null;
  private state: State | null = null;

  constructor() {
    this.startField.oninput = () => void this.refresh();
  }

  connect(adapter: Adapter): void {
    this.adapter = adapter;
    this.startField.value = "";
    this.changes.forget();
  }

  /** A page from the chosen address. If that does not reach the innermost frame, a second page begins there. */
  async fetch(state: State): Promise<MemoryPage[]> {
    this.state = state;
    const first = await this.fetchPage(Number(/\d{1,9}/.exec(this.startField.value)?.[0] ?? 0));
    const addresses = state.frames[0]?.slots.map(({ address }) => address) ?? [];
    if (first.next === undefined || addresses.length === 0) return [first];
    const stackTop = Math.min(...addresses) - WORDS_BELOW_FRAME;
    return stackTop > first.next ? [first, await this.fetchPage(stackTop)] : [first];
  }

  draw(pages: MemoryPage[]): void {
    this.changes.advance();
    const rows = pages.flatMap((page) => this.rowsOf(page));
    this.table.replaceChildren(...(rows.length > 0 ? rows : [wideRow("td", "No word is in use.")]));
  }

  private async refresh(): Promise<void> {
    if (this.state) this.draw(await this.fetch(this.state));
  }

  // An address past the end of memory is refused, and so is any while the program moves.
  private async fetchPage(start: number): Promise<MemoryPage> {
    const page = this.adapter?.request<MemoryPage>("dj/memory", { start, count: WORDS_IN_PAGE, onlyUsed: true });
    return (await page?.catch(() => undefined)) ?? { words: [] };
  }

  private rowsOf({ words, next }: MemoryPage): HTMLElement[] {
    const rows = words.flatMap((word, index) => {
      const beginsGroup = word.owner !== words[index - 1]?.owner;
      return beginsGroup ? [wideRow("th", word.owner ?? "other words"), this.rowOf(word)] : [this.rowOf(word)];
    });
    const showNext = () => {
      this.startField.value = String(next);
      this.startField.focus();
      void this.refresh();
    };
    return next === undefined ? rows : [...rows, wideRow("td", button(`More, from ${next}`, showNext, "link"))];
  }

  private rowOf({ address, word, name = "", value = "" }: MemoryWord): HTMLElement {
    const cells = [make("td", {}, String(address)), make("td", {}, name), make("td", { title: value }, String(word))];
    return make("tr", { className: this.changes.classFor(address, word) }, ...cells);
  }
}

function wideRow(tag: "td" | "th", content: Node | string): HTMLElement {
  return make("tr", {}, make(tag, { colSpan: 3, className: "wide" }, content));
}
