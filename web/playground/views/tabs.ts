// A row of tabs, with the keys that ARIA's authoring practices give it: one stop for Tab, and arrows within.

export class Tabs {
  private readonly tabs: HTMLElement[];

  constructor(list: HTMLElement, onChosen: (tab: HTMLElement) => void) {
    this.tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]")];
    for (const tab of this.tabs) {
      tab.onclick = () => {
        onChosen(tab);
      };
      tab.onkeydown = ({ key }) => {
        if (key !== "ArrowLeft" && key !== "ArrowRight") return;
        const shown = this.tabs.filter((candidate) => candidate.checkVisibility());
        const next = shown.at((shown.indexOf(tab) + (key === "ArrowLeft" ? -1 : 1)) % shown.length) ?? tab;
        onChosen(next);
        next.focus();
      };
    }
  }

  select(chosen: HTMLElement): void {
    for (const tab of this.tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
    }
  }
}
