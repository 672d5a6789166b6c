// The tools' reports as they print them, but with each FILE:LINE made a link to that line.
import { button, type Child } from "../dom";
import type { Editors } from "../editor/editors";

export function withLinks(report: string, editors: Editors): Child[] {
  const editorFor = new Map(editors.files.map(([file, editor]) => [file.name, editor]));
  const names = [...editorFor.keys()].map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const parts: Child[] = [];
  let end = 0;
  for (const match of report.matchAll(new RegExp(`(${names.join("|")}):(\\d+)(:\\d+)?`, "g"))) {
    const [text, name = "", line] = match;
    const goThere = () => {
      const editor = editorFor.get(name) ?? editors.source;
      editors.bringForward(editor);
      editor.goTo({ line: Number(line) });
    };
    parts.push(report.slice(end, match.index), button(text, goThere, "link"));
    end = match.index + text.length;
  }
  return [...parts, report.slice(end)];
}
