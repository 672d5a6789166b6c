// The compiler, the language server and the debug adapter, from the WebAssembly module that `make web` builds.
//
// Every call is synchronous and some take long, so use this in a worker. It needs nothing of a browser or of Node. Any
// call may throw a CoreError. To run a program, or to explain another compiler's DISM, launch it in the debug adapter:
// docs/debug-adapter.md has the messages.
import { type Exports, type FileReader, Instance } from "./instance";

export { CoreError, type FileReader } from "./instance";

export interface Program {
  /** The file's name or path, for messages. Each `djc.flags` on the path overrides `flags`. */
  name: string;
  text: string | Uint8Array;
  /** Options on the edition and on warnings, as in "--edition=2021 -Wall". */
  flags?: string;
  /** False is -O0. */
  optimise?: boolean;
  layout?: "own" | "course";
}

export interface Product {
  /** Absent if the program is rejected. */
  text?: string;
  /** The errors or warnings, as djc prints them. */
  report: string;
}

/** Each value is spelled as its option spells it. */
export interface Edition {
  name: string;
  features: string[];
  underscores: string;
  precedence: string;
  branch: string;
}

export interface Editions {
  editions: Edition[];
  defaultName: string;
  /** The values that --with, --underscores, --precedence and --branch can take. */
  choices: { features: string[]; underscores: string[]; precedence: string[]; branch: string[] };
}

/** A message is JSON, without a header. See editor/language/server.h. */
export interface LanguageServer {
  receive(message: string): string[];
}

/** One serves one run. See editor/debug/adapter.h. */
export interface DebugAdapter {
  receive(message: string): string[];
  runSlice(): string[];
  isBusy(): boolean;
  hasExited(): boolean;
}

export class Core {
  private shared: Instance | undefined;

  /** The language server gives `readFile` a URI. All else gives it a path. */
  constructor(
    private readonly module: WebAssembly.Module,
    private readonly readFile: FileReader = () => undefined,
  ) {}

  editions(): Editions {
    return this.askForJson([], (core) => core.listEditions()) as Editions;
  }

  /** The edition that these options give. If they are wrong, the CoreError says how. */
  editionOf(flags: string): Edition {
    return this.askForJson([flags], (core) => core.readEdition()) as Edition;
  }

  /** The text of the .dism file. */
  compile(program: Program): Product {
    return this.make("compile", program);
  }

  /** The page of --emit=html. */
  explore(program: Program): Product {
    return this.make("explore", program);
  }

  /** A listing for each id, as editor/explorer/listings.h describes. `pass` is that of --only. */
  listings(program: Program, ids: readonly string[], pass = ""): unknown[] {
    const texts = [...textsOf(program), pass, ...ids];
    return this.askForJson(texts, (core) => core.listStages(program.optimise ?? true)) as unknown[];
  }

  // A server or an adapter has an instance to itself. So nothing else can break it, and dropping it frees its memory.

  startLanguageServer(): LanguageServer {
    const instance = new Instance(this.module, this.readFile);
    return { receive: (message) => instance.call([message], (core) => core.tellServer()) };
  }

  startDebugAdapter(): DebugAdapter {
    const instance = new Instance(this.module, this.readFile);
    return {
      receive: (message) => instance.call([message], (core) => core.tellAdapter()),
      runSlice: () => instance.call([], (core) => core.runSlice()),
      isBusy: () => !instance.isBroken && instance.exports.isBusy() !== 0,
      hasExited: () => instance.isBroken || instance.exports.hasExited() !== 0,
    };
  }

  private make(product: "compile" | "explore", program: Program): Product {
    const invoke = (core: Exports) => core[product](program.optimise ?? true, program.layout === "course");
    const [report = "", text] = this.ask(textsOf(program), invoke);
    return text === undefined ? { report } : { report, text };
  }

  private askForJson(texts: readonly (string | Uint8Array)[], invoke: (core: Exports) => void): unknown {
    return JSON.parse(this.ask(texts, invoke).join(""));
  }

  private ask(texts: readonly (string | Uint8Array)[], invoke: (core: Exports) => void): string[] {
    if (!this.shared || this.shared.isBroken) this.shared = new Instance(this.module, this.readFile);
    return this.shared.call(texts, invoke);
  }
}

function textsOf(program: Program): (string | Uint8Array)[] {
  return [program.name, program.text, program.flags ?? ""];
}
