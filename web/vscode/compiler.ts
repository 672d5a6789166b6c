// The commands that compile. They take milliseconds, so they need no thread.
import { basename } from "node:path";
import * as vscode from "vscode";

import type { Core, Product } from "../core/core";
import { loadCore } from "./core";
import { readSettings } from "./settings";

export class Compiler implements vscode.Disposable {
  private core: Core | undefined;
  /** What `compile` last wrote, by URI. */
  private readonly written = new Map<string, string>();
  private readonly output = vscode.window.createOutputChannel("DJ");

  /** Writes FILE.dism beside FILE.dj, as djc does, and opens it. */
  async compile(file: vscode.Uri): Promise<void> {
    const dism = this.report(this.make("compile", await vscode.workspace.openTextDocument(file)));
    if (dism === undefined) return;
    const target = file.with({ path: `${file.path.replace(/\.dj$/, "")}.dism` });
    if (!(await this.mayWrite(target, dism))) return;
    await vscode.workspace.fs.writeFile(target, Buffer.from(dism));
    this.written.set(target.toString(), dism);
    await vscode.window.showTextDocument(target, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }

  /** The page follows the file as it is saved. While the file has errors, the last page stays. */
  async explore(file: vscode.Uri): Promise<void> {
    const page = this.report(this.make("explore", await vscode.workspace.openTextDocument(file)));
    if (page === undefined) return;
    const panel = vscode.window.createWebviewPanel(
      "dj.explorer",
      `Explorer: ${basename(file.fsPath)}`,
      vscode.ViewColumn.Beside,
      { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true },
    );
    panel.webview.html = page;
    const following = vscode.workspace.onDidSaveTextDocument((saved) => {
      if (saved.uri.toString() !== file.toString()) return;
      panel.webview.html = this.make("explore", saved).text ?? panel.webview.html;
    });
    panel.onDidDispose(() => following.dispose());
  }

  dispose(): void {
    this.output.dispose();
  }

  // A student's own compiler writes a file of the same name, and so may the student, by hand.
  private async mayWrite(target: vscode.Uri, dism: string): Promise<boolean> {
    const present = await readIfPresent(target);
    if (present === undefined || present === dism || present === this.written.get(target.toString())) return true;
    const question = `Replace ${basename(target.fsPath)}?`;
    const detail = "It may be your own work, or your compiler's. What it holds now would be lost.";
    return (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Replace")) !== undefined;
  }

  private make(product: "compile" | "explore", document: vscode.TextDocument): Product {
    this.core ??= loadCore();
    return this.core[product]({ name: document.fileName, text: document.getText(), ...readSettings() });
  }

  private report({ text, report }: Product): string | undefined {
    this.output.replace(report);
    if (text === undefined) this.output.show(true);
    return text;
  }
}

async function readIfPresent(file: vscode.Uri): Promise<string | undefined> {
  try {
    return new TextDecoder().decode(await vscode.workspace.fs.readFile(file));
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === "FileNotFound") return undefined;
    throw error;
  }
}
