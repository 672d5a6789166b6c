// What a user does on the playground, and what they see there.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { openPage, press } from "../harness.mjs";

export const PLAYGROUND = `${process.env.DJC_BUILD}/web/playground.html`;

const PATIENCE_MILLISECONDS = 15_000;

export async function openPlayground(test, options) {
  return ready(await openPage(test, PLAYGROUND, options));
}

/** The edition's button is the last thing to wake, since it needs the core. */
export async function ready(page) {
  await page.waitForSelector("#edition:enabled");
  return page;
}

/** The page answers through its workers, so each check is repeated until it passes or its time is up. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

/** The text of each visible element that matches, joined by line breaks, is this string or fits this pattern. */
export function shows(page, selector, expected) {
  return eventually(async () => {
    const texts = await page.locator(selector).filter({ visible: true }).allTextContents();
    const text = texts.map((each) => each.trim()).join("\n");
    if (expected instanceof RegExp) assert.match(text, expected);
    else assert.equal(text, expected.trim());
  });
}

export function hasFocus(page, selector) {
  return page.waitForSelector(`${selector}:focus-within`);
}

export async function replaceSource(page, text) {
  await page.click("#source-editor .cm-content");
  await press(page, "Control+a");
  await page.keyboard.insertText(text);
}

/** For a program short enough to be drawn whole. */
export function showsSource(page, expected) {
  return eventually(async () => {
    const text = (await page.locator("#source-editor .cm-line").allTextContents()).join("\n");
    if (expected instanceof RegExp) assert.match(text, expected);
    else assert.equal(text, expected);
  });
}

export function showsCaretOn(page, line) {
  return shows(page, ".cm-lineNumbers .cm-activeLineGutter", String(line));
}

/** Lines count from 1, and columns from 0. */
export async function moveCaret(page, line, column = 0) {
  await press(page, "Control+Home", ...Array(line - 1).fill("ArrowDown"), ...Array(column).fill("ArrowRight"));
}

export async function choose(page, menu, item) {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.locator("#menu button", { hasText: item }).click();
}

/** `files` maps names to texts. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("#source-editor .cm-content", "drop", { dataTransfer });
}

/** Gives the name and the text of the file that `action` saves. */
export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const chunks = await (await download.createReadStream()).toArray();
  return { name: download.suggestedFilename(), text: Buffer.concat(chunks).toString() };
}
