// Finds the words to colour in a row of a listing.

/** A longer row was written by a program, and is not worth the time. */
const LONGEST_COLOURED_ROW = 2000;

/** @type {Record<string, RegExp>} A group's name is the colour of what it matches. */
const SYNTAX = {
  dj: new RegExp(
    "(?<comment>//.*)|\\b(?<number>\\d+)|\\b(?<keyword>assert|bool|class|else|extends|false|final|for|if|instanceof|" +
    "main|nat|new|null|printNat|readNat|static|this|true|while)\\b", "g"),
  tree: /(?<comment>^ ?\d+:)|\b(?<keyword>[A-Z][A-Z_]+)\b(?!\))|\b(?<number>\d+)/g,
  symbols: /\b(?<keyword>class|extends|final|static|field|method|parameter|local|main)\b|(?<number>-?\b\d+)/g,
  ir: /(?<comment>;.*)|(?<label>\bb\d+\b)|(?<keyword>(?<=^\s+|= )[a-z][a-z-]*(?![\w-]|:| =))|\b(?<number>\d+)/g,
  dism: /(?<comment>;.*)|(?<label>#\w+:?)|\b(?<keyword>[a-z]{3})\b|(?<number>-?\d+)/g,
};

/**
 * @param {string} text
 * @param {string} syntax
 * @returns {{colour: string, begin: number, end: number}[]}
 */
export function colouredWords(text, syntax) {
  const pattern = SYNTAX[syntax];
  if (!pattern || text.length > LONGEST_COLOURED_ROW) return [];
  return [...text.matchAll(pattern)].map(({ 0: word, index, groups = {} }) => ({
    colour: Object.keys(groups).find((name) => groups[name]) ?? "",
    begin: index,
    end: index + word.length,
  }));
}
