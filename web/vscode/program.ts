// Finds the program that a command is meant for.
import { type Uri, window, workspace } from "vscode";

/** Saves the given file, or else the one in the editor. It gives nothing if the user declines to name a new file. */
export async function saveProgram(given?: Uri): Promise<Uri | undefined> {
  const document = given ? await workspace.openTextDocument(given) : window.activeTextEditor?.document;
  if (!document || !["dj", "dism"].includes(document.languageId)) {
    void window.showErrorMessage("Open a DJ or DISM file first.");
    return undefined;
  }
  return document.isDirty || document.isUntitled ? workspace.save(document.uri) : document.uri;
}
