// One copy of the WebAssembly module, with its own memory. This file is the other half of tools/web/host.h: texts go
// in as arguments, and come out through the function `send`.

/** A file's contents, or nothing if there is no such file. An error that it throws says why the file cannot be read. */
export type FileReader = (location: string) => Uint8Array | undefined;

/** The core refused a call, or could not finish it. The message is a sentence for the user. */
export class CoreError extends Error {}

/** The functions of tools/web/exports.cpp. Their numbers are parameters; their texts are given by `addArgument`. */
export interface Exports {
  listEditions(): void;
  readEdition(): void;
  compile(optimise: boolean, courseLayout: boolean): void;
  explore(optimise: boolean, courseLayout: boolean): void;
  listStages(optimise: boolean): void;
  tellServer(): void;
  tellAdapter(): void;
  runSlice(): void;
  isBusy(): number;
  hasExited(): number;
}

interface Runtime {
  memory: WebAssembly.Memory;
  _initialize(): void;
  addArgument(size: number): number;
  isStackFull(): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** What tools/web/host.cpp expects of `readFile`. */
const FileStatus = { absent: 0, read: 1, unreadable: 2 };

// Flex's scanner and the C library refer to files and to the environment, though the core never uses either.
const unsupported = () => 52; // ENOSYS
const LIBRARY_IMPORTS = {
  wasi_snapshot_preview1: {
    environ_get: unsupported,
    environ_sizes_get: unsupported,
    fd_close: unsupported,
    fd_read: unsupported,
    fd_seek: unsupported,
    fd_write: unsupported,
  },
  env: { emscripten_notify_memory_growth: () => undefined },
};

export class Instance {
  readonly exports: Exports & Runtime;
  /** A call was cut short, so the memory may hold anything. */
  isBroken = false;
  private sent: string[] = [];
  private refusal: string | undefined;

  constructor(module: WebAssembly.Module, readFile: FileReader) {
    const host = {
      send: (address: number, size: number) => this.sent.push(this.textAt(address, size)),
      refuse: (address: number, size: number) => (this.refusal = this.textAt(address, size)),
      readFile: (address: number, size: number) => this.passFile(readFile, this.textAt(address, size)),
    };
    const { exports } = new WebAssembly.Instance(module, { host, ...LIBRARY_IMPORTS });
    this.exports = exports as unknown as Exports & Runtime;
    this.exports._initialize();
  }

  /** Hands over the texts, makes the call, and gives all that it sent. */
  call(texts: readonly (string | Uint8Array)[], invoke: (exports: Exports) => void): string[] {
    if (this.isBroken) throw new CoreError("the compiler has stopped, and must be started again");
    this.sent = [];
    try {
      for (const text of texts) this.addArgument(text);
      invoke(this.exports);
    } catch (error) {
      this.isBroken = true;
      throw new CoreError(this.explain(error), { cause: error });
    }
    const refusal = this.refusal;
    this.refusal = undefined;
    if (refusal !== undefined) throw new CoreError(refusal);
    return this.sent;
  }

  // There are two stacks to run out of. Variables are on one in the module's memory, and calls are on the JavaScript
  // engine's own, whose overflow is an InternalError in Firefox and a RangeError elsewhere.
  private explain(error: unknown): string {
    const isOverflow = error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
    return isOverflow || this.exports.isStackFull()
      ? "this program nests or recurses too deeply for WebAssembly; use the native programs for it"
      : `the compiler failed, which is a bug in djc: ${String(error)}`;
  }

  private passFile(readFile: FileReader, location: string): number {
    let contents;
    try {
      contents = readFile(location);
    } catch (error) {
      this.addArgument(error instanceof Error ? error.message : String(error));
      return FileStatus.unreadable;
    }
    if (contents === undefined) return FileStatus.absent;
    this.addArgument(contents);
    return FileStatus.read;
  }

  private addArgument(text: string | Uint8Array): void {
    const bytes = typeof text === "string" ? encoder.encode(text) : text;
    this.bytesAt(this.exports.addArgument(bytes.length), bytes.length).set(bytes);
  }

  private textAt(address: number, size: number): string {
    return decoder.decode(this.bytesAt(address, size));
  }

  // The buffer is replaced whenever the memory grows, so no view of it is kept.
  private bytesAt(address: number, size: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, address, size);
  }
}
