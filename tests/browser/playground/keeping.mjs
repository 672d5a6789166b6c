import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { press, readClipboard, settle } from "../harness.mjs";
import { choose, drop, openPlayground, ready, replaceSource, saved, shows, showsSource } from "./page.mjs";

const MINE = "main { printNat(1); }";
const THEIRS = "main { printNat(2); }";

/** A program in version 1 of the format. Links and saved work like this exist, so it must always be read. */
const VERSION_1 = {
  source: { name: "old.dj", text: THEIRS },
  ownDism: null,
  input: "4",
  edition: { edition: "2021", with: [], without: [], underscores: "", precedence: "", branch: "" },
  backEnd: "course",
  allWarnings: false,
};

function fragmentOf(program) {
  return `#v=1&program=${gzipSync(JSON.stringify(program)).toString("base64url")}`;
}

async function openTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return ready(tab);
}

async function keeps(page, texts) {
  await press(page, "Control+Shift+L");
  assert.deepEqual((await page.locator("#library code").allTextContents()).sort(), texts.toSorted());
  await press(page, "Escape");
}

async function openFile(page, name, buffer) {
  const chooser = page.waitForEvent("filechooser");
  await settle(page);
  await press(page, "Control+o");
  await (await chooser).setFiles({ name, buffer, mimeType: "text/plain" });
}

function fillStorage(page) {
  return page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // It is too large for the room that is left, and a smaller one comes next.
      }
    }
  });
}

test("work survives a reload, a sample, a link and a second tab", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, MINE);
  await page.reload();
  await showsSource(page, MINE);

  await choose(page, "Samples", "factorial.dj");
  await showsSource(page, /class Math/);
  await page.goto(page.url() + fragmentOf(VERSION_1));
  await showsSource(page, THEIRS);
  await keeps(page, [MINE]);
  await press(page, "Control+Shift+L", "Enter");
  await showsSource(page, MINE);

  const tab = await openTab(page, page.url());
  await showsSource(tab, MINE);
  await replaceSource(tab, THEIRS);
  await page.reload();
  await showsSource(page, MINE);
  await replaceSource(page, `${MINE} // More.`);
  await tab.reload();
  await showsSource(tab, THEIRS);
  await keeps(tab, [`${MINE} // More.`, THEIRS]);
});

test("a link carries the program, the input and the options, as text, and runs nothing", async (t) => {
  const page = await openPlayground(t, { hash: fragmentOf(VERSION_1) });
  await showsSource(page, THEIRS);
  const markup = "<img src=x onerror=alert(1)>";
  const source = `main { printNat(readNat()); } // ${markup} 𝒳 می‌شود`;
  await drop(page, { [`${markup}.dj`]: source, "case.in": "9", "mine.dism": `hlt 0 ; ${markup}` });
  await shows(page, "#verdict", "Your DISM goes wrong.");
  await page.selectOption("#back-end", "unoptimised");
  await page.click("#share");
  await shows(page, "#link-status", "The link is on the clipboard.");

  const other = await openPlayground(t, { hash: new URL(await readClipboard(page)).hash });
  await showsSource(other, source);
  await shows(other, "#file-tabs button", `${markup}.dj\nmine.dism`);
  assert.equal(await other.inputValue("#input"), "9");
  assert.equal(await other.inputValue("#back-end"), "unoptimised");
  await shows(other, ".pane-text", /rdn/);
  await shows(other, "#run-status", "");
  await other.click("#run-button");
  await shows(other, "#transcript", "9");
  assert.equal(await page.locator("img[src=x]").count() + await other.locator("img[src=x]").count(), 0);
});

test("a bad link is named as such, and changes nothing", async (t) => {
  const page = await openPlayground(t, { hash: fragmentOf(VERSION_1) });
  await shows(page, "#edition", "Edition: 2021");
  await replaceSource(page, MINE);
  const address = page.url();
  const faults = [
    [fragmentOf(VERSION_1).slice(0, -9), /cut short/],
    [fragmentOf(VERSION_1).replace("v=1", "v=2"), /another version/],
    [fragmentOf({ ...VERSION_1, input: 4 }), /damaged/],
    [fragmentOf({ ...VERSION_1, input: " ".repeat(5e6) }), /too large/],
  ];
  for (const [fragment, message] of faults) {
    await page.goto(address + fragment);
    await shows(page, "#notice", message);
    await page.click("#dismiss");
    await showsSource(page, MINE);
  }
});

test("files open however they were saved, and are saved as UTF-8", async (t) => {
  const page = await openPlayground(t);
  const text = "main {\n  printNat(3); // é\n}";
  const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const encodings = { "a.dj": Buffer.from(windows), "b.dj": Buffer.from(windows, "utf16le") };
  for (const [name, bytes] of Object.entries(encodings)) {
    await openFile(page, name, bytes);
    await shows(page, "#source-tab", name);
    assert.deepEqual(await saved(page, () => press(page, "Control+s")), { name, text });
  }
  await openFile(page, "c.dj", Buffer.from(text, "utf16le"));
  await shows(page, "#notice", /c.dj is not text in UTF-8/);
  await drop(page, { "notes.pdf": "" });
  await shows(page, "#notice", /notes.pdf was not opened/);
  await showsSource(page, text);
});

test("a browser that cannot keep the work says so, and asks before it is discarded", async (t) => {
  const page = await openPlayground(t);
  await fillStorage(page);
  await replaceSource(page, MINE);
  await shows(page, "#not-kept", /not keeping your changes/);
  const questions = [];
  page.on("dialog", (dialog) => dialog.dismiss().then(questions.push(dialog.message())));
  await choose(page, "Samples", "gcd.dj");
  assert.match(questions.join(), /Discard them\?/);
  await showsSource(page, MINE);
});

test("work that was refused is still flagged after a reload, and is kept once there is room", async (t) => {
  const page = await openPlayground(t);
  page.on("dialog", (dialog) => dialog.accept());
  await replaceSource(page, `${THEIRS} // Longer than the one that will take its room.`);
  await choose(page, "File", "New DJ program");
  await fillStorage(page);
  await replaceSource(page, MINE);
  await page.reload();
  await showsSource(page, MINE);
  await shows(page, "#not-kept", /not keeping your changes/);

  await press(page, "Control+Shift+L");
  await page.getByRole("button", { name: "Delete hello.dj" }).click();
  await shows(page, "#library code", MINE);
  await shows(page, "#not-kept", "");
});

test("a tab says so when it has no room for the version that another tab has changed", async (t) => {
  const page = await openPlayground(t);
  await replaceSource(page, MINE);
  const tab = await openTab(page, page.url());
  await fillStorage(tab);
  await replaceSource(tab, THEIRS);
  await shows(page, "#not-kept", /not keeping your changes/);
});
