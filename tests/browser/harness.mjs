// Opens our pages from files in headless Chromium, for the tests of the explorer and of the playground.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../../web/", import.meta.url))("playwright-core");

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/**
 * Opens the file in a browser profile of its own, which `page.context().newPage()` adds a tab to. The test fails if a
 * tab throws, or asks for anything but the file itself. Other options are Playwright's, for a new context.
 */
export async function openPage(test, file, { width = 1280, height = 800, hash = "", ...options } = {}) {
  const url = pathToFileURL(file).href;
  const permissions = ["clipboard-read", "clipboard-write"];
  const profile = await browser.newContext({ viewport: { width, height }, offline: true, permissions, ...options });
  const faults = [];
  profile.on("weberror", (error) => faults.push(error.error().stack));
  profile.on("request", (request) => {
    const isOwn = request.url().split("#")[0] === url || request.url().startsWith("blob:");
    if (!isOwn) faults.push(`asked for ${request.url()}`);
  });
  test.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  const page = await profile.newPage();
  await page.goto(url + hash);
  return page;
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export function readClipboard(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Waits until the page has drawn what has happened so far, scrolling included. */
export function settle(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** The relative luminance of a colour such as `rgb(1, 2, 3)`, as WCAG 2 defines it. */
function luminance(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map((byte) => byte / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio between two opaque computed colours, from 1 to 21. Text needs 4.5. */
export function contrast(one, other) {
  const [darker, lighter] = [luminance(one), luminance(other)].sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}
