import assert from "node:assert/strict";
import { test } from "node:test";

import { press } from "../harness.mjs";
import { choose, drop, eventually, hasFocus, moveCaret, openPlayground, replaceSource, saved, shows } from "./page.mjs";

const LIST = `class Node extends Object {
nat value;
Node next;
Node push(nat number) {
Node node;
node = new Node();
node.value = number;
node.next = this;
node;
}
}
main {
Node list;
list = new Node();
list = list.push(1);
printNat(list.value);
list = list.push(2);
printNat(list.value);
}`;

async function stepNumber(page) {
  return Number((await page.inputValue("#step-number")).replaceAll(",", ""));
}

function reachesStep(page, check) {
  return eventually(async () => assert.ok(check(await stepNumber(page)), `at step ${await stepNumber(page)}`));
}

/** For each arrow, the heading of the object whose edge it ends on. */
function arrowTargets(page) {
  return page.$$eval("#arrows path", (paths) => paths.map((path) => {
    const tip = path.getPointAtLength(path.getTotalLength());
    const { x, y } = new DOMPoint(tip.x, tip.y).matrixTransform(path.getScreenCTM());
    const touched = [...document.querySelectorAll(".object")].find((object) => {
      const { left, right, top, bottom } = object.getBoundingClientRect();
      return left - 2 <= x && x <= right + 1 && top - 1 <= y && y <= bottom + 1;
    });
    return touched?.querySelector("small").textContent;
  }));
}

test("each key of the debugger moves it, forwards or backwards", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, LIST);
  await press(page, "Control+Shift+Enter");
  await shows(page, ".current-line", "list = new Node();");
  const moves = [
    ["n", "list = list.push(1);"],
    ["s", "node = new Node();"],
    ["f", "list = list.push(1);"],
    ["n", "printNat(list.value);"],
    ["Shift+N", "list = list.push(1);"],
    ["n", "printNat(list.value);"],
    ["Shift+S", /^(node;|list = list.push\(1\);)$/],
  ];
  for (const [key, line] of moves) {
    await press(page, key);
    await shows(page, ".current-line", line);
  }
  const step = await stepNumber(page);
  await press(page, "i", "i", "i", "Shift+I");
  await reachesStep(page, (now) => now === step + 2);

  await press(page, "e");
  await shows(page, "#transcript", "1\n2");
  await press(page, "Shift+E");
  await reachesStep(page, (now) => now === 0);
  await shows(page, "#transcript", "");
  await press(page, "q");
  await shows(page, ".current-line", "");
  await shows(page, "#run-status", "Stopped.");
});

test("breakpoints stop it both ways, and the picture shows frames, objects and arrows", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, LIST);
  await page.locator(".cm-lineNumbers").first().getByText("16", { exact: true }).click();
  await moveCaret(page, 9);
  await press(page, "Shift+F9");
  await page.keyboard.type("number == 2\n");
  await press(page, "Control+Shift+Enter");
  await shows(page, ".current-line", "list = new Node();");
  await press(page, "c", "c");
  await shows(page, ".current-line", "node;");
  await shows(page, ".frame h4", "mainline 17\nNode.pushline 9");
  await shows(page, ".is-innermost dt", "this\nnumber\nnode");
  await shows(page, ".object dl > :first-child", "value1\nvalue0\nvalue2");
  const references = await page.locator("#picture dd small").allTextContents();
  assert.equal(references.length, 5);
  assert.deepEqual((await arrowTargets(page)).sort(), references.sort());
  await shows(page, "#memory", /number2/);
  await page.fill("#watch", "node.next.value");
  await shows(page, "#watch-result", "1");

  await page.click("#continue-back");
  await shows(page, ".current-line", "printNat(list.value);");
  await press(page, "Control+e");
  await moveCaret(page, 18);
  await press(page, "F9", "Escape", "Control+e", "c", "c");
  await shows(page, ".frame h4", "mainline 18");
});

test("the slider covers a run of a hundred million steps", async (t) => {
  const page = await openPlayground(t);
  await choose(page, "File", "New DISM program");
  await replaceSource(page, "mov 1 1\nmov 3 50000000\n#Loop: add 2 2 1\nblt 2 3 #Loop\nhlt 0");
  await press(page, "Control+Shift+Enter");
  await shows(page, ".current-line", "mov 1 1");
  await press(page, "e");
  await shows(page, "#run-length", "of 100,000,002");
  await reachesStep(page, (now) => now === 100_000_002);

  const { x, y, width, height } = await page.locator("#slider").boundingBox();
  await page.mouse.move(x + width - 4, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 8 });
  await page.mouse.up();
  await reachesStep(page, (now) => Math.abs(now - 50e6) < 2e6);
  await page.fill("#step-number", "80,000,002");
  await press(page, "Enter");
  await shows(page, "#registers", /R240000000R3/);
});

test("the debugger asks for input, and an endless run can be paused", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, "main {\nnat n;\nn = readNat();\nprintNat(n);\nfor (0; true; 0) { n = n + 1; };\n}");
  await press(page, "Control+Shift+Enter");
  await shows(page, "#run-length", /so far/);
  await press(page, "n");
  await hasFocus(page, "#prompt");
  await page.keyboard.type("7\n");
  await shows(page, ".current-line", "printNat(n);");
  await shows(page, ".frame dl", "n7");
  await press(page, "c");
  await page.waitForSelector("#debugger.is-moving");
  await press(page, "p");
  await shows(page, ".current-line", /^for/);
  await shows(page, "#transcript", "7");
});

test("an answer that is entered twice before the prompt closes is given once", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, "main {\nprintNat(readNat());\nprintNat(readNat());\n}");
  await press(page, "Control+Shift+Enter");
  await shows(page, "#run-length", /so far/);
  await press(page, "n");
  await hasFocus(page, "#prompt");
  await page.keyboard.type("7");
  await page.locator("#prompt").evaluate((form) => {
    form.requestSubmit();
    form.requestSubmit();
  });
  await shows(page, "#transcript", "7");
  await press(page, "n");
  await hasFocus(page, "#prompt");
  await page.keyboard.type("8\n");
  await shows(page, "#transcript", "7\n8");
});

test("a dropped .dism is explained, with the debugger at the step that is blamed", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, "main {\nprintNat(1);\nprintNat(7 * 5);\n}");
  await page.selectOption("#back-end", "course");
  const right = (await saved(page, () => choose(page, "File", "Save the compiled DISM"))).text;
  await drop(page, { "mine.dism": right });
  await shows(page, "#verdict", "Your DISM does what the program should.");

  await drop(page, { "mine.dism": right.replace(/\bmul\b/, "add") });
  await shows(page, "#report", /^hello.dj:3:10: error: this `\*` should yield 35, and yields 12/);
  const step = Number(/\d+/.exec(await page.textContent("#debug-explained"))[0]);
  await page.click("#debug-explained");
  await reachesStep(page, (now) => now === step);
  await shows(page, ".failure-text", "7 * 5");
  await shows(page, "#memory", /\(operand\)5.*\(operand\)7/);
  await page.click("#own-dism-tab");
  await shows(page, ".current-line", /^(blt|lod)/);
  await page.click("#run-button");
  await shows(page, "#transcript", "1\n12");
});
