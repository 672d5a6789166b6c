// Menus that drop from a button. One popover serves them all, and the browser closes it on Escape or a click outside.
import { type Command, isEnabled, keyLabel } from "../commands";
import { find, make } from "../dom";

export interface MenuItem extends Command {
  /** A second line. */
  detail?: string;
  /** For one of several choices. */
  isChosen?: boolean;
}

const MARGIN = 8;

const menu = find("menu", HTMLElement);
let opener: HTMLElement | null = null;

/** A rule is drawn between each group and the next. */
export function bindMenu(button: HTMLButtonElement, groups: () => MenuItem[][]): void {
  button.ariaHasPopup = "menu";
  button.ariaExpanded = "false";
  // So the browser does not take a click on the button for one outside the menu.
  button.popoverTargetElement = menu;
  button.onclick = (event) => {
    event.preventDefault();
    const wasOpen = opener === button;
    menu.hidePopover();
    if (!wasOpen) openMenu(button, groups());
  };
}

export function openMenu(button: HTMLElement, groups: MenuItem[][]): void {
  menu.replaceChildren(...groups.flatMap((group) => [make("hr"), ...group.map(rowFor)]).slice(1));
  menu.ariaLabel = button.textContent;
  menu.showPopover();
  opener = button;
  button.ariaExpanded = "true";
  const { left, bottom } = button.getBoundingClientRect();
  menu.style.top = `${bottom + MARGIN / 2}px`;
  menu.style.maxHeight = `${innerHeight - bottom - 2 * MARGIN}px`;
  menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
  rows()[0]?.focus();
}

function rowFor(item: MenuItem): HTMLElement {
  const row = make("button", { type: "button", role: "menuitem", tabIndex: -1 }, make("span", {}, item.title));
  if (item.key) row.append(make("kbd", {}, keyLabel(item.key)));
  if (item.detail) row.append(make("small", {}, item.detail));
  if (item.isChosen !== undefined) Object.assign(row, { role: "menuitemradio", ariaChecked: String(item.isChosen) });
  row.disabled = !isEnabled(item);
  row.onclick = () => {
    menu.hidePopover();
    item.run();
  };
  return row;
}

function rows(): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>("button:enabled")];
}

menu.addEventListener("beforetoggle", (event) => {
  if (event.newState === "open" || !opener) return;
  opener.ariaExpanded = "false";
  opener = null;
});

menu.addEventListener("keydown", (event) => {
  if (event.key === "Tab") menu.hidePopover();
  const all = rows();
  const here = all.findIndex((row) => row === document.activeElement);
  const next = new Map([
    ["ArrowDown", (here + 1) % all.length],
    ["ArrowUp", here - 1],
    ["Home", 0],
    ["End", -1],
  ]).get(event.key);
  if (next === undefined) return;
  event.preventDefault();
  all.at(next)?.focus();
});
