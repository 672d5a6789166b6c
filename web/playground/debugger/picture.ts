// The frames on the left and the objects on the right, with an arrow for each reference. The boxes are ordinary
// elements, so their text can be read aloud and copied, and the arrows are drawn over them once they have their places.
import type { Frame, Place, Slot, State } from "../core/protocol";
import { button, type Child, counted, find, make } from "../dom";
import { LANE_COUNT, routeOf } from "./arrows";
import { Changes } from "./changes";
import { type Cell, placeObjects } from "./placement";

/** The width of an ordinary object and the gap after it, in ems. */
const COLUMN_WIDTH = 10;
/** With fewer, a list and a tree would look alike. It is better to scroll. */
const FEWEST_COLUMNS = 2;

export class Picture {
  private readonly scroller = find("picture", HTMLElement);
  private readonly frames = find("frames", HTMLElement);
  private readonly objects = find("objects", HTMLElement);
  private readonly arrows = find("arrows", SVGGElement);
  private readonly changes = new Changes();
  private references: { row: HTMLElement; dot: HTMLElement; address: number }[] = [];
  private boxes = new Map<number, HTMLElement>();

  constructor(private readonly onFrameChosen: (place: Place) => void) {
    const observer = new ResizeObserver(() => this.drawArrows());
    observer.observe(this.frames);
    observer.observe(this.objects);
  }

  clear(): void {
    this.changes.forget();
  }

  draw(state: State): void {
    this.changes.advance();
    this.references = [];
    this.boxes = new Map();
    this.drawFrames(state);
    this.drawObjects(state);
    this.drawArrows();
    this.revealInnermostFrame();
  }

  // The outermost is at the top, so a call adds a box and moves none.
  private drawFrames({ frames, frameCount, statics }: State): void {
    const parts = frames.map((frame, depth) => this.frameBox(frame, depth === 0)).reverse();
    // Of a deep stack, the adapter gives the innermost calls and main.
    const leftOut = frameCount - frames.length;
    if (leftOut > 0) parts.splice(1, 0, note(`${counted(leftOut, "call")} not drawn`));
    if (statics.length > 0) parts.unshift(this.box("frame", ["static fields"], statics));
    this.frames.replaceChildren(...parts);
  }

  private drawObjects({ statics, frames, objects, objectCount, heapProblem }: State): void {
    const roots = [...statics, ...frames.toReversed().flatMap(({ slots }) => slots)];
    const room = this.scroller.clientWidth - this.frames.offsetWidth - this.frames.offsetLeft;
    const columns = Math.floor(room / (COLUMN_WIDTH * this.em()));
    const cells = placeObjects(roots, objects, Math.max(columns, FEWEST_COLUMNS));
    const grid = make("div", { className: "grid" }, ...cells.map((cell) => this.objectBox(cell)));
    const leftOut = objectCount - objects.length;
    const notes = [];
    if (objectCount === 0) notes.push(note("No objects yet"));
    if (leftOut > 0) notes.push(note(`${counted(leftOut, "more object")} not drawn`));
    if (heapProblem) notes.push(note(heapProblem, "error"));
    this.objects.replaceChildren(...(cells.length > 0 ? [grid] : []), ...notes);
  }

  private frameBox({ name, place, problem, slots }: Frame, isInnermost: boolean): HTMLElement {
    const line = place ? [button(`line ${place.line}`, () => this.onFrameChosen(place), "link")] : [];
    const box = this.box(isInnermost ? "frame is-innermost" : "frame", [name, ...line], slots);
    if (problem) box.append(note(problem, "error"));
    return box;
  }

  private objectBox({ object, row, column }: Cell): HTMLElement {
    const heading = [object.className, make("small", {}, `@${object.address}`)];
    const box = this.box(object.isReachable ? "object" : "object is-garbage", heading, object.slots);
    if (!object.isReachable) box.title = "No variable leads to this object.";
    box.style.gridArea = `${row + 1} / ${column + 1}`;
    this.boxes.set(object.address, box);
    return box;
  }

  // Words that are not variables, such as a return address, are left to the list of memory.
  private box(className: string, heading: Child[], slots: Slot[]): HTMLElement {
    const rows = slots.filter(({ type }) => type !== undefined).map((slot) => this.slotRow(slot));
    return make("div", { className }, make("h4", {}, ...heading), make("dl", {}, ...rows));
  }

  private slotRow({ address, name, word, value, type, refersTo }: Slot): HTMLElement {
    const cell = make("dd", {}, value);
    const className = this.changes.classFor(`${address} ${name}`, word);
    const row = make("div", { className, title: `${type} ${name} = ${value}` }, make("dt", {}, name), cell);
    if (refersTo !== undefined) {
      const dot = make("span", { className: "dot" });
      cell.replaceChildren(make("small", {}, `@${refersTo}`), dot);
      this.references.push({ row, dot, address: refersTo });
    }
    return row;
  }

  private drawArrows(): void {
    const origin = this.arrows.ownerSVGElement?.getBoundingClientRect() ?? new DOMRect();
    const boundsOf = (element: Element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return new DOMRect(x - origin.x, y - origin.y, width, height);
    };
    const em = this.em();
    // In the order of their making, so that an object's arrows keep their colour from one step to the next.
    const addresses = [...this.boxes.keys()].sort((first, second) => first - second);
    const paths = this.references.flatMap(({ row, dot, address }) => {
      const [source, object] = [row.closest(".frame, .object"), this.boxes.get(address)];
      if (!source || !object?.firstElementChild) return [];
      const { x, y, width, height } = boundsOf(dot);
      const ends = {
        dot: { x: x + width / 2, y: y + height / 2 },
        source: boundsOf(source),
        target: boundsOf(object.firstElementChild),
        lane: addresses.indexOf(address) % LANE_COUNT,
      };
      const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
      path.setAttribute("d", routeOf(ends, em));
      path.dataset.lane = dot.dataset.lane = String(ends.lane);
      lightWhilePointedAt(row, [path, object]);
      return [path];
    });
    this.arrows.replaceChildren(...paths);
  }

  private em(): number {
    return parseFloat(getComputedStyle(this.scroller).fontSize);
  }

  private revealInnermostFrame(): void {
    const frame = this.frames.lastElementChild?.getBoundingClientRect();
    const view = this.scroller.getBoundingClientRect();
    if (frame && (frame.bottom > view.bottom || frame.top < view.top)) {
      this.scroller.scrollTop += frame.bottom - view.bottom + frame.height / 2;
    }
  }
}

function note(text: string, kind = ""): HTMLElement {
  return make("p", { className: `note ${kind}` }, text);
}

function lightWhilePointedAt(row: HTMLElement, elements: Element[]): void {
  row.onpointerenter = row.onpointerleave = ({ type }) => {
    for (const element of elements) element.classList.toggle("is-pointed-at", type === "pointerenter");
  };
}
