// Which panel is beside the source, and how wide it is. On a narrow screen the panel is under the source instead, and
// the output takes its turn there as one more panel.
import { find } from "../dom";
import { Tabs } from "./tabs";

const PANELS = ["output", "stages", "debugger", "explain"] as const;
export type Panel = (typeof PANELS)[number];

/** The source's share of the width, in percent. */
const [NARROWEST, WIDEST, KEY_STEP] = [20, 80, 2];

export class Layout {
  private readonly main = find("main", HTMLElement);
  private readonly narrow = matchMedia("(max-width: 800px)"); // As in style/layout.css.
  private readonly listeners: (() => void)[] = [];
  private readonly tabs = new Tabs(find("panel-tabs", HTMLElement), (tab) => {
    this.show(PANELS.find((panel) => tab.id === `${panel}-tab`) ?? "stages");
  });
  private latest: Panel = "output";
  private beside: Panel = "stages";

  constructor() {
    this.narrow.onchange = () => {
      this.show(this.latest);
    };
    this.show(this.latest);
    bindSplitter(this.main);
  }

  get isNarrow(): boolean {
    return this.narrow.matches;
  }

  get panel(): Panel {
    return this.isNarrow ? this.latest : this.beside;
  }

  show(panel: Panel): void {
    this.latest = panel;
    if (panel !== "output") this.beside = panel;
    this.main.dataset.panel = this.panel;
    this.tabs.select(find(`${this.panel}-tab`, HTMLElement));
    for (const listener of this.listeners) listener();
  }

  /** Puts the keyboard where the panel's own keys work. */
  focusPanel(): void {
    const panel = find(this.panel, HTMLElement);
    (panel.querySelector<HTMLElement>(".pane-viewport") ?? panel).focus();
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }
}

function bindSplitter(main: HTMLElement): void {
  const splitter = find("splitter", HTMLElement);
  const shareAt = (x: number) => (100 * x) / main.clientWidth;
  const moveTo = (share: number) => {
    const bounded = Math.min(Math.max(share, NARROWEST), WIDEST);
    main.style.setProperty("--split", `${bounded}%`);
    splitter.ariaValueNow = bounded.toFixed(0);
  };
  splitter.onpointerdown = (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) moveTo(shareAt(event.clientX));
  };
  splitter.onkeydown = ({ key }) => {
    if (key === "ArrowLeft") moveTo(shareAt(splitter.offsetLeft) - KEY_STEP);
    if (key === "ArrowRight") moveTo(shareAt(splitter.offsetLeft) + KEY_STEP);
  };
}
