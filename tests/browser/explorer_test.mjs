// Uses the explorer's page with a real mouse, keyboard and clipboard. `make test-explorer` runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { contrast, openPage, press, readClipboard } from "./harness.mjs";
import { clickOn, focusedPane, highlighted, isVisible, litText, locate, pane, pointAt, rowsWith } from "./panes.mjs";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "djc-explorer-"));
after(() => fs.rmSync(folder, { recursive: true }));

const FACTORIAL = `class Maths extends Object {
  // The product of 1 to n.
  nat factorial(nat n) {
    if (n < 2) { 1; } else { n * factorial(n - 1); };
  }
}
main {
  nat n;
  n = readNat();
  printNat(new Maths().factorial(n));
}
`;
const LINES = FACTORIAL.split("\n");

/** A program with `count` lines in `main`, of which line N + 2 adds N. */
function longProgram(count) {
  return `main {\n${Array.from({ length: count }, (_, index) => `  printNat(readNat() + ${index});\n`).join("")}}\n`;
}

function djc(source, flags, name = "program.dj") {
  fs.writeFileSync(path.join(folder, name), source);
  const program = path.resolve(process.env.DJC_BUILD ?? "build", "djc");
  return execFileSync(program, ["-w", ...flags, name], { cwd: folder, encoding: "utf8" });
}

function explore(context, source, { flags = [], name, ...options } = {}) {
  djc(source, ["--emit=html", "-o", "page.html", ...flags], name);
  return openPage(context, path.join(folder, "page.html"), options);
}

const cursorOf = async (page, title) => (await rowsWith(page, title, "pane-cursor"))[0];
const titles = (page) => page.locator("h2").allTextContents();

test("pointing at a source line lights what it became at each stage", async (context) => {
  const page = await explore(context, FACTORIAL, { width: 1920, height: 1080 });
  for (const name of ["Tokens", "Tree", "Symbols", "IR"]) await page.getByRole("button", { name, exact: true }).click();
  await pointAt(page, "Source", "readNat");
  assert.equal(await litText(page, "Tokens"), "ID(n)\nASSIGN\nREADNAT\nLPAREN\nRPAREN\nSEMICOLON");
  assert.match(await litText(page, "Tree"), /ASSIGN_EXPR[^]*READ_EXPR/);
  assert.match(await litText(page, "IR"), /= read\n.*set n/);
  assert.match(await litText(page, "Optimised IR"), /^ {2}v\d+ = read$/);
  assert.match(await litText(page, "DISM"), /rdn/);
  assert.doesNotMatch(await litText(page, "DISM"), /ptn/);
  await pointAt(page, "Source", "nat n;");
  assert.match(await litText(page, "Symbols"), /local n/);
});

test("a click pins a line while the mouse travels to its code, and a second click lets go", async (context) => {
  const page = await explore(context, FACTORIAL, { width: 1600 });
  await clickOn(page, "Source", "if (n");
  await pointAt(page, "Source", "printNat");
  await pointAt(page, "DISM", "rdn", 20);
  assert.equal(await litText(page, "Source"), LINES[3]);
  await pointAt(page, "DISM", "  mul");
  assert.deepEqual(await highlighted(page, "mark"), ["n * factorial(n - 1)"]);
  assert.equal(new URL(page.url()).hash, "#L4");

  await clickOn(page, "Source", "if (n");
  await pointAt(page, "Source", "printNat");
  assert.equal(await litText(page, "Source"), LINES[9]);
  assert.equal(new URL(page.url()).hash, "");
});

test("a double-click selects a word, and pointing goes on working", async (context) => {
  const page = await explore(context, FACTORIAL);
  await clickOn(page, "Source", "readNat", { clickCount: 2 });
  await pointAt(page, "Source", "printNat");
  assert.equal(await litText(page, "Source"), LINES[9]);
  await press(page, "Control+c");
  assert.equal(await readClipboard(page), "readNat");
});

test("all of a pane is copied, just as djc prints it", async (context) => {
  const source = longProgram(150).replace("  printNat(readNat() + 98);", "").replace("  printNat(readNat() + 99);", "");
  const page = await explore(context, source);
  await press(page, "Control+a", "Control+c");
  assert.equal((await readClipboard(page)).trimEnd(), source.trimEnd());
  await press(page, "ArrowLeft", "Control+a", "Control+c");
  assert.equal((await readClipboard(page)).trimEnd(), djc(source, ["-o", "-"]).trimEnd());
});

test("a selection lasts through scrolling and pointing, and stays in its pane", async (context) => {
  const source = longProgram(400);
  const page = await explore(context, source);
  const start = await locate(page, "Source", "printNat(readNat() + 1);");
  await page.mouse.move(start.left + 1, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x, start.y + 40, { steps: 2 });
  await pane(page, "Source").evaluate((viewport) => viewport.scrollBy(0, 6000));
  const end = await locate(page, "Source", "+ 310);");
  await page.mouse.move(end.right + 20, end.y, { steps: 2 });
  await page.mouse.up();
  await page.mouse.wheel(0, -3000);
  await page.mouse.move(1000, 300, { steps: 3 });
  await press(page, "Control+c");
  assert.equal(await readClipboard(page), source.split("\n").slice(2, 312).join("\n").trimStart());

  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(1000, 300, { steps: 5 });
  await page.mouse.up();
  assert.doesNotMatch(await page.evaluate(() => String(getSelection())), /= read|rdn/);
});

test("an expression is marked on all its lines, and a far one is scrolled into view", async (context) => {
  const source = `main {\n  printNat(readNat() *\n    readNat());\n  ${"0; ".repeat(60)}printNat(readNat() - 7);\n}\n`;
  const page = await explore(context, source);
  await pointAt(page, "Optimised IR", "multiply");
  assert.deepEqual(await highlighted(page, "mark"), ["readNat() *\n    readNat()"]);
  assert.equal(await isVisible(page, "Source", "readNat() - 7"), false);
  await pointAt(page, "Optimised IR", "subtract");
  assert.equal(await isVisible(page, "Source", "readNat() - 7"), true);
  await pointAt(page, "Optimised IR", "multiply");
  assert.equal(await isVisible(page, "Source", "readNat() *"), true);
  await press(page, "2");
  await pointAt(page, "Optimised IR", "subtract");
  assert.equal(await isVisible(page, "Tokens", "MINUS"), true);
});

test("a deep row of the tree is scrolled into view", async (context) => {
  const page = await explore(context, `main {\n  ${"1 + (".repeat(40)}\n  77${")".repeat(40)};\n}\n`);
  await press(page, "3", "ArrowDown", "ArrowDown");
  assert.equal(await isVisible(page, "Tree", "NAT_LITERAL_EXPR(77)"), true);
});

test("the keys move within a pane", async (context) => {
  const page = await explore(context, longProgram(200).replace("main {", `main { // ${"wide ".repeat(40)}`));
  const lineAfter = async (...keys) => {
    await press(page, ...keys);
    assert.equal(await isVisible(page, "Source", (await litText(page, "Source")).trim().slice(0, 30)), true);
    return Number((await page.locator(".pane-status").first().textContent()).match(/\d+/));
  };
  const pageRows = await pane(page, "Source").evaluate((viewport) => Math.floor(viewport.clientHeight / 20));
  assert.equal(await lineAfter("ArrowDown", "ArrowDown", "ArrowUp"), 2);
  assert.equal(await lineAfter("PageDown", "PageDown", "PageUp"), 2 + pageRows);
  assert.equal(await lineAfter("End"), 202);
  assert.equal(await lineAfter("Home"), 1);

  const scrollLeft = () => pane(page, "Source").evaluate((viewport) => viewport.scrollLeft);
  await press(page, "Shift+ArrowRight", "Shift+ArrowRight");
  assert.ok(await scrollLeft() > 0);
  await press(page, "Shift+ArrowLeft", "Shift+ArrowLeft");
  assert.equal(await scrollLeft(), 0);

  await press(page, "Enter");
  await pointAt(page, "Source", "+ 5)");
  assert.equal(await lineAfter("ArrowDown"), 2);
  await press(page, "Escape");
  await pointAt(page, "Source", "+ 7)");
  assert.equal(await lineAfter(), 9);
});

test("n and p visit each place that a line became", async (context) => {
  const source = "main {\n  for (0; 0 < readNat(); 0) {\n    printNat(1);\n  };\n}\n";
  const page = await explore(context, source, { flags: ["-O0"] });
  await press(page, "ArrowDown", "ArrowRight");
  const first = await pane(page, "IR").getAttribute("aria-activedescendant");
  await press(page, "n");
  assert.notEqual(await pane(page, "IR").getAttribute("aria-activedescendant"), first);
  assert.match(await litText(page, "Source"), /for/);
  await press(page, "p");
  assert.equal(await pane(page, "IR").getAttribute("aria-activedescendant"), first);
});

test("the keys change panes, and one with no lit rows keeps the place", async (context) => {
  const page = await explore(context, FACTORIAL);
  await press(page, "ArrowDown", "ArrowRight");
  assert.equal(await focusedPane(page), "Optimised IR");
  await press(page, "Tab");
  assert.equal(await focusedPane(page), "DISM");
  await press(page, "n", "ArrowLeft", "ArrowLeft");
  assert.equal(await cursorOf(page, "Source"), LINES[1]);
  assert.equal(await litText(page, "Source"), LINES[1]);

  await press(page, "1", "2", "3", "4", "5", "6", "7");
  assert.deepEqual(await titles(page), ["Tokens", "Tree", "Symbols", "IR"]);
  assert.equal(await focusedPane(page), "IR");
  await press(page, "2", "3", "4", "5");
  assert.deepEqual(await titles(page), ["IR"]);
});

test("Find names its pane, highlights what it finds, and goes from match to match", async (context) => {
  const page = await explore(context, FACTORIAL.replace("1 to n.", `1 to n, ${"and so on, ".repeat(20)}is (n!).`));
  const status = () => page.locator("output").textContent();
  await press(page, "/");
  await page.getByRole("searchbox", { name: "Find in Source" }).pressSequentially("FACT");
  assert.equal(await status(), "1 of 3 in Source");
  assert.deepEqual(await highlighted(page, "current-match"), ["fact"]);
  assert.deepEqual(await highlighted(page, "match"), ["fact", "fact"]);
  await press(page, "Enter");
  assert.match(await litText(page, "DISM"), /mul/);
  await press(page, "Shift+Enter", "Shift+Enter");
  assert.equal(await status(), "3 of 3 in Source");

  await press(page, "Escape", "/", "(", "n", "!");
  assert.equal(await isVisible(page, "Source", "(n!"), true);
  await press(page, "Escape", "ArrowLeft");
  assert.equal(await status(), "none in DISM");
  assert.deepEqual(await highlighted(page, "current-match"), []);
});

test("the address pins a line, when the page opens and whenever it changes", async (context) => {
  const page = await explore(context, FACTORIAL, { hash: "#L4" });
  await pointAt(page, "Source", "main");
  assert.equal(await litText(page, "Source"), LINES[3]);
  await page.evaluate(() => { location.hash = "#L9"; });
  assert.equal(await litText(page, "Source"), LINES[8]);
  await page.evaluate(() => { location.hash = "#L999"; });
  assert.equal(await litText(page, "Source"), "}");
});

test("DISM can be read on a phone, and beside all the other panes on a laptop", async (context) => {
  const page = await explore(context, FACTORIAL, { width: 390, height: 760, hash: "#L9" });
  const instruction = djc(FACTORIAL, ["-o", "-"]).match(/rdn \d/)[0];
  assert.equal(await isVisible(page, "Source", "n = readNat();"), true);
  assert.equal(await isVisible(page, "DISM", instruction), true);
  await page.setViewportSize({ width: 1280, height: 720 });
  await press(page, "2", "3", "4", "5");
  assert.equal(await isVisible(page, "DISM", instruction), true);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 1280);
});

for (const colorScheme of ["light", "dark"]) {
  test(`all text has a contrast of 4.5:1 in the ${colorScheme} scheme`, async (context) => {
    const page = await explore(context, FACTORIAL, { colorScheme, hash: "#L4" });
    const styleOf = (selector, pseudoElement) => page.locator(selector).first().evaluate((element, pseudoElement) => {
      const { color, backgroundColor } = getComputedStyle(element, pseudoElement);
      return { color, backgroundColor };
    }, pseudoElement);
    const highlight = (name) => styleOf(".pane-chunk", `::highlight(pane-${name})`);
    const expectReadable = (text, background = text) => assert.ok(
      contrast(text.color, background.backgroundColor) >= 4.5, `${text.color} on ${background.backgroundColor}`);

    const inks = [await styleOf(".pane-chunk"), await styleOf(".pane-gutter")];
    for (const name of ["keyword", "number", "label", "comment"]) inks.push(await highlight(name));
    for (const row of [await styleOf(".pane-row"), await styleOf(".pane-lit")]) {
      for (const ink of inks) expectReadable(ink, row);
    }
    for (const name of ["mark", "match", "current-match"]) expectReadable(await highlight(name));
    expectReadable(await styleOf(".pane-pinned .pane-gutter"));
    expectReadable(await styleOf("[aria-pressed=true]"));
    expectReadable(await styleOf("footer"), await styleOf("body"));
  });
}

test("source text and file names stay text, and emoji and Persian keep their joiners", async (context) => {
  const markup = "// </script><img src=x onerror=alert(1)> <!-- <script> &amp; {{script}} \"\\ é";
  const joined = "//\t👩\u200D💻 می\u200Cخواهم";
  const name = "<b>{{style}}&amp;.dj";
  const text = `\uFEFF${markup}\r\n${joined}\r\nmain { 0; } // \u202E`;
  const page = await explore(context, Buffer.concat([Buffer.from(text), Buffer.from([0xff, 0])]), { name });
  assert.equal(await pane(page, "Source").textContent(), `${markup}\n${joined}\nmain { 0; } // <U+202E>\\xFF\\x00\n`);
  assert.equal(await page.locator("h1").textContent(), name);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("the course's layout shows its stack machine", async (context) => {
  const page = await explore(context, FACTORIAL, { flags: ["--layout=course"], hash: "#L9" });
  assert.deepEqual(await titles(page), ["Source", "Stack machine"]);
  assert.match(await litText(page, "Stack machine"), /rdn/);
});

test("10,000 lines are all there for the browser to find, in few elements", async (context) => {
  const page = await explore(context, longProgram(10000));
  await press(page, "2", "3", "End", "ArrowUp");
  assert.match(await litText(page, "Tokens"), /NATLITERAL\(9999\)/);
  assert.match(await litText(page, "DISM"), /mov \d 9999/);
  assert.equal(await page.evaluate(() => window.find("printNat(readNat() + 5000)")), true);
  assert.ok(await page.locator("*").count() < 5000);
});
