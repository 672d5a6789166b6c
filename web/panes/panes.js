// Listings side by side, linked by the source: pointing at a row lights every row that came from the same line.
//
// A click pins the line, so that the mouse can travel to what it became. The explorer shows the source as one more
// pane. The playground has an editor for it, and keeps that in step through `onMove`, pointAtLine() and goToLine().
import { isSameSpan, lineOf, spanOf } from "./listing.js";
import { Pane } from "./pane.js";

/** @import { Listing } from "./listing.js" */
/** @typedef {import("./pane.js").Place} Place */
/** @typedef {"pointer" | "key"} Cause */

/** If the mouse moves more pixels than this while its button is down, it is selecting text and not clicking. */
const LONGEST_CLICK = 4;
/** In ems: room for a row's number, a label and an instruction. */
const NARROWEST_PANE = 23;
/** In pixels, for one press of Shift with an arrow. */
const SIDEWAYS_STEP = 60;

/**
 * A key with the modifiers that matter here, such as `Shift+ArrowLeft`. Command counts as Control.
 * @param {KeyboardEvent} event
 */
export function nameOfKey({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isCharacter = key.length === 1;  // Shift is then part of typing it, as of `/` on a German keyboard.
  return [(ctrlKey || metaKey) && "Control", altKey && "Alt", shiftKey && !isCharacter && "Shift", key]
    .filter(Boolean).join("+");
}

export class Panes {
  /** @type {Place} */
  place = { line: 0, span: null, pinned: false };
  /** @type {Pane[]} */
  #panes = [];
  /** @type {Pane | undefined} */
  #focused;
  /** @type {{pane: Pane, row: number} | undefined} The row that pinned the line. A second click on it lets go. */
  #pin;
  #container;
  #onMove;

  /**
   * @param {HTMLElement} container It must have a height of its own.
   * @param {(place: Place, cause: Cause) => void} [onMove] Called when the user changes the place from within a pane.
   */
  constructor(container, onMove = () => {}) {
    this.#container = container;
    this.#onMove = onMove;
    container.classList.add("panes");
    container.addEventListener("mousemove", ({ buttons }) => container.classList.toggle("pane-selecting", buttons > 0));
    new ResizeObserver(() => requestAnimationFrame(() => this.#arrange())).observe(container);
  }

  /** The pane that has the keyboard, or had it last. */
  get current() {
    return this.#panes.find((pane) => pane === this.#focused) ?? this.#panes[0];
  }

  /**
   * Shows just these listings. A pane that stays keeps its scroll position and the focus.
   * @param {Listing[]} listings
   */
  show(listings) {
    const old = this.#panes;
    this.#panes = listings.map((listing) => {
      const pane = old.find((each) => each.listing.id === listing.id) ?? this.#createPane(listing);
      pane.setListing(listing);
      return pane;
    });
    const gone = old.filter((pane) => !this.#panes.includes(pane));
    const focusIndex = old.findIndex((pane) => gone.includes(pane) && pane.element.contains(document.activeElement));
    for (const pane of gone) pane.remove();
    this.#panes.forEach(({ element }, index) => {
      const occupant = this.#container.children[index] ?? null;
      if (occupant !== element) this.#container.insertBefore(element, occupant);
    });
    this.#arrange();
    const hasNewLayout = gone.length > 0 || old.length !== listings.length;
    this.#setPlace(this.place, hasNewLayout ? this.#panes : []);
    if (focusIndex >= 0) (this.#panes[focusIndex] ?? this.#panes.at(-1))?.sheet.viewport.focus();
  }

  /**
   * For the mouse, which a pin holds back.
   * @param {number} line
   */
  pointAtLine(line) {
    if (!this.place.pinned) this.goToLine(line);
  }

  /**
   * A pin moves along.
   * @param {number} line
   */
  goToLine(line) {
    this.#pin = undefined;
    this.#setPlace({ line, span: null, pinned: this.place.pinned && line > 0 }, this.#panes);
  }

  /** @param {boolean} pinned */
  pin(pinned) {
    this.#setPlace({ ...this.place, pinned: pinned && this.place.line > 0 }, []);
  }

  /**
   * Moves a pane's cursor as a key does, and the place with it.
   * @param {Pane} pane
   * @param {number} row
   */
  goToRow(pane, row) {
    this.#select(pane, pane.nearestRow(row), "key", this.place.pinned);
    pane.reveal(pane.cursor);
    pane.draw();
  }

  /**
   * Shows how often each instruction ran, until the listing changes.
   * @param {string} id
   * @param {ArrayLike<number> | null} stepsByAddress
   */
  showSteps(id, stepsByAddress) {
    this.#find(id)?.setSteps(stepsByAddress);
    this.#find(id)?.draw();
  }

  /**
   * Points to the instruction that a debugger will run next.
   * @param {string} id
   * @param {number | null} address
   */
  showCurrent(id, address) {
    this.#find(id)?.setCurrent(address);
    this.#find(id)?.draw();
  }

  /**
   * An element in the pane's heading, for the page's own controls.
   * @param {string} id
   */
  toolsOf(id) { return this.#find(id)?.tools; }

  /** @param {string} id */
  #find(id) { return this.#panes.find((pane) => pane.listing.id === id); }

  /** Panes that do not fit side by side are shared evenly among tiers: seven become four and three, not six and one. */
  #arrange() {
    const [first] = this.#panes;
    if (!first) return;
    const narrowest = NARROWEST_PANE * parseFloat(getComputedStyle(first.sheet.viewport).fontSize);
    const fitting = Math.max(Math.floor(this.#container.clientWidth / narrowest), 1);
    const tiers = Math.ceil(this.#panes.length / fitting);
    this.#container.style.setProperty("--columns", String(Math.ceil(this.#panes.length / tiers)));
  }

  /** @param {Listing} listing */
  #createPane(listing) {
    const pane = new Pane(listing);
    const { viewport, paper } = pane.sheet;
    let pressedAt = { x: 0, y: 0 };
    paper.addEventListener("mousemove", (event) => this.#point(pane, event));
    paper.addEventListener("mousedown", (event) => { pressedAt = event; });
    paper.addEventListener("click", (event) => {
      const selects = event.shiftKey || Math.hypot(event.x - pressedAt.x, event.y - pressedAt.y) > LONGEST_CLICK;
      if (!selects) this.#click(pane, event);
    });
    viewport.addEventListener("focus", () => { this.#focused = pane; });
    viewport.addEventListener("keydown", (event) => {
      const action = this.#keysOf(pane)[nameOfKey(event)];
      if (!action) return;
      event.preventDefault();
      action();
    });
    return pane;
  }

  /**
   * @param {Place} place
   * @param {Pane[]} followers The panes that scroll to it.
   */
  #setPlace(place, followers) {
    this.place = place;
    for (const pane of this.#panes) pane.light(place);
    for (const pane of followers) pane.revealLit();
    for (const pane of this.#panes) pane.draw();
  }

  /**
   * @param {Pane} pane
   * @param {number} row
   * @param {Cause} cause
   * @param {boolean} pinned
   */
  #select(pane, row, cause, pinned) {
    pane.cursor = row;
    // A row that came from no line, such as a label, is no reason to lose a pinned one.
    const line = lineOf(pane.listing, row) || (pinned ? this.place.line : 0);
    const others = this.#panes.filter((other) => other !== pane);
    this.#setPlace({ line, span: spanOf(pane.listing, row), pinned: pinned && line > 0 }, others);
    this.#onMove(this.place, cause);
  }

  /**
   * Among the rows of a pinned line, the mouse still chooses which expression is marked.
   * @param {Pane} pane
   * @param {MouseEvent} event
   */
  #point(pane, event) {
    const row = pane.sheet.rowAt(event);
    if (row === null || event.buttons !== 0 || (this.place.pinned && !pane.isLit(row))) return;
    const { line, span } = this.place;
    const isThere = row === pane.cursor && line === lineOf(pane.listing, row) &&
      isSameSpan(span, spanOf(pane.listing, row));
    if (!isThere) this.#select(pane, row, "pointer", this.place.pinned);
  }

  /**
   * @param {Pane} pane
   * @param {MouseEvent} event
   */
  #click(pane, event) {
    const row = pane.sheet.rowAt(event);
    if (row === null) return this.#pinByUser(false, "pointer");
    const isPin = this.place.pinned && this.#pin?.pane === pane && this.#pin.row === row && pane.isLit(row);
    const selectsWord = event.detail > 1;
    this.#pin = { pane, row };
    this.#select(pane, row, "pointer", !isPin && !selectsWord && lineOf(pane.listing, row) > 0);
  }

  /**
   * @param {boolean} pinned
   * @param {Cause} cause
   */
  #pinByUser(pinned, cause) {
    this.pin(pinned);
    this.#onMove(this.place, cause);
  }

  /**
   * A pane with no lit rows takes the keyboard, but leaves the place alone.
   * @param {Pane} pane
   * @param {1 | -1} direction
   */
  #focusNeighbour(pane, direction) {
    const next = this.#panes.at((this.#panes.indexOf(pane) + direction) % this.#panes.length) ?? pane;
    next.sheet.viewport.focus();
    if (next.isLit(next.cursor)) this.goToRow(next, next.cursor);
  }

  /**
   * @param {Pane} pane
   * @param {1 | -1} direction
   */
  #goToNextLit(pane, direction) {
    const row = pane.nextLit(direction);
    if (row !== undefined) this.goToRow(pane, row);
  }

  /**
   * @param {Pane} pane
   * @returns {Record<string, () => void>}
   */
  #keysOf(pane) {
    const { cursor, sheet } = pane;
    return {
      "ArrowUp": () => this.goToRow(pane, cursor - 1),
      "ArrowDown": () => this.goToRow(pane, cursor + 1),
      "PageUp": () => this.goToRow(pane, cursor - sheet.pageRows),
      "PageDown": () => this.goToRow(pane, cursor + sheet.pageRows),
      "Home": () => this.goToRow(pane, 0),
      "End": () => this.goToRow(pane, sheet.rows.length - 1),
      "ArrowLeft": () => this.#focusNeighbour(pane, -1),
      "ArrowRight": () => this.#focusNeighbour(pane, 1),
      "Shift+ArrowLeft": () => sheet.viewport.scrollBy(-SIDEWAYS_STEP, 0),
      "Shift+ArrowRight": () => sheet.viewport.scrollBy(SIDEWAYS_STEP, 0),
      "n": () => this.#goToNextLit(pane, 1),
      "p": () => this.#goToNextLit(pane, -1),
      "Enter": () => this.#pinByUser(!this.place.pinned, "key"),
      "Escape": () => this.#pinByUser(false, "key"),
      "Control+a": () => sheet.selectAll(),
    };
  }
}
