// The Find box. It searches one pane, and unlike the browser's own it takes the other panes along to each match.

/** @import { Pane } from "../panes/pane.js" */
/** @import { Panes } from "../panes/panes.js" */
/** @import { Extent } from "../panes/sheet.js" */

/**
 * Wherever the rows hold the text, in either case.
 * @param {string[]} rows
 * @param {string} text
 * @returns {Extent[]}
 */
function findAll(rows, text) {
  if (text === "") return [];
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  return rows.flatMap((rowText, row) =>
    [...rowText.matchAll(pattern)].map(({ index }) => ({ row, begin: index, end: index + text.length })));
}

export class Finder {
  /** @type {Pane | undefined} */
  #pane;
  /** @type {Extent[]} */
  #matches = [];
  /** @type {Extent | undefined} */
  #current;
  #box;
  #status;
  #panes;

  /**
   * @param {HTMLInputElement} box
   * @param {HTMLElement} status
   * @param {Panes} panes
   */
  constructor(box, status, panes) {
    this.#box = box;
    this.#status = status;
    this.#panes = panes;
    box.addEventListener("input", () => {
      this.#search();
      this.#step(1);
    });
    box.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#step(event.shiftKey ? -1 : 1);
      if (event.key !== "Escape") return;
      event.preventDefault();  // The browser would empty the box.
      this.#pane?.sheet.viewport.focus();
    });
  }

  focus() {
    this.#box.focus();
    this.#box.select();
  }

  /** Turns to the pane that is now current. */
  follow() {
    if (this.#pane === this.#panes.current) return;
    this.#pane?.showMatches([]);
    this.#pane = this.#panes.current;
    this.#box.placeholder = this.#box.ariaLabel = `Find in ${this.#pane?.listing.title}`;
    this.#search();
  }

  #search() {
    this.#matches = findAll(this.#pane?.sheet.rows ?? [], this.#box.value);
    this.#current = undefined;
    this.#show();
  }

  /**
   * Goes to the next or previous match from the pane's cursor, going round at the ends.
   * @param {1 | -1} direction
   */
  #step(direction) {
    if (!this.#pane) return;
    const { cursor } = this.#pane;
    const column = this.#current?.row === cursor ? this.#current.begin : -1;
    const matches = direction > 0 ? this.#matches : [...this.#matches].reverse();
    this.#current = matches.find(({ row, begin }) => (row - cursor || begin - column) * direction > 0) ?? matches[0];
    if (this.#current) this.#panes.goToRow(this.#pane, this.#current.row);
    this.#show();
  }

  #show() {
    this.#pane?.showMatches(this.#matches, this.#current);
    const place = this.#current ? `${this.#matches.indexOf(this.#current) + 1} of ` : "";
    const summary = `${place}${this.#matches.length || "none"} in ${this.#pane?.listing.title}`;
    this.#status.textContent = this.#box.value === "" ? "" : summary;
    this.#box.ariaInvalid = String(this.#box.value !== "" && this.#matches.length === 0);
  }
}
