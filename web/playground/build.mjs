// Writes the playground as one file: page.html with its style, its script, the samples and the core inside it.
//
//     node web/playground/build.mjs CORE.wasm VERSION OUTPUT.html
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const [corePath, version, outputPath] = process.argv.slice(2);
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const read = (relative) => readFileSync(pathOf(relative), "utf8");

/** Each of `embedded` becomes the module "embedded:NAME"; see embedded.d.ts. */
async function bundle(entry, embedded = {}) {
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^embedded:/ }, ({ path }) => ({ path: path.split(":")[1], namespace: "embedded" }));
    bundler.onLoad({ filter: /./, namespace: "embedded" }, ({ path }) => ({
      contents: JSON.stringify(embedded[path]),
      loader: "json",
    }));
  };
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: pathOf("."),
    outdir: "unwritten",
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    plugins: [{ name: "embedded", setup }],
  });
  const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text;
  return { script: textOf(".js"), style: textOf(".css"), inputs: Object.keys(metafile.inputs) };
}

function readSamples() {
  const names = readdirSync(pathOf("../../samples")).filter((name) => /\.(dj|dism)$/.test(name));
  return names.sort().map((name) => ({ name, text: read(`../../samples/${name}`) }));
}

/** Ours, and that of each package in the bundle, as HTML. Packages with the same licence share one copy of it. */
function licencesOf(inputs) {
  const packages = new Set(inputs.flatMap((path) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  const namesByText = new Map([[read("../../LICENSE"), ["djc"]]]);
  for (const name of [...packages].sort()) {
    const file = readdirSync(pathOf(`../node_modules/${name}`)).find((entry) => /^licen[cs]e/i.test(entry));
    const text = read(`../node_modules/${name}/${file}`);
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  const all = [...namesByText].map(([text, names]) => `== ${names.join(", ")}\n\n${text}`).join("\n");
  return all.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const { script, style, inputs } = await bundle("main.ts", {
  core: gzipSync(readFileSync(corePath), { level: 9 }).toString("base64"),
  worker: (await bundle("core/worker.ts")).script,
  samples: readSamples(),
});
const hash = `sha256-${createHash("sha256").update(script).digest("base64")}`;
const parts = { script, style, hash, version, licences: licencesOf(inputs) };
writeFileSync(outputPath, read("page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]));
