import assert from "node:assert/strict";
import { test } from "node:test";

import { press } from "../harness.mjs";
import {
  choose, eventually, hasFocus, openPlayground, replaceSource, shows, showsCaretOn, showsSource,
} from "./page.mjs";

test("a run reads the input that was given, and then asks for more", async (t) => {
  const page = await openPlayground(t);
  await choose(page, "Samples", "gcd.dj");
  await page.fill("#input", "12");
  await press(page, "Control+Enter");
  await hasFocus(page, "#prompt");
  await page.keyboard.type("eighteen\n");
  await shows(page, "#refusal", /eighteen/);
  await page.keyboard.type("18\n");
  await shows(page, "#transcript .printed", "6");
  await shows(page, "#run-status", /^Halted with code 0 after \d+ steps\.$/);
  await hasFocus(page, "#input");

  await page.click("#run-button");
  await page.click("#end-input");
  await shows(page, "#run-status", /^Failed after/);

  await choose(page, "Samples", "countdown.dism");
  await page.fill("#input", "3");
  await page.click("#run-button");
  await shows(page, "#transcript .printed", "3\n2\n1");
});

test("a backtrace and a compiler's error lead to their lines", async (t) => {
  const page = await openPlayground(t);
  await choose(page, "Samples", "null-error.dj");
  await page.click("#run-button");
  await shows(page, "#run-status", /^Halted with code 88/);
  await shows(page, ".failure-line", /next\.sum/);
  await page.getByRole("button", { name: "null-error.dj:19" }).click();
  await showsCaretOn(page, 19);

  await replaceSource(page, "main {\nprintNat(missing);\n}");
  await press(page, "Control+Enter");
  await page.getByRole("button", { name: "null-error.dj:2:10" }).click();
  await showsCaretOn(page, 2);
});

test("an endless loop and a flood of output leave the page usable, and stop when told", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, "main { nat n; for (0; true; 0) { printNat(n = n + 1); }; }");
  await page.click("#run-button");
  await shows(page, "#transcript > :last-child", /100,?000/);
  await shows(page, "#run-status", "Running…");
  await page.click("#stop-button");
  await shows(page, "#run-status", "Stopped.");

  await replaceSource(page, "main { printNat(7); for (0; true; 0) { 0; }; }");
  await press(page, "Control+Enter");
  await shows(page, "#transcript", "7");
  // Escape first closes whatever the typing has opened in the editor, such as a list of completions.
  await eventually(async () => {
    await press(page, "Escape");
    assert.equal(await page.textContent("#run-status"), "Stopped.");
  });
  await press(page, "Control+Enter");
  await page.keyboard.type(" // still typing");
  await showsSource(page, /still typing$/);
  await shows(page, "#run-status", "Stopped, because the program changed.");
});

test("too deep a program is refused, and the page goes on working", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, `main { ${"!".repeat(200_000)}true; }`);
  await shows(page, "#problems", /deep/);
  await press(page, "Control+Enter");
  await shows(page, "#output", /deep/);
  await replaceSource(page, "main { printNat(5); }");
  await press(page, "Control+Enter");
  await shows(page, "#transcript", "5");
  await shows(page, "#problem-summary", "No problems");
});
