// The extension for VS Code. It knows no rule of DJ or DISM: it only connects the editor to the core that it carries.
import { commands, type ExtensionContext, type Uri } from "vscode";

import { Compiler } from "./compiler";
import { debug, explain, registerDebugger, run } from "./debugging";
import { startLanguageClient } from "./language";
import { saveProgram } from "./program";

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  const compiler = new Compiler();
  subscriptions.push(
    compiler,
    registerDebugger(),
    registerCommand("dj.run", run),
    registerCommand("dj.debug", debug),
    registerCommand("dj.explain", explain),
    registerCommand("dj.compile", (file) => compiler.compile(file)),
    registerCommand("dj.explore", (file) => compiler.explore(file)),
  );
  subscriptions.push(await startLanguageClient());
}

// A button above an editor gives that editor's file. The command palette gives none.
function registerCommand(name: string, action: (file: Uri) => Promise<void>) {
  return commands.registerCommand(name, async (given?: Uri) => {
    const file = await saveProgram(given);
    if (file) await action(file);
  });
}
