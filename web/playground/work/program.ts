// What the user works on. Saved work and links both hold a Program, and both are read back through `readProgram`.

/** Raise it when a stored Program changes its meaning, and go on reading the older versions. */
export const FORMAT_VERSION = 1;

/** The most that a file or a link may hold. A browser keeps only about five million characters for a page. */
export const MAX_BYTES = 4_000_000;

export interface TextFile {
  name: string;
  text: string;
}

/** The edition options of `djc`. An empty value leaves the choice to the compiler. */
export interface EditionChoice {
  edition: string;
  with: string[];
  without: string[];
  underscores: string;
  precedence: string;
  branch: string;
}

const BACK_ENDS = ["optimised", "unoptimised", "course"] as const;
export type BackEnd = (typeof BACK_ENDS)[number];

export interface Program {
  source: TextFile;
  /** What the user's own compiler made of the source. */
  ownDism: TextFile | null;
  input: string;
  edition: EditionChoice;
  backEnd: BackEnd;
  allWarnings: boolean;
}

export const DEFAULT_EDITION: EditionChoice = {
  edition: "",
  with: [],
  without: [],
  underscores: "",
  precedence: "",
  branch: "",
};

export function newProgram(source: TextFile, edition = DEFAULT_EDITION): Program {
  return { source, ownDism: null, input: "", edition, backEnd: "optimised", allWarnings: false };
}

export function isDism(file: TextFile): boolean {
  return file.name.endsWith(".dism");
}

/** The tools take a name for a path, and tell the language from its ending. */
export function fileName(name: string, ending: ".dj" | ".dism"): string {
  const stem = name.replace(/[/\\\p{C}]/gu, "_").replace(/\.(dj|dism)$/i, "").trim().slice(0, 100);
  return (stem || "program") + ending;
}

/** As on the command line: "--edition=2021 --with=for". */
export function editionFlags(choice: EditionChoice): string {
  return Object.entries(choice)
    .map(([option, value]) => [option, String(value)])
    .filter(([, value]) => value !== "")
    .map(([option, value]) => `--${option}=${value}`)
    .join(" ");
}

/** Checks data from outside, and copies only what belongs to a Program. Throws if anything is amiss. */
export function readProgram(data: unknown): Program {
  const fields = readObject(data);
  const backEnd = readString(fields.backEnd);
  if (!isBackEnd(backEnd)) throw new TypeError("an unknown code generator");
  return {
    source: readFile(fields.source),
    ownDism: fields.ownDism === null ? null : readFile(fields.ownDism, ".dism"),
    input: readString(fields.input),
    edition: readEdition(fields.edition),
    backEnd,
    allWarnings: fields.allWarnings === true,
  };
}

export function isBackEnd(name: string): name is BackEnd {
  return BACK_ENDS.some((backEnd) => backEnd === name);
}

export function readEdition(data: unknown): EditionChoice {
  const fields = readObject(data);
  return {
    edition: readWord(fields.edition),
    with: readList(fields.with).map(readWord),
    without: readList(fields.without).map(readWord),
    underscores: readWord(fields.underscores),
    precedence: readWord(fields.precedence),
    branch: readWord(fields.branch),
  };
}

function readFile(data: unknown, ending?: ".dism"): TextFile {
  const fields = readObject(data);
  const file = { name: readString(fields.name), text: readString(fields.text) };
  return { name: fileName(file.name, ending ?? (isDism(file) ? ".dism" : ".dj")), text: file.text };
}

export function readObject(data: unknown): Record<string, unknown> {
  if (typeof data !== "object" || data === null) throw new TypeError("not an object");
  return data as Record<string, unknown>;
}

export function readList(data: unknown): unknown[] {
  if (!Array.isArray(data)) throw new TypeError("not a list");
  return data;
}

export function readString(data: unknown): string {
  if (typeof data !== "string") throw new TypeError("not a string");
  return data;
}

// The value of one option. With a space in it, it could carry a second option.
function readWord(data: unknown): string {
  const word = readString(data);
  if (!/^[\w-]{0,40}$/.test(word)) throw new TypeError("not a word");
  return word;
}
