// A command is named once, with its key. Menus, buttons, the keyboard and the list of keys are all made from it.

export interface Command {
  title: string;
  /** As in "Mod+Shift+O", where Mod is ⌘ on Apple's keyboards and Ctrl on others. */
  key?: string;
  /** The key works only while the focus is in this element. */
  scope?: HTMLElement;
  isEnabled?: () => boolean;
  run: () => unknown;
}

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function keyLabel(key: string): string {
  return key.replace("Mod", IS_APPLE ? "⌘" : "Ctrl");
}

export function isEnabled(command: Command): boolean {
  return command.isEnabled?.() ?? true;
}

export function bindButton(button: HTMLButtonElement, command: Command): void {
  button.title = command.key ? `${command.title} (${keyLabel(command.key)})` : command.title;
  if (!button.textContent.trim()) button.ariaLabel = command.title;
  button.onclick = () => command.run();
}

export function bindKeys(commands: Command[]): void {
  const handle = (event: KeyboardEvent) => {
    if (event.defaultPrevented || document.querySelector("dialog[open], :popover-open")) return;
    const command = commands.find((candidate) => matches(candidate, event) && isEnabled(candidate));
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    command.run();
  };
  // These keys come before the editor's own, but for Escape, whose first job is to close whatever is open.
  addEventListener("keydown", (event) => event.key !== "Escape" && handle(event), { capture: true });
  addEventListener("keydown", (event) => event.key === "Escape" && handle(event));
}

function matches({ key, scope }: Command, event: KeyboardEvent): boolean {
  if (!key || !(event.target instanceof Element) || scope?.contains(event.target) === false) return false;
  const parts = key.replace("Mod", IS_APPLE ? "Meta" : "Ctrl").split("+");
  const name = parts.at(-1) ?? "";
  const isTyping = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
  // Some keyboards need Shift for a sign such as "/".
  const isSign = /^\W$/.test(name);
  return (
    name.toLowerCase() === (event.key === " " ? "space" : event.key.toLowerCase()) &&
    parts.includes("Ctrl") === event.ctrlKey &&
    parts.includes("Meta") === event.metaKey &&
    (isSign || parts.includes("Shift") === event.shiftKey) &&
    !event.altKey &&
    !(isTyping && event.target.matches("input[type=text], textarea"))
  );
}
