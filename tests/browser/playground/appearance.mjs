import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { contrast, press } from "../harness.mjs";
import { choose, hasFocus, openPlayground, PLAYGROUND, shows } from "./page.mjs";

/** The ids or the labels of the controls that are not wholly on the screen. */
function controlsOffScreen(page) {
  return page.$$eval("header :is(button, select), .strip button, .moves button, .timeline > *", (controls) => controls
    .filter((control) => {
      const { left, right, bottom, width } = control.getBoundingClientRect();
      return width > 0 && (left < 0 || right > innerWidth || bottom > innerHeight);
    })
    .map((control) => control.id || control.textContent));
}

/** Each pair of colours in which some visible text stands, with an example of that text. */
function colourPairs(page) {
  return page.$$eval("body :not(script, option, :disabled, [aria-disabled=true], #pause)", (elements) => {
    const backgroundOf = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return colour.startsWith("rgb(") ? colour : backgroundOf(element.parentElement);
    };
    const hasOwnText = (element) => [...element.childNodes].some((node) => node.data?.trim());
    const pairs = elements.filter((element) => element.checkVisibility() && hasOwnText(element))
      .map((element) => [`${getComputedStyle(element).color} on ${backgroundOf(element)}`, element.textContent]);
    return [...new Map(pairs)];
  });
}

test("the page is at most 1 MB gzipped", () => {
  assert.ok(gzipSync(readFileSync(PLAYGROUND)).length <= 1_000_000);
});

test("from a phone to a projector, every control is on the screen and all text can be read", async (t) => {
  const page = await openPlayground(t, { width: 360, height: 700 });
  await choose(page, "Samples", "null-error.dj");
  await page.click("#stages-tab");
  await shows(page, ".pane-text", /ptn|hlt/);
  await page.click("#debug-button");
  await shows(page, ".frame h4", /main/);
  await page.click("#to-end");
  await shows(page, "#stop-message", /null/);
  const screens = [[360, 700, "Dark"], [820, 1100, "Light"], [1280, 720, "Text for a projector"], [1920, 1080, "Dark"]];
  for (const [width, height, choice] of screens) {
    await page.setViewportSize({ width, height });
    await choose(page, "View", choice);
    assert.deepEqual(await controlsOffScreen(page), [], `at ${width} px`);
    const faint = (await colourPairs(page)).filter(([pair]) => contrast(...pair.split(" on ")) < 4.5);
    assert.deepEqual(faint, []);
  }
});

test("the keyboard alone reaches the menus, the tabs and the splitter", async (t) => {
  const page = await openPlayground(t);
  await press(page, "Escape", "Tab", "Tab", "Tab");
  await hasFocus(page, "#splitter");
  const before = await page.locator("#source").boundingBox();
  await press(page, "ArrowLeft", "Tab", "ArrowRight");
  assert.ok((await page.locator("#source").boundingBox()).width < before.width);
  await shows(page, "#panel-tabs [aria-selected=true]", "Debugger");

  await press(page, "Control+e", "Escape", ...Array(10).fill("Shift+Tab"));
  await hasFocus(page, "#samples-menu");
  await press(page, "Enter", "ArrowDown", "ArrowDown", "Enter");
  await shows(page, "#source-tab", "factorial.dj");
  await hasFocus(page, "#samples-menu");
});
