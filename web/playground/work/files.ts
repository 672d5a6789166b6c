// Text to and from the user's disk.
import { make } from "../dom";
import { MAX_BYTES, type TextFile } from "./program";

/** Asks for files. It never calls back if the user cancels. */
export function chooseFiles(endings: string, onChosen: (files: File[]) => void): void {
  const chooser = make("input", { type: "file", accept: endings, multiple: true });
  chooser.onchange = () => {
    onChosen([...(chooser.files ?? [])]);
  };
  chooser.click();
}

/** Takes UTF-8 and UTF-16, with any line endings. Throws a sentence for the user about anything else. */
export async function readTextFile(file: File): Promise<TextFile> {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is too large: the limit is ${MAX_BYTES / 1e6} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (text.includes("\0")) throw new Error(`${file.name} is not text in UTF-8. Save it as UTF-8, and try again.`);
  return { name: file.name, text: text.replace(/\r\n?/g, "\n") };
}

// By the byte order mark, which the decoder then drops.
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return "utf-8";
}

export function download({ name, text }: TextFile): void {
  // With a type of text, some browsers add ".txt" to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** Takes the files that are dropped anywhere on the page, before the editor can paste them into the program. */
export function acceptDrops(onDrop: (files: File[]) => void): void {
  const handle = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("is-drop-target", event.type === "dragover");
    if (event.type === "drop") onDrop([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle, { capture: true });
}
