import assert from "node:assert/strict";
import { test } from "node:test";

import { press, readClipboard } from "../harness.mjs";
import { focusedPane, litText, pane, pointAt } from "../panes.mjs";
import { choose, eventually, openPlayground, replaceSource, saved, shows } from "./page.mjs";

const PRODUCT = "main {\nnat n;\nn = readNat();\nprintNat(n * n);\n}";

function textOf(title) {
  return `.pane-viewport[aria-label="${title}"] .pane-text`;
}

test("the stages follow the typing, and are linked to the source both ways", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, PRODUCT);
  await shows(page, textOf("DISM"), /rdn[^]*mul[^]*ptn/);
  await pointAt(page, "DISM", " mul ");
  await shows(page, ".lit-text", "n * n");

  await page.locator(".cm-line", { hasText: "readNat" }).click();
  await pointAt(page, "DISM", " mul ");
  assert.match(await litText(page, "DISM"), /^[^\n]*readNat[^]*rdn \d$/);
  await shows(page, ".lit-line", "n = readNat();");
  await press(page, "Escape");
  await page.locator(".cm-line", { hasText: "printNat" }).hover();
  await shows(page, ".lit-line", "printNat(n * n);");

  await press(page, "Control+e");
  assert.equal(await focusedPane(page), "Optimised IR");
  await press(page, "ArrowRight", "Control+a", "Control+c");
  const file = await saved(page, () => choose(page, "File", "Save the compiled DISM"));
  assert.equal(file.name, "hello.dism");
  assert.equal((await readClipboard(page)).trim(), file.text.trim());
});

test("every stage can be shown, and a run counts the steps of each line", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, PRODUCT);
  const expected = { Tokens: /NATTYPE/, Tree: /TIMES_EXPR/, Symbols: /local n/, IR: /get n/, Passes: /after/ };
  for (const [title, pattern] of Object.entries(expected)) {
    await page.getByRole("button", { name: title, exact: true }).click();
    await shows(page, textOf(title), pattern);
  }
  const everyPass = await page.textContent(textOf("Passes"));
  await page.getByLabel("The pass to show").selectOption({ index: 1 });
  await eventually(async () => assert.ok((await page.textContent(textOf("Passes"))).length < everyPass.length));

  await page.selectOption("#back-end", "course");
  await shows(page, textOf("Stack machine"), /push/);
  await page.click("#run-button");
  await page.fill("#answer", "3");
  await press(page, "Enter");
  await pane(page, "Stack machine").locator('[data-steps="1×"]').first().waitFor();
  const total = Number(/(\d+) steps/.exec(await page.textContent("#run-status"))[1]);
  const counts = (await page.locator(".steps-gutter [title]").allTextContents()).map(Number);
  const counted = counts.reduce((sum, count) => sum + count, 0);
  // The few instructions that set up the registers belong to no line.
  assert.ok(total - 10 < counted && counted <= total, `${counts} of ${total}`);
});
