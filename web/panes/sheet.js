// Rows of real text that scroll, which the browser can select, copy and find.
//
// All the text is in the page, in chunks that the browser lays out only when they come into view, so a hundred thousand
// rows are quick. Nothing changes it afterwards, which is why a selection lasts. Colours are painted over it as CSS
// highlights, and the rows' numbers and backgrounds are a layer of their own. Both are made only for the rows in view.
import { createElement } from "./elements.js";

/**
 * @typedef {object} Extent A piece of a sheet's text. Rows and columns count from 0.
 * @property {number} row
 * @property {number} begin
 * @property {number} [endRow] If it ends on a later row.
 * @property {number} end
 */

const ROWS_IN_CHUNK = 100;
/** So many rows are drawn above and below the view, for the browser to show while it scrolls. */
const SPARE_ROWS = 15;
/** In pixels, between the edge of the view and text that is scrolled to. */
const SIDE_MARGIN = 16;
const TAB_AS_SPACES = "    ";

/**
 * The highlight that panes.css styles as `pane-NAME`. All the sheets of a page share it.
 * @param {string} name
 */
function highlightNamed(name) {
  const known = CSS.highlights.get(`pane-${name}`);
  if (known) return known;
  const highlight = new Highlight();
  // Where they overlap, later ones cover earlier ones, and all cover the colours of the syntax.
  highlight.priority = ["mark", "match", "current-match"].indexOf(name);
  CSS.highlights.set(`pane-${name}`, highlight);
  return highlight;
}

/** @param {string[]} rows */
function createChunk(rows) {
  const chunk = createElement("div", "pane-chunk", `${rows.join("\n")}\n`);
  chunk.style.height = `${rows.length}lh`;
  // The width to assume while it is out of view.
  chunk.style.containIntrinsicWidth = `${Math.max(...rows.map((row) => row.replaceAll("\t", TAB_AS_SPACES).length))}ch`;
  return chunk;
}

export class Sheet {
  /** @type {string[]} */
  rows = [];
  #backdrop = createElement("div", "pane-backdrop");
  #text = createElement("div", "pane-text");
  paper = createElement("div", "pane-paper", this.#backdrop, this.#text);
  viewport = createElement("div", "pane-viewport", this.paper);
  /** @type {Map<number, HTMLElement>} */
  #backgrounds = new Map();
  /** @type {Map<string, {name: string, range: StaticRange}>} */
  #painted = new Map();

  constructor() {
    this.#backdrop.role = "list";
  }

  /** @param {string} text */
  setText(text) {
    this.erase();
    this.rows = text === "" ? [] : text.split("\n");
    const chunks = document.createDocumentFragment();
    for (let row = 0; row < this.rows.length; row += ROWS_IN_CHUNK) {
      chunks.append(createChunk(this.rows.slice(row, row + ROWS_IN_CHUNK)));
    }
    this.#text.replaceChildren(chunks);
  }

  selectAll() {
    getSelection()?.selectAllChildren(this.#text);
  }

  get #rowHeight() { return parseFloat(getComputedStyle(this.viewport).lineHeight); }
  /** How many rows fit in the view. */
  get pageRows() { return Math.floor(this.viewport.clientHeight / this.#rowHeight); }

  /** The first and the last row that are wholly in view. */
  get view() {
    const { scrollTop, clientHeight } = this.viewport;
    const height = this.#rowHeight;
    return { first: Math.ceil(scrollTop / height), last: Math.floor((scrollTop + clientHeight) / height) - 1 };
  }

  /** The rows that are in view or near it. */
  rowsToDraw() {
    const { first, last } = this.view;
    const begin = Math.max(first - SPARE_ROWS, 0);
    const end = Math.min(last + SPARE_ROWS, this.rows.length);
    return Array.from({ length: end - begin }, (_, index) => begin + index);
  }

  /** @param {MouseEvent} event */
  rowAt(event) {
    const row = Math.floor((event.clientY - this.paper.getBoundingClientRect().top) / this.#rowHeight);
    return row >= 0 && row < this.rows.length ? row : null;
  }

  /**
   * Scrolls both ways until the text is in view. If it is too wide for that, its start is.
   * @param {Extent} extent
   */
  reveal({ row, begin, endRow = row, end }) {
    this.revealRows(row, endRow);
    const box = document.createRange();
    box.setStart(...this.#pointAt(row, begin));
    box.setEnd(...this.#pointAt(row, endRow === row ? end : Infinity));
    const { left, right } = box.getBoundingClientRect();
    const paperLeft = this.paper.getBoundingClientRect().left;
    const gutter = parseFloat(getComputedStyle(this.#text).paddingLeft);
    const leastToShowEnd = right - paperLeft + SIDE_MARGIN - this.viewport.clientWidth;
    const mostToShowStart = left - paperLeft - SIDE_MARGIN - gutter;
    this.viewport.scrollLeft = Math.min(leastToShowEnd, mostToShowStart);
  }

  /**
   * A step past the edge scrolls by that step. A leap leaves some room above the rows, if they do not need it all.
   * @param {number} first
   * @param {number} last
   */
  revealRows(first, last) {
    const view = this.view;
    const height = this.#rowHeight;
    if (view.first <= first && last <= view.last) return;
    if (first === view.first - 1) {
      this.viewport.scrollTop = Math.floor(first * height);
    } else if (first === last && last === view.last + 1) {
      this.viewport.scrollTop = Math.ceil((last + 1) * height - this.viewport.clientHeight);
    } else {
      const spareRows = Math.max(this.pageRows - (last - first + 1), 0);
      this.viewport.scrollTop = (first - Math.floor(spareRows / 3)) * height;
    }
  }

  /**
   * Gives these rows a background, and no others. Most have one already, which spares the browser its layout.
   * @param {number[]} rows
   * @param {(row: number) => HTMLElement} create
   * @returns {ReadonlyMap<number, HTMLElement>} By row.
   */
  drawBackgrounds(rows, create) {
    const old = this.#backgrounds;
    this.#backgrounds = new Map(rows.map((row) => [row, old.get(row) ?? this.#backdrop.appendChild(create(row))]));
    for (const [row, element] of old) if (!this.#backgrounds.has(row)) element.remove();
    return this.#backgrounds;
  }

  /**
   * Paints these highlights, and no others. Those that are there already are left alone, likewise.
   * @param {[string, Extent][]} highlights Each with the name of its style.
   */
  paint(highlights) {
    const old = this.#painted;
    this.#painted = new Map(highlights.map(([name, extent]) => {
      const key = JSON.stringify([name, extent]);
      return [key, old.get(key) ?? { name, range: this.#rangeOf(extent) }];
    }));
    for (const [key, { name, range }] of old) if (!this.#painted.has(key)) highlightNamed(name).delete(range);
    for (const [key, { name, range }] of this.#painted) if (!old.has(key)) highlightNamed(name).add(range);
  }

  /** Takes away all that is drawn behind the text and over it. */
  erase() {
    this.#backdrop.replaceChildren();
    this.#backgrounds.clear();
    this.paint([]);
  }

  /** @param {Extent} extent */
  #rangeOf({ row, begin, endRow = row, end }) {
    const [startContainer, startOffset] = this.#pointAt(row, begin);
    const [endContainer, endOffset] = this.#pointAt(endRow, end);
    return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
  }

  /**
   * A column past the end of its row means that end.
   * @param {number} row
   * @param {number} column
   * @returns {[Node, number]}
   */
  #pointAt(row, column) {
    const chunk = Math.floor(row / ROWS_IN_CHUNK);
    const node = this.#text.children[chunk]?.firstChild;
    if (!node) throw new RangeError(`there is no row ${row}`);
    const rowStart = this.rows.slice(chunk * ROWS_IN_CHUNK, row).reduce((sum, text) => sum + text.length + 1, 0);
    return [node, rowStart + Math.min(column, this.rows[row]?.length ?? 0)];
  }
}
