// One listing under its heading. It lights the rows of a source line, and has a cursor for the keyboard.
// What the mouse and the keys do is up to panes.js.
import { createElement } from "./elements.js";
import { isSameSpan, isSource, lineOf, rowsOfLine, spanOf } from "./listing.js";
import { Sheet } from "./sheet.js";
import { colouredWords } from "./syntax.js";

/** @import { Listing, Span } from "./listing.js" */
/** @import { Extent } from "./sheet.js" */

/**
 * @typedef {object} Place What the user is looking at.
 * @property {number} line The source line that is lit, or 0.
 * @property {Span | null} span The source of the row that is pointed at.
 * @property {boolean} pinned The mouse cannot change the line.
 */

/** The part of a row to scroll to: its first words, after its indentation and a tree's count of its depth. */
const FIRST_WORDS = /^(?:\s*\d+:)?\s*(.{0,24})/d;
/** Steps of this many degrees keep the hues of nearby lines far apart. */
const GOLDEN_ANGLE = 137.5;

/** @param {number} count */
function countOfRows(count) {
  return count === 1 ? "1 row" : `${count === 0 ? "no" : count} rows`;
}

export class Pane {
  sheet = new Sheet();
  /** Room in the heading for controls that belong to the page. */
  tools = createElement("span", "pane-tools");
  cursor = 0;
  #status = createElement("span", "pane-status");
  #text = "";
  /** @type {Place} */
  #place = { line: 0, span: null, pinned: false };
  /** @type {number[]} */
  #litRows = [];
  /** @type {Map<number, string>} By row. */
  #steps = new Map();
  /** @type {number | undefined} The row of the instruction that a debugger will run next. */
  #currentRow;
  /** @type {Extent[]} */
  #matches = [];
  /** @type {Extent | undefined} */
  #currentMatch;
  #height = 0;
  #resizes = new ResizeObserver(() => this.#resize());

  /** @param {Listing} listing */
  constructor(listing) {
    this.listing = listing;
    const title = createElement("h2", "pane-title", listing.title);
    const heading = createElement("div", "pane-heading", title, this.tools, this.#status);
    const { viewport } = this.sheet;
    this.element = createElement("div", "pane", heading, viewport);
    viewport.role = "group";
    viewport.ariaLabel = listing.title;
    viewport.tabIndex = 0;
    viewport.addEventListener("scroll", () => this.draw());
    this.#resizes.observe(viewport);
    this.setListing(listing);
  }

  remove() {
    this.#resizes.disconnect();
    this.sheet.erase();
    this.element.remove();
  }

  /**
   * A blocked listing leaves the old text in place, so that the pane does not flash while a line is half typed.
   * @param {Listing} listing
   */
  setListing(listing) {
    if (listing !== this.listing) this.sheet.erase();  // The same text may now come from other lines.
    this.listing = listing;
    this.element.classList.toggle("pane-blocked", listing.blocked === true);
    if (listing.blocked || listing.text === this.#text) return;
    this.#text = listing.text;
    this.sheet.setText(listing.text);
    this.cursor = this.nearestRow(this.cursor);
    this.#matches = [];
    this.#currentMatch = this.#currentRow = undefined;
    this.setSteps(null);
  }

  /** @param {ArrayLike<number> | null} stepsByAddress */
  setSteps(stepsByAddress) {
    this.sheet.erase();
    this.#steps.clear();
    let widest = 0;
    this.listing.instructions?.forEach((row, address) => {
      const steps = stepsByAddress?.[address];
      if (!steps) return;
      const text = `${steps.toLocaleString("en")}×`;
      this.#steps.set(row, text);
      widest = Math.max(widest, text.length + 1);
    });
    this.element.style.setProperty("--number-width", `${Math.max(String(this.sheet.rows.length).length, 2)}ch`);
    this.element.style.setProperty("--steps-width", `${widest}ch`);
  }

  /** @param {number | null} address */
  setCurrent(address) {
    this.#currentRow = address === null ? undefined : this.listing.instructions?.[address];
    if (this.#currentRow !== undefined) this.reveal(this.#currentRow);
  }

  /**
   * @param {Extent[]} matches In order.
   * @param {Extent} [current] The one to scroll to.
   */
  showMatches(matches, current) {
    this.#matches = matches;
    this.#currentMatch = current;
    if (current) this.sheet.reveal(current);
    this.draw();
  }

  /** @param {Place} place */
  light(place) {
    this.#place = place;
    this.#litRows = rowsOfLine(this.listing, place.line);
    this.#status.textContent = this.#describeLit();
  }

  #describeLit() {
    const { line, pinned } = this.#place;
    if (this.listing.blocked) return "fix the errors first";
    if (line === 0) return "";
    const place = pinned ? `line ${line}, pinned` : `line ${line}`;
    return isSource(this.listing) ? place : `${countOfRows(this.#litRows.length)} of ${place}`;
  }

  /** @param {number} row */
  nearestRow(row) { return Math.max(0, Math.min(row, this.sheet.rows.length - 1)); }

  /** @param {number} row */
  isLit(row) { return this.#place.line > 0 && lineOf(this.listing, row) === this.#place.line; }

  /**
   * The first row of the next or previous run of lit rows, going round at the ends.
   * @param {1 | -1} direction
   */
  nextLit(direction) {
    const starts = this.#litRows.filter((row, index) => this.#litRows[index - 1] !== row - 1);
    if (direction < 0) starts.reverse();
    return starts.find((row) => (row - this.cursor) * direction > 0) ?? starts[0];
  }

  /** The lit rows that come from the very expression that is marked, or else those that begin where it does. */
  #markedRows() {
    const { span } = this.#place;
    if (!span) return [];
    const alike = this.#litRows.filter((row) => spanOf(this.listing, row)?.column === span.column);
    const same = alike.filter((row) => isSameSpan(spanOf(this.listing, row), span));
    return same.length > 0 ? same : alike;
  }

  /** Puts the cursor on a lit row: if it can, one for what is marked, and one that is in view already. */
  revealLit() {
    const { first, last } = this.sheet.view;
    const marked = this.#markedRows();
    const rows = marked.length > 0 ? marked : this.#litRows;
    const row = [this.cursor, ...rows].find((each) => first <= each && each <= last && rows.includes(each)) ?? rows[0];
    if (row === undefined) return;
    this.cursor = row;
    if (marked.length === 0) this.#revealRunAround(row);
    const mark = this.#mark();
    if (mark) this.sheet.reveal(mark);
    else this.reveal(this.cursor);
  }

  /**
   * Shows as many as will fit of the lit rows that adjoin this one, and puts the cursor on the first of them.
   * @param {number} row
   */
  #revealRunAround(row) {
    let [first, last] = [row, row];
    while (first > 0 && this.isLit(first - 1)) --first;
    while (last + 1 < this.sheet.rows.length && this.isLit(last + 1)) ++last;
    this.cursor = first;
    this.sheet.revealRows(first, last);
  }

  /** @param {number} row */
  reveal(row) {
    const columns = this.sheet.rows[row]?.match(FIRST_WORDS)?.indices?.[1];
    if (columns) this.sheet.reveal({ row, begin: columns[0], end: columns[1] });
  }

  /** @returns {Extent | null} */
  #mark() {
    const { span } = this.#place;
    if (!span || !isSource(this.listing)) return null;
    return { row: span.line - 1, begin: span.column, endRow: span.endLine - 1, end: span.endColumn };
  }

  /** A pane cannot scroll while it is hidden, so it catches up when it appears. */
  #resize() {
    if (this.#height === 0 && this.#currentRow !== undefined) this.reveal(this.#currentRow);
    else if (this.#height === 0) this.revealLit();
    this.#height = this.sheet.viewport.clientHeight;
    this.draw();
  }

  draw() {
    const rows = this.sheet.rowsToDraw();
    for (const [row, { classList }] of this.sheet.drawBackgrounds(rows, (row) => this.#createBackground(row))) {
      classList.toggle("pane-lit", this.isLit(row));
      classList.toggle("pane-pinned", this.isLit(row) && this.#place.pinned);
      classList.toggle("pane-cursor", row === this.cursor);
      classList.toggle("pane-current", row === this.#currentRow);
    }
    this.sheet.paint(this.#highlightsOf(rows));
    this.sheet.viewport.setAttribute("aria-activedescendant", this.#idOf(this.cursor));
  }

  /** @param {number} row */
  #idOf(row) { return `pane-${this.listing.id}-${row}`; }

  /** @param {number} row */
  #createBackground(row) {
    // The style sheet shows these attributes. As text, they would be copied and found along with the listing.
    const gutter = createElement("div", "pane-gutter");
    gutter.setAttribute("data-number", String(row + 1));
    gutter.setAttribute("data-steps", this.#steps.get(row) ?? "");
    const line = lineOf(this.listing, row);
    if (line > 0) gutter.style.borderColor = `hsl(${line * GOLDEN_ANGLE} 65% 60% / 70%)`;

    const background = createElement("div", "pane-row", gutter);
    background.id = this.#idOf(row);
    background.role = "listitem";
    background.ariaLabel = this.sheet.rows[row] ?? "";
    background.style.top = `${row}lh`;
    return background;
  }

  /** @param {number[]} rows */
  #highlightsOf(rows) {
    /** @type {[string, Extent][]} */
    const highlights = [];
    for (const row of rows) {
      for (const { colour, begin, end } of colouredWords(this.sheet.rows[row] ?? "", this.listing.syntax)) {
        highlights.push([colour, { row, begin, end }]);
      }
    }
    const drawn = new Set(rows);
    for (const match of this.#matches) {
      if (drawn.has(match.row)) highlights.push([match === this.#currentMatch ? "current-match" : "match", match]);
    }
    const mark = this.#mark();
    if (mark) highlights.push(["mark", mark]);
    return highlights;
  }
}
