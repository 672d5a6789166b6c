// Looks at the panes of web/panes/ and points at their text, in either page. A pane is named by its title.
import { settle } from "./harness.mjs";

export function pane(page, title) {
  return page.getByRole("group", { name: title, exact: true });
}

/** The title of the pane that has the keyboard. */
export function focusedPane(page) {
  return page.evaluate(() => document.activeElement.ariaLabel);
}

/** The text of the rows that are drawn with a class, such as `pane-lit`. */
export async function rowsWith(page, title, className) {
  await settle(page);
  return pane(page, title).locator(`.${className}`).evaluateAll((rows) => rows.map((row) => row.ariaLabel));
}

export async function litText(page, title) {
  return (await rowsWith(page, title, "pane-lit")).join("\n");
}

/** Each piece of text that has a highlight, such as `mark` or `match`. */
export async function highlighted(page, name) {
  await settle(page);
  return page.evaluate((name) => [...CSS.highlights.get(`pane-${name}`) ?? []].map((piece) => {
    const range = new Range();
    range.setStart(piece.startContainer, piece.startOffset);
    range.setEnd(piece.endContainer, piece.endOffset);
    return range.toString();
  }), name);
}

/** Where the text first stands in a pane, and whether all of it can be seen there. */
export async function locate(page, title, text) {
  await settle(page);
  return pane(page, title).evaluate((viewport, text) => {
    const node = [...viewport.querySelectorAll(".pane-chunk")].find((chunk) => chunk.textContent.includes(text))
      .firstChild;
    const range = new Range();
    range.setStart(node, node.data.indexOf(text));
    range.setEnd(node, node.data.indexOf(text) + text.length);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const y = (top + bottom) / 2;
    const view = viewport.getBoundingClientRect();
    const gutter = viewport.querySelector(".pane-gutter").getBoundingClientRect();
    const isVisible = gutter.right <= left && right <= Math.min(view.left + viewport.clientWidth, innerWidth) &&
      view.top <= top && bottom <= Math.min(view.bottom, innerHeight);
    return { left, right, x: (left + right) / 2, y, isVisible };
  }, text);
}

export async function isVisible(page, title, text) {
  return (await locate(page, title, text)).isVisible;
}

/** Moves the mouse to the text as a hand would, over whatever lies between. */
export async function pointAt(page, title, text, steps = 5) {
  const { x, y, isVisible } = await locate(page, title, text);
  if (!isVisible) throw new Error(`${title} does not have \`${text}\` in view`);
  await page.mouse.move(x, y, { steps });
}

export async function clickOn(page, title, text, options = {}) {
  const { x, y } = await locate(page, title, text);
  await page.mouse.click(x, y, options);
}
