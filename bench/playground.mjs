// Times the playground for bench/playground.py, and prints the milliseconds of each round as JSON.
//
//     playground.mjs PAGE ROUNDS
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../web/", import.meta.url))("playwright-core");

/** It makes 100 objects, and then takes a little over a hundred million steps in the debugger. */
const LONG_RUN = `class Node extends Object { nat value; Node next; }
main {
  Node list; Node node; nat i;
  for (i = 0; i < 100; i = i + 1) { node = new Node(); node.next = list; list = node; };
  for (i = 0; i < 10000000; i = i + 1) { list.value = i; };
}`;

const [path, rounds] = process.argv.slice(2);
const times = {};

function record(name, milliseconds) {
  (times[name] ??= []).push(milliseconds);
}

/** Runs in the page before its own script, and notes when each selector first matches in a frame that is drawn. */
function watchLoading(selectors) {
  window.firstSeen = {};
  const look = () => {
    for (const selector of selectors) {
      if (document.querySelector(selector)) window.firstSeen[selector] ??= performance.now();
    }
    requestAnimationFrame(look);
  };
  look();
}

async function timeLoading(page) {
  const moments = {
    "loaded, and ready to type in": ".is-ready .cm-content:focus",
    "loaded, and the stages shown": ".pane-chunk",
  };
  await page.addInitScript(watchLoading, Object.values(moments));
  await page.goto(pathToFileURL(path).href);
  for (const [name, selector] of Object.entries(moments)) {
    record(name, await (await page.waitForFunction((key) => window.firstSeen[key], selector)).jsonValue());
  }
}

async function timeKey(page, name, key, isDone, argument) {
  const start = performance.now();
  await page.keyboard.press(key);
  await page.waitForFunction(isDone, argument);
  record(name, performance.now() - start);
}

async function timeDebugging(page) {
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(LONG_RUN);
  await page.keyboard.press("Control+Shift+Enter");
  await page.waitForSelector("#debugger.is-open");
  const hasEnded = () => document.querySelector("#stop-message").textContent.includes("halts");
  await timeKey(page, "the debugger first passes 100 million steps", "e", hasEnded);
  const isAt = (step) => document.querySelector("#slider").value === step;
  await page.fill("#step-number", "100000000");
  await timeKey(page, "it has jumped back to step 100,000,000", "Enter", isAt, "100000000");
  await page.focus("#debugger");
  await timeKey(page, "it has gone back one more instruction", "Shift+I", isAt, "99999999");
}

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  for (let round = 0; round < Number(rounds); round++) {
    const page = await browser.newPage({ offline: true });
    await timeLoading(page);
    await timeDebugging(page);
    await page.close();
  }
} finally {
  await browser.close();
}
console.log(JSON.stringify(times));
