// The registers, and the instructions around the next one.
import type { State } from "../core/protocol";
import { find, make } from "../dom";
import { Changes } from "./changes";

const LINES_AROUND = 2;

export class MachineView {
  private readonly registers = find("registers", HTMLElement);
  private readonly instructions = find("instructions", HTMLElement);
  private readonly changes = new Changes();
  private lines: { number: number; text: string }[] = [];

  load(dism: string): void {
    // Lines of comment, and the gaps that line a listing up, would take all of this small box.
    this.lines = dism
      .split("\n")
      .map((line, index) => ({ number: index + 1, text: line.trim().replace(/\s+/g, " ") }))
      .filter(({ text }) => text !== "" && !text.startsWith(";"));
    this.changes.forget();
  }

  draw({ registers, registerRoles, pc, dismLine }: State): void {
    this.changes.advance();
    const cell = (name: string, value: number, className = "") =>
      make("div", { className }, make("dt", {}, name), make("dd", {}, String(value)));
    const nameOf = (index: number) => `R${index} ${registerRoles[index]}`.trim();
    this.registers.replaceChildren(
      ...registers.map((value, index) => cell(nameOf(index), value, this.changes.classFor(index, value))),
      cell("PC", pc),
    );
    this.instructions.replaceChildren(...(dismLine === undefined ? [] : this.linesAround(dismLine)));
  }

  private linesAround(nextLine: number): HTMLElement[] {
    const next = this.lines.findIndex(({ number }) => number === nextLine);
    return Array.from({ length: 2 * LINES_AROUND + 1 }, (_, row) => {
      const text = this.lines[next - LINES_AROUND + row]?.text ?? "";
      return make("div", { className: row === LINES_AROUND ? "is-next" : "", title: text }, text);
    });
  }
}
