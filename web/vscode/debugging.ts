// F5, and the commands that run a program. Each is a launch of the debug adapter.
import { basename, dirname } from "node:path";
import * as vscode from "vscode";

import { ThreadedAdapter } from "./adapter";
import { saveProgram } from "./program";
import { readSettings } from "./settings";

export function registerDebugger(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider("dj", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("dj", {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterInlineImplementation(new ThreadedAdapter(session)),
    }),
  );
}

export async function run(file: vscode.Uri): Promise<void> {
  await launch(file, { noDebug: true });
}

export async function debug(file: vscode.Uri): Promise<void> {
  await launch(file, { stopOnEntry: true, stopAtEnd: true });
}

export async function explain(file: vscode.Uri): Promise<void> {
  const [dism] =
    (await vscode.window.showOpenDialog({
      title: `Choose the DISM that your compiler made of ${basename(file.fsPath)}`,
      defaultUri: vscode.Uri.file(dirname(file.fsPath)),
      filters: { DISM: ["dism"] },
    })) ?? [];
  if (!dism) return;
  const input = await vscode.window.showInputBox({ prompt: "The numbers that the program reads, if it reads any." });
  if (input !== undefined) await launch(file, { dism: dism.fsPath, explain: true, input });
}

async function launch(file: vscode.Uri, options: Partial<vscode.DebugConfiguration>): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(file);
  await vscode.debug.startDebugging(folder, { ...configurationFor(file), ...options }, { noDebug: options.noDebug });
}

function configurationFor(file: vscode.Uri): vscode.DebugConfiguration {
  return { type: "dj", request: "launch", name: basename(file.fsPath), program: file.fsPath };
}

// With no launch.json, F5 gives a configuration that has no type, and it is meant for the file in the editor.
async function resolveDebugConfiguration(
  folder: vscode.WorkspaceFolder | undefined,
  given: vscode.DebugConfiguration,
): Promise<vscode.DebugConfiguration | undefined> {
  const defaults = { ...readSettings(), cwd: folder?.uri.fsPath, internalConsoleOptions: "openOnSessionStart" };
  if (given.type) return { ...defaults, ...given };
  const file = await saveProgram();
  return file && { ...defaults, ...configurationFor(file), noDebug: given.noDebug };
}
