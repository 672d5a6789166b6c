// A program in the fragment of a link: `#v=1&program=` and then its JSON, gzipped, in base64. A browser never sends a
// fragment to a server. Gzip's checksum shows when a mail or a chat has cut the link short.
import { pack, unpack } from "../compression";
import { FORMAT_VERSION, MAX_BYTES, type Program, readProgram } from "./program";

/** Chromium opens no address of more than 2 MB, and Firefox none of more than 1 MB. */
const MAX_LINK_LENGTH = 1_000_000;

export async function linkTo(program: Program): Promise<string> {
  const json = JSON.stringify(program);
  const link = `${location.href.split("#")[0]}#v=${FORMAT_VERSION}&program=${await pack(json)}`;
  if (link.length > MAX_LINK_LENGTH || new Blob([json]).size > MAX_BYTES) {
    throw new Error("This program is too large for a link. Save it as a file instead.");
  }
  return link;
}

/** Null if the fragment is not one of ours. Throws a sentence for the user if it cannot be read. */
export async function programIn(fragment: string): Promise<Program | null> {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("v")) return null;
  if (fields.get("v") !== String(FORMAT_VERSION)) {
    throw new Error("This link was made by another version of the playground, and this one cannot read it.");
  }
  try {
    const bytes = await unpack(fields.get("program") ?? "", MAX_BYTES);
    return readProgram(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    const fault = cause instanceof RangeError ? "holds too large a program" : "is damaged, or was cut short";
    throw new Error(`This link ${fault}.`, { cause });
  }
}
