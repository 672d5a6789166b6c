// Times the WebAssembly core for bench/wasm.py, and prints the seconds of each round and the last result as JSON.
//
//     wasm.cjs ROUNDS compile FILE.dj (-O2 | -O0)
//     wasm.cjs ROUNDS run FILE.dism INPUT
import { readFileSync } from "node:fs";

import { launch, makeCore } from "../tests/web/harness";

const [rounds, job, path = "", option] = process.argv.slice(2);
const core = makeCore();

function work(): string | undefined {
  if (job === "compile") return core.compile({ name: path, text: readFileSync(path), optimise: option !== "-O0" }).text;
  return launch(core, { program: path, inputFile: option, noDebug: true }).stdout;
}

let result;
const seconds = Array.from({ length: Number(rounds) }, () => {
  const start = performance.now();
  result = work();
  return (performance.now() - start) / 1000;
});
console.log(JSON.stringify({ seconds, result }));
