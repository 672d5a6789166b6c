// The debugger's moves. Their keys are gdb's short names, and Shift turns one backwards.
import { bindButton, type Command } from "../commands";
import { find } from "../dom";
import { goTo, LAST_STEP, type Move } from "./mover";
import type { DebuggerPanel } from "./panel";

const BY_INSTRUCTION = { granularity: "instruction" };

/** The id of the button, the title, the key and the request. */
const MOVES: [string, string, string, Move][] = [
  ["step", "Step, into calls", "S", { command: "stepIn" }],
  ["next", "Step, over calls", "N", { command: "next" }],
  ["finish", "Step out of this call", "F", { command: "stepOut" }],
  ["step-back", "Step back, into calls", "Shift+S", { command: "dj/stepBackIn" }],
  ["next-back", "Step back, over calls", "Shift+N", { command: "stepBack" }],
  ["instruction", "Run one instruction", "I", { command: "stepIn", parameters: BY_INSTRUCTION }],
  ["instruction-back", "Go back one instruction", "Shift+I", { command: "stepBack", parameters: BY_INSTRUCTION }],
  ["continue", "Continue to a breakpoint", "C", { command: "continue" }],
  ["continue-back", "Go back to a breakpoint", "Shift+C", { command: "reverseContinue" }],
  ["to-end", "Go to the end of the run", "E", goTo(LAST_STEP)],
  ["to-start", "Go to the start of the run", "Shift+E", goTo(0)],
];

export function debuggerCommands(panel: DebuggerPanel, stop: () => void): Command[] {
  const whileDebugging = { scope: find("debugger", HTMLElement), isEnabled: () => panel.session !== null };
  const command = (id: string, title: string, key: string, run: () => void): Command => {
    const made = { ...whileDebugging, title, key, run };
    bindButton(find(id, HTMLButtonElement), made);
    return made;
  };
  return [
    ...MOVES.map(([id, title, key, move]) => command(id, title, key, () => panel.session?.move(move))),
    command("pause", "Pause", "P", () => panel.session?.mover.pause()),
    { ...whileDebugging, title: "Quit the debugger", key: "Q", run: stop },
  ];
}
