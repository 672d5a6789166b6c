// The list of keys, made from the commands themselves so that it cannot go out of date.
import { type Command, keyLabel } from "../commands";
import { find, make } from "../dom";

export function showKeys(groups: Record<string, Command[]>): void {
  const sections = Object.entries(groups).map(([heading, commands]) => {
    const rows = commands.flatMap(({ title, key }) =>
      key ? [make("div", {}, make("dt", {}, title), make("dd", {}, make("kbd", {}, keyLabel(key))))] : [],
    );
    return make("section", {}, make("h3", {}, heading), make("dl", {}, ...rows));
  });
  find("keys", HTMLElement).replaceChildren(...sections);
  find("help-dialog", HTMLDialogElement).showModal();
}
