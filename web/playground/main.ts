// The playground: builds the parts of the page, and connects its menus and keys. docs/playground.md is its manual.
//
//     work/      the program, and how it is saved, linked and read from files
//     core/      the workers that hold the compiler, the language server and the debug adapter
//     editor/    CodeMirror, with the language server's help
//     debugger/  a client of the debug adapter, and the picture of memory
//     views/     the other panels, the menus and the dialogs
import "../panes/panes.css";
import "./style/controls.css";
import "./style/layout.css";
import "./style/editor.css";
import "./style/debugger.css";

import { bindButton, bindKeys, type Command } from "./commands";
import { CoreWorker } from "./core/client";
import { debuggerCommands } from "./debugger/commands";
import { DebuggerPanel } from "./debugger/panel";
import { find } from "./dom";
import { editorCommands } from "./editor/commands";
import { Editors } from "./editor/editors";
import { fileCommands, followLink, showLink, takeFiles } from "./file_commands";
import type { Page } from "./page";
import { runCommands } from "./run_commands";
import { appearanceItems, applyAppearance } from "./views/appearance";
import { EditionDialog } from "./views/edition_dialog";
import { showKeys } from "./views/help_dialog";
import { Layout } from "./views/layout";
import { bindMenu } from "./views/menu";
import { complain } from "./views/notice";
import { Stages } from "./views/stages";
import { Terminal } from "./views/terminal";
import { Desk } from "./work/desk";
import { acceptDrops, chooseFiles } from "./work/files";
import { firstSample, sampleItems } from "./work/samples";

function buildPage(core: CoreWorker): Page {
  const desk = new Desk(firstSample());
  const editors = new Editors(desk);
  const layout = new Layout();
  return { desk, editors, layout, stages: new Stages(desk, editors, layout, core), terminal: new Terminal(desk) };
}

function bindCommands(page: Page, core: CoreWorker): void {
  const panel = new DebuggerPanel();
  const { run, debug, stop, explain } = runCommands(page, panel);
  const fileGroups = fileCommands(page, core, explain.run);
  const share: Command = { title: "Copy a link to this program", run: () => showLink(page.desk) };
  const cross: Command = { title: "Go between the editor and the panel", key: "Mod+E", run: () => crossOver(page) };
  const help: Command = { title: "Keys and help…", key: "F1", run: () => showKeys(groups) };
  const groups: Record<string, Command[]> = {
    Anywhere: [run, debug, stop, cross, ...fileGroups.flat(), help],
    "In the editor": editorCommands(page.editors),
    "In the debugger": debuggerCommands(panel, stop.run),
  };
  bindKeys(Object.values(groups).flat());
  bindButton(find("share", HTMLButtonElement), share);
  bindMenu(find("file-menu", HTMLButtonElement), () => fileGroups);
  bindMenu(find("samples-menu", HTMLButtonElement), () => sampleItems(page.desk));
  bindMenu(find("view-menu", HTMLButtonElement), () => [...appearanceItems(), [help]]);
  bindMenu(find("code-menu", HTMLButtonElement), () => [editorCommands(page.editors)]);

  const takeDropped = (files: File[]) => void takeFiles(page, files, "drop", explain.run);
  acceptDrops(takeDropped);
  for (const chooser of document.querySelectorAll<HTMLElement>(".choose-dism")) {
    chooser.onclick = () => chooseFiles(".dism", takeDropped);
  }
}

function crossOver({ editors, layout }: Page): void {
  if (editors.front.view.hasFocus) layout.focusPanel();
  else editors.front.view.focus();
}

function showTitle(desk: Desk): void {
  const show = () => (document.title = `${desk.program.source.name} · DJ playground`);
  desk.listen({ opened: show, changed: show });
}

function showWhetherKept(desk: Desk): void {
  desk.watchRisk((isAtRisk) => (find("not-kept", HTMLElement).hidden = !isAtRisk));
  addEventListener("beforeunload", (event) => {
    if (desk.isAtRisk) event.preventDefault();
  });
}

async function main(): Promise<void> {
  applyAppearance();
  const core = new CoreWorker();
  const page = buildPage(core);
  bindCommands(page, core);
  showTitle(page.desk);
  showWhetherKept(page.desk);
  addEventListener("hashchange", () => void followLink(page.desk));
  document.body.classList.add("is-ready");
  // On a touch screen, the focus would raise a keyboard over half of the page.
  if (!matchMedia("(pointer: coarse)").matches) page.editors.source.view.focus();
  await followLink(page.desk);
  new EditionDialog(page.desk, core, await core.call("editions"));
}

main().catch(complain);
