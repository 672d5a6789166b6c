// The commands that compile. They take milliseconds, so they need no thread.
import { basename } from "node:path";
import * as vscode from "vscode";

import type { Core, Product } from "../core/core";
import { loadCore } from "./core";
import { readSettings } from "./settings";

export class Compiler implements vscode.Disposable {
  private core: Core | undefined;
  private readonly output = vscode.window.createOutputChannel("DJ");

  /** Writes FILE.dism beside FILE.dj, as djc does, and opens it. */
  async compile(file: vscode.Uri): Promise<void> {
    const dism = this.report(this.make("compile", await vscode.workspace.openTextDocument(file)));
    if (dism === undefined) return;
    const target = file.with({ path: `${file.path.replace(/\.dj$/, "")}.dism` });
    await vscode.workspace.fs.writeFile(target, Buffer.from(dism));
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
