// The packaged extension in a real VS Code, driven by the keyboard and the mouse.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import type { Page } from "playwright-core";

import { openVsCode, type VsCode } from "./code_server";
import { BUILD, makeCore } from "./harness";

const SUM = `class Counter extends Object {
  nat total;
  nat add(nat n) { total = total + n; }
}
main {
  Counter counter;
  nat i;
  counter = new Counter();
  i = readNat();
  counter.add(i);
  i = i + 1;
  printNat(counter.total * i);
}
`;
const DIFFERENCE = "main {\n  printNat(9 - 2);\n}\n";
const WHILE_LOOP = "main { nat n; n = readNat(); while (0 < n) { n = n - 1; }; }\n";

function stackCodeOf(text: string): string {
  return makeCore().compile({ name: "program.dj", text, layout: "course" }).text ?? "";
}

const FILES = {
  "sum.dj": SUM.replace("counter.total", "counter.totl"),
  "difference.dj": DIFFERENCE,
  "mine.dism": stackCodeOf(DIFFERENCE.replace("-", "+")),
  "endless.dj": "main { nat n; printNat(77); for (n = 0; 0 < 1; n = n + 1) { 0; }; }\n",
  "loop.dj": WHILE_LOOP,
  "2021/old.dj": WHILE_LOOP.replace("n - 1", "m"),
  "2021/djc.flags": "--edition=2021\n",
};

let vsCode: VsCode;
let page: Page;

before(async () => {
  vsCode = await openVsCode(`${BUILD}/web/dj.vsix`, FILES);
  page = vsCode.page;
  await see(".explorer-item", "sum.dj");
});
after(() => vsCode.close());

let hasFailed = false;

/** A test that goes on from where the last one ended. It leaves a picture in build/web/screenshots/. */
function step(name: string, body: () => Promise<void>): void {
  test(name, async (context) => {
    if (hasFailed) return context.skip("an earlier step failed");
    try {
      await body();
    } catch (error) {
      hasFailed = true;
      throw error;
    } finally {
      await page.screenshot({ path: `${BUILD}/web/screenshots/${name.replace(/\W+/g, "-")}.png` });
    }
  });
}

/** Waits for an element with this text. The test fails if none comes. */
function see(selector: string, hasText: string | RegExp = "") {
  return page.locator(selector, { hasText }).filter({ visible: true }).first().waitFor();
}

function seeNo(selector: string) {
  return page.locator(selector).first().waitFor({ state: "hidden" });
}

async function pick(shortcut: string, name: string): Promise<void> {
  await page.keyboard.press(shortcut);
  await see(".quick-input-box input");
  await page.keyboard.insertText(name);
  await see(".quick-input-list .monaco-list-row.focused", name);
  await page.keyboard.press("Enter");
}

async function openFile(name: string): Promise<void> {
  await pick("Control+P", name);
  await see(".tab.active", name);
  await see(`.monaco-editor.focused[data-uri$="${name}"]`);
}

function command(name: string): Promise<void> {
  return pick("F1", name);
}

async function answer(question: string, text: string): Promise<void> {
  await see(".quick-input-widget", question);
  await page.keyboard.press("Control+A");
  await page.keyboard.type(text, { delay: 100 });
  await page.keyboard.press("Enter");
}

async function goToLine(line: number): Promise<void> {
  await page.keyboard.press("Control+Home");
  for (let next = 1; next < line; ++next) await page.keyboard.press("ArrowDown");
}

/** VS Code searches for fixes by itself from time to time, and that cancels the search that the key began. */
async function openQuickFixes(): Promise<void> {
  const menu = page.locator(".action-widget .monaco-list-row").first();
  for (let tries = 0; tries < 10 && !(await menu.isVisible()); ++tries) {
    await page.keyboard.press("Control+.");
    await menu.waitFor({ timeout: 3000 }).catch(() => undefined);
  }
}

function seeStopAt(place: string) {
  return see(".debug-call-stack .stack-frame .line-number", new RegExp(`^${place}`));
}

async function stopDebugging(): Promise<void> {
  await page.locator(".debug-toolbar .codicon-debug-stop").click();
  await seeNo(".debug-toolbar");
}

step("a mistake is underlined and explained, and its quick fix mends it", async () => {
  await openFile("sum.dj");
  await see(".squiggly-error");
  await page.keyboard.press("F8");
  await see(".marker-widget", /totl.*total/s);
  await page.keyboard.press("Escape");
  await see(".monaco-editor .lightBulbWidget");
  await openQuickFixes();
  await see(".action-widget .monaco-list-row.focused", "total");
  await page.keyboard.press("Enter");
  await seeNo(".squiggly-error");
});

step("F5 saves, asks for input, stops at a breakpoint, and can step back", async () => {
  await goToLine(11);
  await page.keyboard.press("F9");
  await page.keyboard.press("F5");
  await answer("natural number", "six");
  await see(".quick-input-message", "six");
  await answer("six", "6");
  await see(".repl .value", "> 6");
  await seeStopAt("11:");
  assert.equal(readFileSync(`${vsCode.folder}/sum.dj`, "utf8"), SUM);
  await page.keyboard.press("F10");
  await seeStopAt("12:");
  await see(".debug-variables .expression", /^i =\s*7$/);
  await page.locator(".debug-toolbar .codicon-debug-step-back").click();
  await seeStopAt("11:");
  await see(".debug-variables .expression", /^i =\s*6$/);
});

step("the run goes on to its end, and prints in the debug console", async () => {
  await page.keyboard.press("F5");
  await see(".repl .value", /^42\s*$/);
  await seeNo(".debug-toolbar");
});

step("an endless run can be stopped", async () => {
  await openFile("endless.dj");
  await command("DJ: Run");
  await see(".repl .value", /^77\s*$/);
  await stopDebugging();
});

step("the edition comes from djc.flags", async () => {
  await openFile("old.dj");
  await see(".squiggly-error");
  await page.keyboard.press("F8");
  await see(".marker-widget", "`m`");
  await page.keyboard.press("Escape");
});

step("the edition follows the setting", async () => {
  await openFile("loop.dj");
  await see(".squiggly-error");
  vsCode.write({ ".vscode/settings.json": JSON.stringify({ "dj.flags": "--edition=2021" }) });
  await seeNo(".squiggly-error");
  vsCode.write({ ".vscode/settings.json": "{}" });
  await see(".squiggly-error");
});

step("explain stops at the wrong code of another compiler", async () => {
  await openFile("difference.dj");
  await command("DJ: Explain Your Compiler's DISM");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "mine.dism" }).click();
  await answer("The numbers that the program reads", "");
  await see(".repl .value", "difference.dj:2:12");
  await see(".debug-call-stack .stack-frame", /difference\.dj|mine\.dism/);
  await stopDebugging();
});

step("a relative path in launch.json begins at the open folder", async () => {
  const configuration = { type: "dj", request: "launch", name: "Echo", program: "echo.dj", inputFile: "cases/one.in" };
  vsCode.write({
    "echo.dj": "main { printNat(readNat()); }\n",
    "cases/one.in": "8128\n",
    ".vscode/launch.json": JSON.stringify({ configurations: [configuration] }),
    ".vscode/settings.json": JSON.stringify({ "debug.showInStatusBar": "always" }),
  });
  await openFile("difference.dj");
  await see(".statusbar-item", "Echo");
  await page.keyboard.press("F5");
  await see(".repl .value", /^8128\s*$/);
  await seeNo(".debug-toolbar");
});

step("compiling asks before it replaces DISM that it did not write", async () => {
  const path = `${vsCode.folder}/difference.dism`;
  const byHand = "hlt 0 ; My homework.\n";
  vsCode.write({ "difference.dism": byHand });
  await openFile("difference.dj");
  const compileAndChoose = async (name: string) => {
    await command("DJ: Compile to DISM");
    await page.locator(".monaco-dialog-box").getByRole("button", { name }).click();
    await seeNo(".monaco-dialog-box");
  };
  await compileAndChoose("Cancel");
  assert.equal(readFileSync(path, "utf8"), byHand);
  await compileAndChoose("Replace");
  await see('.monaco-editor[data-uri$="difference.dism"]', "ptn");
});

step("compiling writes the DISM beside the program, and opens it", async () => {
  await openFile("sum.dj");
  await command("DJ: Compile to DISM");
  await see('.monaco-editor[data-uri$="sum.dism"]', "rdn");
  const expected = makeCore().compile({ name: "sum.dj", text: SUM }).text;
  assert.equal(readFileSync(`${vsCode.folder}/sum.dism`, "utf8"), expected);
});

step("the explorer opens, and follows a save without taking the keyboard", async () => {
  await command("DJ: Show the Explorer");
  const explorer = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await explorer.getByText("rdn").first().waitFor({ state: "attached" });
  await page.locator('.monaco-editor[data-uri$="sum.dj"] .view-line').first().click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" // Changed.");
  await page.keyboard.press("Control+S");
  await explorer.getByText("// Changed.").first().waitFor({ state: "attached" });
  await see('.monaco-editor.focused[data-uri$="sum.dj"]');
});
