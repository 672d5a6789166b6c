// Drives the explorer page in headless Chromium. `.ci/run tools explorer` runs this; `make test` needs no browser.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const djc = path.resolve(process.env.DJC_BUILD ?? "build", "djc");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "djc-explorer-"));
const PROGRAM = "main {\n  nat n;\n  n = readNat();\n  printNat(n * n);\n}\n";
let browser;

before(async () => {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

// Opens the program's page. The test fails if the page throws, or asks for anything but itself.
async function explore(context, source, name = "program.dj") {
  const output = path.join(folder, "page.html");
  fs.writeFileSync(path.join(folder, name), source);
  execFileSync(djc, ["--emit=html", name, "-o", output], { cwd: folder });
  const page = await browser.newPage({ viewport: { width: 1600, height: 800 }, offline: true });
  const url = pathToFileURL(output).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

const pane = (page, title) => page.getByRole("listbox", { name: title, exact: true });
const lit = async (page, title) => (await pane(page, title).locator(".lit").allTextContents()).join("\n");
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("pointing at a source line lights up what it became at each stage", async (context) => {
  const page = await explore(context, PROGRAM);
  for (const name of ["Tokens", "Tree", "Symbols", "IR"]) await page.getByRole("button", { name, exact: true }).click();
  await pane(page, "Source").getByText("printNat").hover();
  assert.match(await lit(page, "Tokens"), /^PRINTNAT\nLPAREN\nID\(n\)\nTIMES\n/);
  assert.match(await lit(page, "Tree"), /PRINT_EXPR.*\n.*TIMES_EXPR/);
  assert.match(await lit(page, "IR"), /print/);
  assert.match(await lit(page, "Optimised IR"), /print/);
  assert.match(await lit(page, "DISM"), /mul[^]*ptn/);
  assert.doesNotMatch(await lit(page, "DISM"), /rdn/);
  await pane(page, "Source").getByText("nat", { exact: true }).hover();
  assert.match(await lit(page, "Symbols"), /\bn\b/);
});

test("pointing at an instruction marks the expression that it came from", async (context) => {
  const page = await explore(context, PROGRAM);
  await pane(page, "DISM").getByText("mul", { exact: true }).hover();
  assert.equal(await lit(page, "Source"), "  printNat(n * n);");
  assert.equal((await page.locator(".marked").allTextContents()).join(""), "n * n");
});

test("the keyboard moves, changes panes, and finds", async (context) => {
  const page = await explore(context, PROGRAM);
  await press(page, "ArrowDown", "ArrowDown");
  assert.match(await lit(page, "DISM"), /rdn/);
  await press(page, "2", "ArrowRight");
  assert.equal(await focused(page), "Tokens");
  await press(page, "End", "Home");
  assert.equal(await lit(page, "Source"), "main {");
  await press(page, "/", "t", "i", "m", "e", "s", "Escape");
  assert.equal(await lit(page, "Source"), "  printNat(n * n);");
  await press(page, "2");
  assert.equal(await pane(page, "Tokens").count(), 0);
  assert.equal(await focused(page), "Optimised IR");
});

test("source text and file names stay text", async (context) => {
  const comment = "// </script><img src=x onerror=alert(1)> <!-- <script> &amp; {{script}} \"\\ é";
  const name = "<b>{{style}}&amp;.dj";
  const source = Buffer.concat([Buffer.from(`\uFEFF${comment}\r\nmain { 0; } // `), Buffer.from([0xff, 0])]);
  const page = await explore(context, source, name);
  const rows = await pane(page, "Source").getByRole("option").allTextContents();
  assert.deepEqual(rows, [comment, "main { 0; } // \\xFF\\x00"]);
  assert.equal(await page.locator("h1").textContent(), name);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a program of 10,000 lines draws only what is in view", async (context) => {
  const body = Array.from({ length: 10000 }, (_, line) => `  printNat(readNat() + ${line});\n`).join("");
  const page = await explore(context, `main {\n${body}}\n`);
  await press(page, "2", "3", "End", "ArrowUp");
  assert.match(await lit(page, "Tokens"), /NATLITERAL\(9999\)/);
  assert.match(await lit(page, "DISM"), /mov \d 9999/);
  assert.ok(await page.getByRole("option").count() < 400);
});
