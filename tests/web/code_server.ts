// Installs the extension as the manual says, in a VS Code that starts from nothing, and opens that in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium, type Page } from "playwright-core";

/** These keep VS Code from doing things unasked. */
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "remote.autoForwardPorts": false,
};

const SERVER_OPTIONS = [
  "--bind-addr=127.0.0.1:0",
  "--auth=none",
  "--disable-proxy",
  "--disable-telemetry",
  "--disable-update-check",
  "--disable-workspace-trust",
];
const BROWSER_OPTIONS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

export interface VsCode {
  page: Page;
  /** The open folder. */
  folder: string;
  write(files: Record<string, string>): void;
  close(): Promise<void>;
}

export async function openVsCode(extension: string, files: Record<string, string>): Promise<VsCode> {
  const home = mkdtempSync(join(tmpdir(), "dj-vscode-"));
  const folder = join(home, "my work");
  writeFiles(folder, files);
  writeFiles(home, { ".local/share/code-server/User/settings.json": JSON.stringify(SETTINGS) });

  const server = startServer(extension, home);
  // It starts several processes, which are all in its group.
  const stopServer = () => server.pid && server.exitCode === null && process.kill(-server.pid, "SIGKILL");
  process.once("exit", stopServer);
  const address = await addressIn(server.stdout);

  const browser = await chromium.launch({ executablePath: which("chromium"), args: BROWSER_OPTIONS });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(30_000);
  await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
  const close = async () => {
    await browser.close();
    process.off("exit", stopServer);
    if (stopServer()) await once(server, "exit");
    rmSync(home, { recursive: true, maxRetries: 3 });
  };
  return { page, folder, close, write: (more) => writeFiles(folder, more) };
}

function startServer(extension: string, home: string) {
  // It needs the Node that was installed beside it. With no gallery or telemetry, it talks only to the browser.
  const env = { PATH: `${dirname(which("code-server"))}:${process.env.PATH}`, HOME: home, EXTENSIONS_GALLERY: "{}" };
  const ownExtensions = `--extensions-dir=${join(home, "extensions")}`;
  execFileSync("code-server", [ownExtensions, "--install-extension", extension], { env });
  return spawn("code-server", [ownExtensions, ...SERVER_OPTIONS], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
    detached: true,
  });
}

function which(program: string): string {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

async function addressIn(log: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(log)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("code-server did not start");
}
