// Colours for DJ and DISM, with the keywords of every edition. All else that the editor knows comes from the server.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** Each pattern with the tag of what it matches. The first that matches wins. */
type Rules = [RegExp, string | null][];

const DJ_RULES: Rules = [
  [/^\/\/.*/, "comment"],
  [/^(class|extends|main|static|final|if|else|for|while|assert|new|instanceof|this|printNat|readNat)\b/, "keyword"],
  [/^(nat|bool|[A-Z]\w*)\b/, "typeName"],
  [/^(\d+|(true|false|null)\b)/, "number"],
  [/^\w+/, null],
];

const DISM_RULES: Rules = [
  [/^;.*/, "comment"],
  [/^(add|sub|mul|mov|lod|str|jmp|beq|blt|bgt|rdn|ptn|hlt)\b/, "keyword"],
  [/^#\w+:?/, "labelName"],
  [/^-?\d+/, "number"],
  [/^\w+/, null],
];

function nextToken(stream: StringStream, rules: Rules): string | null {
  const rule = rules.find(([pattern]) => stream.match(pattern));
  if (!rule) stream.next();
  return rule?.[1] ?? null;
}

export const dj = StreamLanguage.define({
  name: "dj",
  startState: () => ({ openBraces: 0 }),
  token(stream, state) {
    if (stream.peek() === "{") state.openBraces++;
    if (stream.peek() === "}" && state.openBraces > 0) state.openBraces--;
    return nextToken(stream, DJ_RULES);
  },
  indent: ({ openBraces }, textAfter, { unit }) => Math.max(0, openBraces - Number(textAfter.startsWith("}"))) * unit,
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/, closeBrackets: { brackets: ["("] } },
});

export const dism = StreamLanguage.define({
  name: "dism",
  token: (stream) => nextToken(stream, DISM_RULES),
  languageData: { commentTokens: { line: ";" }, closeBrackets: { brackets: [] }, wordChars: "#" },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--faint)" },
    { tag: tags.keyword, color: "var(--keyword)" },
    { tag: tags.typeName, color: "var(--accent)" },
    { tag: tags.number, color: "var(--number)" },
    { tag: tags.labelName, color: "var(--label)" },
  ]),
);
