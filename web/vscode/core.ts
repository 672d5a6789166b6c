// Loads the core that the extension carries, and lets it read this machine's files.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Core } from "../core/core";

export function loadCore(): Core {
  return new Core(new WebAssembly.Module(readFileSync(join(__dirname, "core.wasm"))), readIfPresent);
}

function readIfPresent(location: string): Uint8Array | undefined {
  const path = findFile(location);
  return path === undefined ? undefined : readFileSync(path);
}

// The core looks for a djc.flags in every folder of a path. On Windows, the first few of those are not paths at all.
function findFile(location: string): string | undefined {
  try {
    const path = location.startsWith("file:") ? fileURLToPath(location) : location;
    return statSync(path).isFile() ? path : undefined;
  } catch {
    return undefined;
  }
}
