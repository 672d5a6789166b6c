import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { press, readClipboard } from "../harness.mjs";
import { choose, hasFocus, moveCaret, openPlayground, replaceSource, shows, showsCaretOn, showsSource }
  from "./page.mjs";

const COUNTER = `class Counter extends Object {
nat total;
nat add(nat amount) { total = total + amount; }
}
main {
Counter counter;
counter = new Counter();
counter.add(2);
printNat(counter.total);
}`;

test("a mistake is underlined as it is typed, and a key or a click mends it", async (t) => {
  const page = await openPlayground(t);
  await hasFocus(page, "#source-editor");
  await replaceSource(page, COUNTER.replace("+ amount", "+ amuont"));
  await shows(page, ".cm-lintRange-error", "amuont");
  await shows(page, "#problems", /error on line 3amuont is not declared/);
  await press(page, "Control+Home", "F8", "Control+c");
  assert.equal(await readClipboard(page), "amuont");
  await press(page, "Control+.");
  await showsSource(page, COUNTER);
  await shows(page, "#problem-summary", "No problems");

  await press(page, "Control+z");
  await page.locator("#problems").getByRole("button", { name: "Replace amuont with amount" }).click();
  await showsSource(page, COUNTER);

  await choose(page, "File", "New DISM program");
  await replaceSource(page, "mov 1 2\nprint 1");
  await shows(page, ".cm-lintRange-error", "print");
});

test("each key of the editor asks the language server", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, COUNTER);
  await page.locator(".cm-line", { hasText: "new Counter" }).getByText("Counter", { exact: true }).hover();
  await shows(page, ".cm-lsp-hover-tooltip", /class Counter extends Object/);
  await page.mouse.move(0, 0);

  await moveCaret(page, 8, "counter.".length);
  await press(page, "Delete", "Delete", "Delete", "Control+Space");
  await shows(page, ".cm-completionLabel", "add\ntotal");
  await press(page, "Escape");
  await page.keyboard.insertText("add");
  await press(page, "Escape", "ArrowLeft", "Control+i");
  await shows(page, ".cm-lsp-hover-tooltip", /A method of class Counter/);
  await press(page, "F12");
  await showsCaretOn(page, 3);

  await moveCaret(page, 2, "nat t".length);
  await shows(page, ".occurrence", "total\ntotal\ntotal\ntotal");
  await press(page, "Shift+F12");
  await shows(page, ".cm-lsp-reference-line", "2:\n3:\n3:\n9:");
  await press(page, "Escape", "F2");
  await page.keyboard.type("sum\n");
  await showsSource(page, COUNTER.replaceAll("total", "sum"));

  await press(page, "Control+Shift+O");
  await shows(page, "#menu span", /^Counter\nCounter.sum\nCounter.add\nmain/);
  await press(page, "ArrowDown", "ArrowDown", "Enter");
  await showsCaretOn(page, 3);
  await moveCaret(page, 8, "counter.add(".length);
  await press(page, "Control+Shift+Space");
  await shows(page, ".cm-lsp-active-parameter", "nat amount");
  await press(page, "Control+/");
  await showsSource(page, /^\/\/ counter.add\(2\);$/m);
  await press(page, "Control+f");
  await page.keyboard.type("amount");
  await shows(page, ".cm-searchMatch", "amount\namount");
});

test("the edition and its switches decide what is an error", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, "main { nat unused; while (1 < 0) { 0; }; }");
  await shows(page, "#problems", /while is not in DJ 2024/);
  await page.click("#edition");
  await page.getByLabel("for", { exact: true }).uncheck();
  await shows(page, "#edition-complaint", /no loop/);
  await shows(page, "#edition", "Edition: 2024");
  await page.getByLabel("while", { exact: true }).check();
  await shows(page, "#edition-flags", "djc --edition=2024 --with=while --without=for");
  await shows(page, "#problems .error", "");
  await page.getByLabel("Year").selectOption("2021");
  await page.getByLabel("Also warn").check();
  await press(page, "Escape");
  await shows(page, "#edition", "Edition: 2021");
  await shows(page, "#problems", /warning on line 1.*unused/);
});

test("the manual and the page list the same keys", async (t) => {
  const page = await openPlayground(t);
  await press(page, "F1");
  const listed = await page.$$eval("#keys dl div", (rows) => rows.map((row) => {
    return `| \`${row.lastChild.textContent}\` | ${row.firstChild.textContent} |`;
  }));
  const manual = readFileSync(new URL("../../../docs/playground.md", import.meta.url), "utf8");
  assert.deepEqual(listed, manual.match(/^\| `.*/gm));
});
