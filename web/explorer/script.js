// The explorer: a pane for each stage, where pointing at a row lights up every row from the same source line.
//
// A pane makes elements only for the rows in view, so a long program costs no more to show than a short one. Text
// reaches the page through textContent alone, so nothing in a program can become markup.
"use strict";

/**
 * @typedef {object} Listing A stage as page.cpp wrote it. Each array has an entry for each row of the text.
 * @property {string} title
 * @property {string} syntax A key of SYNTAX.
 * @property {boolean} shown
 * @property {string} text
 * @property {number[]} lines The source line that the row came from, or 0.
 * @property {number[]} columns Where on that line, from 0.
 * @property {number[]} lengths
 */

const ROW_HEIGHT = parseInt(getComputedStyle(document.documentElement).getPropertyValue("--row-height"), 10);
const SPARE_ROWS = 10;
const LONGEST_COLOURED_ROW = 2000;

/** @type {Record<string, RegExp>} A group's name is the CSS class of what it matches. */
const SYNTAX = {
  dj: new RegExp(
    "(?<comment>//.*)|\\b(?<number>\\d+)|\\b(?<keyword>assert|bool|class|else|extends|false|final|for|if|instanceof|" +
    "main|nat|new|null|printNat|readNat|static|this|true|while)\\b", "g"),
  tree: /(?<comment>^ ?\d+:)|\b(?<keyword>[A-Z][A-Z_]+)\b(?!\))|\b(?<number>\d+)/g,
  symbols: /\b(?<keyword>class|extends|final|static|field|method|parameter|local|main)\b|(?<number>-?\b\d+)/g,
  ir: /(?<comment>;.*)|(?<label>\bb\d+\b)|(?<keyword>(?<=^\s+|= )[a-z][a-z-]*(?![\w-]|:| =))|\b(?<number>\d+)/g,
  dism: /(?<comment>;.*)|(?<label>#\w+:?)|\b(?<keyword>[a-z]{3})\b|(?<number>-?\d+)/g,
};

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function select(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * The text as coloured pieces, with the characters from `markBegin` up to `markEnd` marked.
 * @param {string} text
 * @param {RegExp} syntax
 * @param {number} markBegin
 * @param {number} markEnd
 * @returns {HTMLElement[]}
 */
function colour(text, syntax, markBegin, markEnd) {
  const matches = text.length > LONGEST_COLOURED_ROW ? [] : [...text.matchAll(syntax)];
  const edges = matches.flatMap((match) => [match.index, match.index + match[0].length]);
  const cuts = [...new Set([0, markBegin, markEnd, ...edges, text.length])].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((begin, index) => {
    const piece = document.createElement("span");
    piece.textContent = text.slice(begin, cuts[index + 1]);
    const groups = matches.find((match) => match.index <= begin && begin < match.index + match[0].length)?.groups;
    piece.className = Object.keys(groups ?? {}).find((name) => groups?.[name]) ?? "";
    piece.classList.toggle("marked", markBegin <= begin && begin < markEnd);
    return piece;
  });
}

class Pane {
  /**
   * @param {Listing} listing
   * @param {number} number Its place among the panes, from 1, which is also its key.
   */
  constructor(listing, number) {
    this.listing = listing;
    this.number = number;
    this.rows = listing.text.split("\n");
    this.cursor = 0;
    /** @type {number[]} The rows that come from the lit source line. */
    this.litRows = [];
    this.mark = { row: -1, begin: 0, end: 0 };

    const parts = document.importNode(select(document, "#pane", HTMLTemplateElement).content, true);
    this.section = select(parts, "section", HTMLElement);
    this.viewport = select(parts, ".viewport", HTMLElement);
    this.sheet = select(parts, ".sheet", HTMLElement);
    this.count = select(parts, ".count", HTMLElement);
    this.button = document.createElement("button");
    this.button.textContent = this.viewport.ariaLabel = listing.title;
    select(parts, ".title", HTMLElement).textContent = listing.title;
    this.button.setAttribute("aria-keyshortcuts", String(number));
    this.sheet.style.height = `${this.rows.length * ROW_HEIGHT}px`;
    this.sheet.style.setProperty("--digits", String(String(this.rows.length).length));

    this.viewport.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.viewport);
    this.show(listing.shown);
  }

  get shown() { return !this.section.hidden; }
  get topRow() { return Math.ceil(this.viewport.scrollTop / ROW_HEIGHT); }
  get pageRows() { return Math.floor(this.viewport.clientHeight / ROW_HEIGHT); }

  /** @param {boolean} shown */
  show(shown) {
    this.section.hidden = !shown;
    this.button.ariaPressed = String(shown);
  }

  /** @param {MouseEvent} event */
  rowAt(event) { return Math.floor((event.clientY - this.sheet.getBoundingClientRect().top) / ROW_HEIGHT); }

  /** @param {number} row */
  inView(row) { return this.topRow <= row && row < this.topRow + this.pageRows - 1; }

  /** @param {number} line A source line, or 0 for none. */
  light(line) {
    const { lines } = this.listing;
    this.litRows = [];
    for (let row = lines.indexOf(line); line > 0 && row >= 0; row = lines.indexOf(line, row + 1)) {
      this.litRows.push(row);
    }
    const rows = this.litRows.length === 1 ? "1 row" : `${this.litRows.length} rows`;
    this.count.textContent = line === 0 ? "" : this.number === 1 ? `line ${line}` : rows;
  }

  /** Puts the cursor on a lit row, and scrolls only if none is in view. */
  revealLit() {
    if (this.litRows.length === 0) return;
    this.reveal(this.litRows.find((row) => this.inView(row)) ?? this.litRows[0]);
  }

  /** @param {number} row */
  reveal(row) {
    this.cursor = row;
    if (!this.inView(row)) this.viewport.scrollTop = (row - Math.floor(this.pageRows / 3)) * ROW_HEIGHT;
  }

  /**
   * The first row of the next or previous run of lit rows, going round at the ends.
   * @param {1 | -1} direction
   */
  nextLit(direction) {
    const starts = this.litRows.filter((row, index) => this.litRows[index - 1] !== row - 1);
    if (direction < 0) starts.reverse();
    return starts.find((row) => (row - this.cursor) * direction > 0) ?? starts[0] ?? this.cursor;
  }

  /**
   * The first row from `start` on that holds the text, going round at the end, or -1.
   * @param {string} text
   * @param {number} start
   */
  search(text, start) {
    const holds = (/** @type {string} */ row) => row.toLowerCase().includes(text.toLowerCase());
    const later = this.rows.findIndex((row, index) => index >= start && holds(row));
    return later >= 0 ? later : this.rows.findIndex(holds);
  }

  draw() {
    if (!this.shown) return;
    const first = Math.max(this.topRow - SPARE_ROWS, 0);
    const rows = this.rows.slice(first, this.topRow + this.pageRows + SPARE_ROWS);
    this.sheet.replaceChildren(...rows.map((text, index) => this.drawRow(text, first + index)));
    this.viewport.setAttribute("aria-activedescendant", `row-${this.number}-${this.cursor}`);
  }

  /**
   * @param {string} text
   * @param {number} row
   */
  drawRow(text, row) {
    const line = this.listing.lines[row];
    const element = document.createElement("div");
    element.id = `row-${this.number}-${row}`;
    element.className = line === this.listing.lines[this.litRows[0]] ? "row lit" : "row";
    element.role = "option";
    element.ariaPosInSet = String(row + 1);
    element.ariaSetSize = String(this.rows.length);
    element.ariaSelected = String(row === this.cursor);
    element.style.top = `${row * ROW_HEIGHT}px`;
    // Steps of the golden angle keep the hues of nearby lines far apart.
    if (line > 0) element.style.setProperty("--band", `hsl(${line * 137.5} 65% 60% / 70%)`);
    const { begin, end } = row === this.mark.row ? this.mark : { begin: 0, end: 0 };
    element.append(...colour(text, SYNTAX[this.listing.syntax], begin, end));
    return element;
  }
}

class Explorer {
  /** @param {{name: string, listings: Listing[]}} data The first listing is the source. */
  constructor(data) {
    document.title = `${data.name} – DJ explorer`;
    select(document, "h1", HTMLElement).textContent = data.name;
    this.panes = data.listings.map((listing, index) => new Pane(listing, index + 1));
    this.source = this.current = this.panes[0];
    this.finder = select(document, "input", HTMLInputElement);
    for (const pane of this.panes) this.add(pane);

    document.addEventListener("keydown", (event) => this.press(event));
    this.finder.addEventListener("input", () => this.search(this.current.cursor));
    this.source.viewport.focus();
    this.moveTo(Number(location.hash.match(/^#L(\d+)$/)?.[1] ?? 1) - 1);
  }

  /** @param {Pane} pane */
  add(pane) {
    select(document, "main", HTMLElement).append(pane.section);
    select(document, "nav", HTMLElement).append(pane.button);
    pane.button.addEventListener("click", () => this.toggle(pane));
    pane.viewport.addEventListener("focus", () => { this.current = pane; });
    pane.sheet.addEventListener("mousemove", (event) => {
      // Drawing afresh would undo a selection of text that is under way, or waiting to be copied.
      if (pane.rowAt(event) !== pane.cursor && !event.buttons && getSelection()?.type !== "Range") {
        this.pointAt(pane, pane.rowAt(event));
      }
    });
  }

  /**
   * Lights the row's source line in every pane, and marks the part of that line that the row came from.
   * @param {Pane} pane
   * @param {number} row
   */
  pointAt(pane, row) {
    const { lines, columns, lengths } = pane.listing;
    pane.cursor = Math.max(0, Math.min(row, pane.rows.length - 1));
    const [line, begin, length] = [lines, columns, lengths].map((values) => values[pane.cursor]);
    this.source.mark = { row: pane === this.source ? -1 : line - 1, begin, end: begin + length };
    for (const other of this.panes) {
      other.light(line);
      if (other !== pane) other.revealLit();
      other.draw();
    }
  }

  /** @param {number} row Of the current pane. */
  moveTo(row) {
    this.pointAt(this.current, row);
    this.current.reveal(this.current.cursor);
    this.current.draw();
  }

  /** @param {Pane} pane */
  toggle(pane) {
    if (pane.shown && !this.panes.some((other) => other !== pane && other.shown)) return;
    pane.show(!pane.shown);
    pane.revealLit();
    pane.draw();
    if (!this.current.shown) this.focusNeighbour(1);
  }

  /** @param {1 | -1} direction */
  focusNeighbour(direction) {
    const panes = this.panes.filter((pane) => pane.shown || pane === this.current);
    panes.at((panes.indexOf(this.current) + direction) % panes.length)?.viewport.focus();
    this.moveTo(this.current.cursor);
  }

  /** @param {number} start */
  search(start) {
    const row = this.current.search(this.finder.value, start);
    this.finder.ariaInvalid = String(row < 0);
    if (row >= 0) this.moveTo(row);
  }

  /** @returns {Record<string, () => void>} */
  finderKeys() {
    return { Enter: () => this.search(this.current.cursor + 1), Escape: () => this.current.viewport.focus() };
  }

  /** @returns {Record<string, () => void>} */
  paneKeys() {
    const pane = this.current;
    return {
      ArrowUp: () => this.moveTo(pane.cursor - 1),
      ArrowDown: () => this.moveTo(pane.cursor + 1),
      PageUp: () => this.moveTo(pane.cursor - pane.pageRows),
      PageDown: () => this.moveTo(pane.cursor + pane.pageRows),
      Home: () => this.moveTo(0),
      End: () => this.moveTo(pane.rows.length - 1),
      ArrowLeft: () => this.focusNeighbour(-1),
      ArrowRight: () => this.focusNeighbour(1),
      n: () => this.moveTo(pane.nextLit(1)),
      p: () => this.moveTo(pane.nextLit(-1)),
      "/": () => { this.finder.focus(); this.finder.select(); },
      ...Object.fromEntries(this.panes.map((other) => [other.number, () => this.toggle(other)])),
    };
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // With Shift, the arrows are left to the browser, which scrolls a wide pane sideways.
    if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key.startsWith("Arrow"))) return;
    const action = (event.target === this.finder ? this.finderKeys() : this.paneKeys())[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

new Explorer(JSON.parse(select(document, "#data", HTMLElement).textContent ?? ""));
