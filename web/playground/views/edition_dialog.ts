// The edition and its switches. The years, the features and what makes sense all come from the compiler.
import type { Edition, Editions } from "../../core/core";
import type { CoreWorker } from "../core/client";
import { find, make } from "../dom";
import type { Desk } from "../work/desk";
import { prefer } from "../work/preferences";
import { DEFAULT_EDITION, type EditionChoice, editionFlags } from "../work/program";

const SETTINGS = ["underscores", "precedence", "branch"] as const;

export class EditionDialog {
  private readonly dialog = find("edition-dialog", HTMLDialogElement);
  private readonly year = find("edition-year", HTMLSelectElement);
  private readonly features = find("edition-features", HTMLElement);
  private readonly allWarnings = find("all-warnings", HTMLInputElement);

  constructor(
    private readonly desk: Desk,
    private readonly core: CoreWorker,
    private readonly known: Editions,
  ) {
    this.year.append(...known.editions.map(({ name }) => new Option(name)));
    for (const setting of SETTINGS) {
      selectFor(setting).append(...known.choices[setting].map((name) => new Option(name)));
    }
    for (const value of known.choices.features) {
      this.features.append(make("label", {}, make("input", { type: "checkbox", value }), value));
    }
    this.dialog.onchange = ({ target }) => {
      if (target === this.allWarnings) return desk.change({ allWarnings: this.allWarnings.checked });
      // A year begins with none of its switches moved.
      if (target === this.year) this.fill({ ...DEFAULT_EDITION, edition: this.year.value });
      void this.apply(this.read());
    };
    const opener = find("edition", HTMLButtonElement);
    const label = () => (opener.textContent = this.describe(desk.program.edition));
    desk.listen({ opened: label, changed: label });
    opener.onclick = () => this.open();
    opener.disabled = false;
  }

  private open(): void {
    this.fill(this.desk.program.edition);
    this.allWarnings.checked = this.desk.program.allWarnings;
    this.showFlags(this.desk.program.edition, "");
    this.dialog.showModal();
  }

  private describe(choice: EditionChoice): string {
    const hasSwitches = editionFlags({ ...choice, edition: "" }) !== "";
    return `Edition: ${choice.edition || this.known.defaultName}${hasSwitches ? ", changed" : ""}`;
  }

  private editionNamed(name: string): Edition | undefined {
    return this.known.editions.find((edition) => edition.name === (name || this.known.defaultName));
  }

  private boxes(): HTMLInputElement[] {
    return [...this.features.querySelectorAll("input")];
  }

  private fill(choice: EditionChoice): void {
    const base = this.editionNamed(choice.edition) ?? this.editionNamed("");
    if (!base) return;
    this.year.value = base.name;
    for (const setting of SETTINGS) selectFor(setting).value = choice[setting] || base[setting];
    const isOn = (feature: string) => [...base.features, ...choice.with].includes(feature);
    for (const box of this.boxes()) box.checked = isOn(box.value) && !choice.without.includes(box.value);
  }

  /** The year, and only the switches that differ from it. */
  private read(): EditionChoice {
    const choice = { ...DEFAULT_EDITION, edition: this.year.value };
    const base = this.editionNamed(choice.edition);
    const moved = this.boxes().filter((box) => box.checked !== base?.features.includes(box.value));
    choice.with = moved.filter((box) => box.checked).map((box) => box.value);
    choice.without = moved.filter((box) => !box.checked).map((box) => box.value);
    for (const setting of SETTINGS) {
      if (selectFor(setting).value !== base?.[setting]) choice[setting] = selectFor(setting).value;
    }
    return choice;
  }

  // On the way from one sensible choice to another there may be a senseless one, such as no loop at all.
  private async apply(choice: EditionChoice): Promise<void> {
    const complaint = await this.core.call("complaintAbout", editionFlags(choice));
    this.showFlags(choice, complaint);
    if (complaint) return;
    this.desk.change({ edition: choice });
    prefer({ edition: choice });
  }

  private showFlags(choice: EditionChoice, complaint: string): void {
    find("edition-flags", HTMLElement).textContent = `djc ${editionFlags({ ...choice, edition: this.year.value })}`;
    find("edition-complaint", HTMLElement).textContent = complaint && `Not applied: ${complaint}`;
  }
}

function selectFor(setting: (typeof SETTINGS)[number]): HTMLSelectElement {
  return find(`edition-${setting}`, HTMLSelectElement);
}
