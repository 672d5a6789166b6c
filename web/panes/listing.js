// A program at one stage of the compiler, as editor/explorer/listings.cpp describes it.

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} title
 * @property {string} syntax How syntax.js colours it.
 * @property {string} text Its rows, with a line break between each two.
 * @property {number[]} spans Where each row came from, as the four numbers of a Span, or as four zeros.
 * @property {number[]} [instructions] For DISM, the row of each address.
 * @property {string[]} [passes] For the passes, the names of those that changed something.
 * @property {boolean} [blocked] The program's errors kept the compiler from this stage, so there are no rows.
 */

/**
 * @typedef {object} Span A piece of the source. Lines count from 1, and columns from 0 in UTF-16 code units.
 * @property {number} line
 * @property {number} column
 * @property {number} endLine
 * @property {number} endColumn
 */

const NUMBERS_IN_SPAN = 4;

/** @param {Listing} listing */
export function isSource(listing) {
  return listing.id === "source";
}

/**
 * The source line that a row belongs to, or 0 for none. An expression over several lines belongs to its first.
 * @param {Listing} listing
 * @param {number} row
 */
export function lineOf(listing, row) {
  return isSource(listing) ? row + 1 : listing.spans[row * NUMBERS_IN_SPAN] ?? 0;
}

/**
 * @param {Listing} listing
 * @param {number} row
 * @returns {Span | null}
 */
export function spanOf(listing, row) {
  if (isSource(listing) || lineOf(listing, row) === 0) return null;
  const start = row * NUMBERS_IN_SPAN;
  const [line = 0, column = 0, endLine = 0, endColumn = 0] = listing.spans.slice(start, start + NUMBERS_IN_SPAN);
  return { line, column, endLine, endColumn };
}

/**
 * @param {Span | null} one
 * @param {Span | null} other
 */
export function isSameSpan(one, other) {
  return one?.line === other?.line && one?.column === other?.column &&
    one?.endLine === other?.endLine && one?.endColumn === other?.endColumn;
}

/**
 * @param {Listing} listing
 * @param {number} line A source line, or 0 for none.
 */
export function rowsOfLine(listing, line) {
  const rows = [];
  for (let row = 0; line > 0 && row < listing.spans.length / NUMBERS_IN_SPAN; ++row) {
    if (lineOf(listing, row) === line) rows.push(row);
  }
  return rows;
}

/**
 * How many steps of a run each source line took. A line that took none is left out.
 * @param {Listing} listing The DISM that was run.
 * @param {ArrayLike<number>} stepsByAddress
 */
export function stepsByLine(listing, stepsByAddress) {
  /** @type {Map<number, number>} */
  const totals = new Map();
  listing.instructions?.forEach((row, address) => {
    const line = lineOf(listing, row);
    const steps = stepsByAddress[address];
    if (line > 0 && steps) totals.set(line, (totals.get(line) ?? 0) + steps);
  });
  return totals;
}
