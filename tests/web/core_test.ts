// The WebAssembly core against the native programs, and at its own limits.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { test } from "node:test";

import { CoreError, type Program } from "../../web/core/core";
import { BUILD, launch, makeCore, readIfPresent } from "./harness";

const core = makeCore();

const CASES = ["tests/cases", "samples"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".dj"))
    .map((name) => resolve(folder, name)),
);

const BACK_ENDS: [string, Pick<Program, "optimise" | "layout">][] = [
  ["-O2", {}],
  ["-O0", { optimise: false }],
  ["--layout=course", { layout: "course" }],
];

function textOf(path: string): string {
  return Buffer.from(readIfPresent(path) ?? []).toString();
}

function programAt(path: string): Program {
  return { name: path, text: readIfPresent(path) ?? "" };
}

/** The native compiler has to be given the djc.flags that the core finds by itself. */
function djc(path: string, options: string[], input = "") {
  const env = { DJC_FLAGS: textOf(`${dirname(path)}/djc.flags`).trim() };
  const { stdout, stderr, status } = spawnSync(`${BUILD}/djc`, [...options, path], { env, input, encoding: "utf8" });
  return { stdout, stderr, status };
}

test("the cases are found", () => assert.ok(CASES.length > 200));

for (const [option, backEnd] of BACK_ENDS) {
  test(`with ${option}, each case gives the same DISM and messages as the native compiler`, () => {
    for (const path of CASES) {
      const native = djc(path, [option, "-o", "-"]);
      const expected = { report: native.stderr, ...(native.status === 0 && { text: native.stdout }) };
      assert.deepEqual(core.compile({ ...programAt(path), ...backEnd }), expected, path);
    }
  });

  test(`with ${option}, each case runs as it does natively`, () => {
    for (const path of CASES.filter((path) => core.compile(programAt(path)).text !== undefined)) {
      const input = textOf(path.replace(/\.dj$/, ".in"));
      const run = launch(core, { program: path, noDebug: true, input, ...backEnd });
      const { stdout, stderr, status } = djc(path, [option, "-w", "--run"], input);
      assert.deepEqual(run, { stdout, stderr, status, refusal: undefined }, path);
    }
  });
}

test("the explorer's page is the native one", () => {
  const path = resolve("samples/factorial.dj");
  for (const [option, backEnd] of BACK_ENDS) {
    assert.equal(core.explore({ ...programAt(path), ...backEnd }).text, djc(path, [option, "--emit=html"]).stdout);
  }
});

test("listings come in the order in which they were asked for", () => {
  const listings = core.listings({ name: "a.dj", text: "main { 7; }" }, ["dism", "tokens"]) as { id: string }[];
  assert.deepEqual(listings.map(({ id }) => id), ["dism", "tokens"]);
});

test("each edition is what its name gives as an option, and a switch changes it", () => {
  const { editions, defaultName, choices } = core.editions();
  for (const edition of editions) assert.deepEqual(core.editionOf(`--edition=${edition.name}`), edition);
  assert.equal(core.editionOf("").name, defaultName);
  assert.deepEqual(core.editionOf(`--with=${choices.features.join(",")}`).features, choices.features);
  assert.equal(core.editionOf("--branch=bgt").branch, "bgt");
});

test("wrong options and unreadable files are refused with their cause", () => {
  const program = { name: "/work/a.dj", text: "main { 0; }" };
  assert.throws(() => core.editionOf("--edition=1999"), /--edition cannot be `1999`/);
  assert.throws(() => core.compile({ ...program, flags: "--with=goto" }), /--with cannot be `goto`/);
  const locked = makeCore(() => assert.fail("permission denied"));
  assert.throws(() => locked.compile(program), /djc\.flags.*permission denied/);
});

const DEPTH_LIMIT = 500;

/** Expressions whose trees are about as deep as the number says. */
const NESTINGS = [
  (depth: number) => `readNat()${" + readNat()".repeat(depth)}`,
  (depth: number) => `${"if (readNat() == 1) { ".repeat(depth)}1${"; } else { 0; }".repeat(depth)}`,
  (depth: number) => `${"for (0; readNat() == 1; 0) { ".repeat(depth)}1${"; }".repeat(depth)}`,
];

test("a program at the limit of depth goes through every stage, and a deeper one is refused", () => {
  for (const nest of NESTINGS) {
    const programOf = (depth: number) => ({ name: "deep.dj", text: `main { ${nest(depth)}; }` });
    for (const [, backEnd] of BACK_ENDS) assert.ok(core.explore({ ...programOf(DEPTH_LIMIT - 3), ...backEnd }).text);
    for (const depth of [DEPTH_LIMIT + 1, 100_000]) {
      assert.match(core.compile(programOf(depth)).report, /more deeply than the limit of 500 levels/);
    }
  }
});

test("a run that is too deep to explain is refused, and the core goes on working", () => {
  const text = `
    class Sum extends Object { nat to(nat n) { if (n == 0) { 0; } else { n + to(n - 1); }; } }
    main { printNat(new Sum().to(8000)); }`;
  const dism = core.compile({ name: "sum.dj", text, layout: "course" }).text;
  const options = { program: "sum.dj", dism: "sum.dism", files: { "sum.dj": text, "sum.dism": dism }, explain: true };
  assert.throws(() => launch(core, options), (error) => error instanceof CoreError && /too deeply/.test(error.message));
  assert.equal(launch(core, { ...options, explain: false, noDebug: true }).stdout, "32004000\n");
});

test("the language server counts columns in UTF-16, and reads djc.flags through the host", () => {
  const readFile = (uri: string) => (uri === "file:///old/djc.flags" ? Buffer.from("--edition=2021") : undefined);
  const server = makeCore(readFile).startLanguageServer();
  server.receive(JSON.stringify({ id: 1, method: "initialize", params: {} }));
  const rangesIn = (uri: string, text: string) => {
    const message = { method: "textDocument/didOpen", params: { textDocument: { uri, text } } };
    const [published = ""] = server.receive(JSON.stringify(message));
    return JSON.parse(published).params.diagnostics.map(({ range }: { range: unknown }) => range);
  };
  const loop = "main { while (1 < readNat()) { 0; }; }";
  assert.deepEqual(rangesIn("file:///old/a.dj", loop), []);
  assert.notDeepEqual(rangesIn("file:///new/a.dj", loop), []);
  assert.deepEqual(rangesIn("file:///new/b.dj", "main { 😀 }")[0], {
    start: { line: 0, character: 7 },
    end: { line: 0, character: 9 },
  });
});
