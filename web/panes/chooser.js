// A button for each stage, which shows or hides its pane.
import { createElement } from "./elements.js";

export class Chooser {
  /** @type {Map<string, HTMLButtonElement>} By the stage's id. */
  buttons = new Map();
  #onChange;

  /**
   * @param {HTMLElement} container
   * @param {{id: string, title: string}[]} stages
   * @param {string[]} shown The ids of those that are shown at first.
   * @param {(shown: string[]) => void} onChange
   */
  constructor(container, stages, shown, onChange) {
    this.#onChange = onChange;
    for (const { id, title } of stages) {
      const button = createElement("button", "pane-button", title);
      button.ariaPressed = String(shown.includes(id));
      button.addEventListener("click", () => this.toggle(id));
      this.buttons.set(id, button);
    }
    container.classList.add("pane-chooser");
    container.append(...this.buttons.values());
  }

  /** The ids, in the order of the stages. */
  get shown() {
    return [...this.buttons].filter(([, button]) => button.ariaPressed === "true").map(([id]) => id);
  }

  /**
   * The last pane cannot be hidden.
   * @param {string} id
   */
  toggle(id) {
    const button = this.buttons.get(id);
    const isShown = this.shown.includes(id);
    if (!button || (isShown && this.shown.length === 1)) return;
    button.ariaPressed = String(!isShown);
    this.#onChange(this.shown);
  }
}
