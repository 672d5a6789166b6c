// Run, Debug, Explain and Stop, with their buttons.
import { Activities } from "./activity";
import { bindButton, type Command } from "./commands";
import type { DebuggerPanel } from "./debugger/panel";
import { Session, type SessionOptions } from "./debugger/session";
import { find } from "./dom";
import { changesBreakpoints } from "./editor/breakpoints";
import type { Page } from "./page";
import { Run } from "./run";
import { ExplainPanel } from "./views/explain";
import { complain } from "./views/notice";
import { isBackEnd, isDism, type Program } from "./work/program";

export function runCommands(page: Page, panel: DebuggerPanel): Record<"run" | "debug" | "explain" | "stop", Command> {
  const { desk, editors, layout } = page;
  const activities = new Activities(desk);
  const explainPanel = new ExplainPanel(page);
  const startSession = (options: SessionOptions) => activities.start((end) => new Session(page, panel, options, end));
  const showDebugger = () => {
    layout.show("debugger");
    layout.focusPanel();
  };
  const debug = () => {
    startSession({ usesOwnDism: editors.front === editors.ownDism });
    showDebugger();
  };
  const explain = () => {
    startSession({ usesOwnDism: true, onExplained: (explanation) => explainPanel.show(explanation) });
    layout.show("explain");
  };
  const stop = () => activities.stop("Stopped.");
  const commands = {
    run: { title: "Run", key: "Mod+Enter", run: () => activities.start((end) => new Run(page, end)) },
    debug: { title: "Debug", key: "Mod+Shift+Enter", run: debug },
    explain: { title: "Explain this run", run: explain },
    // Escape is also the way out of the editor, which must not cost the user a debugging session.
    stop: { title: "Stop", key: "Escape", isEnabled: () => activities.current instanceof Run, run: stop },
  };

  for (const [id, command] of Object.entries(commands)) bindButton(find(`${id}-button`, HTMLButtonElement), command);
  bindButton(find("start-debugging", HTMLButtonElement), commands.debug);
  // The session that the explanation began may have been stopped or moved since, so it begins again.
  find("debug-explained", HTMLButtonElement).onclick = () => {
    explain();
    showDebugger();
  };
  for (const editor of [editors.source, editors.ownDism]) {
    editor.onUpdate((update) => {
      if (changesBreakpoints(update)) panel.session?.sendBreakpoints(editor).catch(complain);
    });
  }
  bindBackEnd(page);
  return commands;
}

function bindBackEnd({ desk }: Page): void {
  const select = find("back-end", HTMLSelectElement);
  select.onchange = () => {
    if (isBackEnd(select.value)) desk.change({ backEnd: select.value });
  };
  const show = ({ backEnd, source }: Program) => {
    select.value = backEnd;
    select.disabled = isDism(source);
  };
  desk.listen({ opened: show, changed: show });
}
