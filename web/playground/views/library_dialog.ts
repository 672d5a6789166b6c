// The list of the programs that this browser keeps.
import { button, counted, find, make } from "../dom";
import type { Desk } from "../work/desk";
import { allEntries, type Entry, readEntry } from "../work/library";

const dialog = find("library-dialog", HTMLDialogElement);
const list = find("library", HTMLElement);

export function showLibrary(desk: Desk): void {
  list.replaceChildren(...allEntries().map((entry) => rowFor(entry, desk)));
  dialog.showModal();
  list.querySelector("button")?.focus();
}

function rowFor(entry: Entry, desk: Desk): HTMLElement {
  const { name, text } = entry.program.source;
  const time = new Date(entry.changedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const details = [entry.key === desk.key && "open now", counted(text.trimEnd().split("\n").length, "line"), time];

  const open = () => {
    // Another tab may have changed it since the list was made.
    const latest = readEntry(entry.key);
    dialog.close();
    desk.open((latest ?? entry).program, latest);
  };
  const discard = () => {
    if (!confirm(`Delete ${name}? This cannot be undone.`)) return;
    desk.discard(entry.key);
    showLibrary(desk);
  };
  const opener = button(make("strong", {}, name), open, "entry");
  opener.append(make("small", {}, details.filter(Boolean).join(" · ")), make("code", {}, text.trim().slice(0, 120)));
  const deleter = Object.assign(button("Delete", discard), { ariaLabel: `Delete ${name}` });
  return make("li", {}, opener, deleter);
}
