// The File menu, and the other ways in which a program comes and goes: dropped files and links.
import type { Command } from "./commands";
import type { CoreWorker } from "./core/client";
import { toCompile } from "./core/request";
import { find } from "./dom";
import type { Page } from "./page";
import { showLibrary } from "./views/library_dialog";
import { complain } from "./views/notice";
import type { Desk } from "./work/desk";
import { chooseFiles, download, readTextFile } from "./work/files";
import { linkTo, programIn } from "./work/link";
import { preferences } from "./work/preferences";
import { fileName, isDism, newProgram, type TextFile } from "./work/program";

const BLANK_DJ = { name: "program.dj", text: "main {\n  printNat(42);\n}\n" };
const BLANK_DISM = { name: "program.dism", text: "mov 1 42\nptn 1\nhlt 0\n" };

export function fileCommands(page: Page, core: CoreWorker, onOwnDism: () => void): Command[][] {
  const { desk, editors } = page;
  const create = (file: TextFile) => () => {
    desk.open(newProgram(file, preferences.edition));
    editors.source.view.focus();
  };
  const open = () => chooseFiles(".dj,.dism,.in", (files) => void takeFiles(page, files, "open", onOwnDism));
  const isDj = () => !isDism(desk.program.source);
  return [
    [
      { title: "New DJ program", run: create(BLANK_DJ) },
      { title: "New DISM program", run: create(BLANK_DISM) },
    ],
    [
      { title: "Your programs…", key: "Mod+Shift+L", run: () => showLibrary(desk) },
      { title: "Open a file…", key: "Mod+O", run: open },
    ],
    [
      { title: "Save as a file", key: "Mod+S", run: () => download(editors.frontFile) },
      { title: "Save the compiled DISM", isEnabled: isDj, run: () => saveDism(desk, core).catch(complain) },
      { title: "Rename…", run: () => rename(desk) },
    ],
  ];
}

/**
 * A .dj file opens as a program, a .in file becomes the input, and a .dism file goes beside the DJ program. It opens
 * as a program of its own if there is none, or if it was chosen alone with Open.
 */
export async function takeFiles(page: Page, chosen: File[], way: "open" | "drop", onOwnDism: () => void) {
  const { desk, editors } = page;
  try {
    const { dj, dism, input } = await sortFiles(chosen);
    const isBeside = dj !== undefined || (way === "drop" && !isDism(desk.program.source));
    const source = dj ?? (isBeside ? undefined : dism);
    if (source && !desk.open(newProgram(source, preferences.edition))) return;
    if (source ?? input) desk.change({ input: input?.text ?? "" });
    if (!dism || !isBeside) return;
    editors.setOwnDism(dism);
    onOwnDism();
  } catch (error) {
    complain(error);
  }
}

async function sortFiles(files: File[]): Promise<{ dj?: TextFile; dism?: TextFile; input?: TextFile }> {
  const stranger = files.find(({ name }) => !/\.(dj|dism|in)$/i.test(name));
  if (stranger) throw new Error(`${stranger.name} was not opened: its name must end in .dj, .dism or .in.`);
  const only = async (ending: string) => {
    const [file, second] = files.filter(({ name }) => name.toLowerCase().endsWith(ending));
    if (second) throw new Error(`Open one ${ending} file at a time.`);
    return file && readTextFile(file);
  };
  const [dj, dism, input] = await Promise.all([only(".dj"), only(".dism"), only(".in")]);
  return {
    dj: dj && { ...dj, name: fileName(dj.name, ".dj") },
    dism: dism && { ...dism, name: fileName(dism.name, ".dism") },
    input,
  };
}

async function saveDism({ program }: Desk, core: CoreWorker): Promise<void> {
  const { text } = await core.call("compile", toCompile(program));
  if (text === undefined) throw new Error("There is no DISM to save, because the program has errors.");
  download({ name: fileName(program.source.name, ".dism"), text });
}

function rename(desk: Desk): void {
  const { source } = desk.program;
  const name = prompt("The program's name:", source.name);
  if (name) desk.change({ source: { ...source, name: fileName(name, isDism(source) ? ".dism" : ".dj") } });
}

export async function showLink(desk: Desk): Promise<void> {
  const field = find("link", HTMLInputElement);
  const status = find("link-status", HTMLElement);
  try {
    field.value = await linkTo(desk.program);
  } catch (error) {
    return complain(error);
  }
  status.textContent = "";
  find("link-dialog", HTMLDialogElement).showModal();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = "The link is on the clipboard.";
  } catch {
    // A page that is served without HTTPS has no access to the clipboard.
    status.textContent = "Copy the link from here.";
  }
}

/** Opens the program in the page's address, if there is one. It is shown, and nothing is run. */
export async function followLink(desk: Desk): Promise<void> {
  try {
    const program = await programIn(location.hash);
    if (!program || !desk.open(program)) return;
    // Otherwise a reload would open the link again, in place of the changes made to it.
    history.replaceState(null, "", location.href.split("#")[0]);
  } catch (error) {
    complain(error);
  }
}
