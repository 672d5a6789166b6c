// The programs of samples/, which the build puts into the page.
import samples from "embedded:samples";

import type { MenuItem } from "../views/menu";
import type { Desk } from "./desk";
import { isDism, newProgram, type Program, type TextFile } from "./program";

const FIRST = "hello.dj";

export function firstSample(): Program {
  return newProgram(samples.find(({ name }) => name === FIRST) ?? { name: FIRST, text: "" });
}

/** DJ, and then DISM. Each opens in the default edition, which it is written in. */
export function sampleItems(desk: Desk): MenuItem[][] {
  const itemFor = (sample: TextFile) => ({
    title: sample.name,
    detail: summaryOf(sample),
    run: () => desk.open(newProgram(sample)),
  });
  const ordered = samples.toSorted((one, other) => Number(other.name === FIRST) - Number(one.name === FIRST));
  return [ordered.filter((sample) => !isDism(sample)).map(itemFor), ordered.filter(isDism).map(itemFor)];
}

// The start of the comment that each sample opens with.
function summaryOf({ text }: TextFile): string {
  return /\w.*?(?=[.:]\s|, (?:by|with|to) |$)/m.exec(text)?.[0] ?? "";
}
