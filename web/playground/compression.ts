// Bytes as base64 text of gzip, which is how a link carries a program and how the page carries the core.

/** In the alphabet of URLs, with no padding. */
export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws a RangeError as soon as the result passes `maxBytes`, and another error if the text is damaged. */
export async function unpack(packed: string, maxBytes = Infinity): Promise<ArrayBuffer> {
  const characters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);

  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.byteLength;
    if (size > maxBytes) throw new RangeError("too large");
    chunks.push(next.value);
  }
  return new Blob(chunks).arrayBuffer();
}
