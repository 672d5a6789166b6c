// The script of a worker. Its first message is the compiled core, and each later one calls one of its services.
import { Core, CoreError, type DebugAdapter, type LanguageServer, type Program } from "../../core/core";
import type { Listing } from "../../panes/listing.js";

export interface Call {
  name: string;
  parameters: unknown[];
}

export type Reply = { result: unknown } | { error: string };

export interface AdapterReply {
  messages: string[];
  isBusy: boolean;
}

export type Services = ReturnType<typeof servicesOf>;

function servicesOf(core: Core) {
  let server: LanguageServer | undefined;
  let adapter: DebugAdapter | undefined;
  const useAdapter = (action: (adapter: DebugAdapter) => string[]): AdapterReply => {
    adapter ??= core.startDebugAdapter();
    return { messages: action(adapter), isBusy: adapter.isBusy() };
  };
  return {
    askServer: (message: string) => (server ??= core.startLanguageServer()).receive(message),
    askAdapter: (message: string) => useAdapter((started) => started.receive(message)),
    runSlice: () => useAdapter((started) => started.runSlice()),
    compile: (program: Program) => core.compile(program),
    listings: (program: Program, ids: string[], pass: string) => core.listings(program, ids, pass) as Listing[],
    editions: () => core.editions(),
    /** What is wrong with these edition options, if anything. */
    complaintAbout(flags: string): string {
      try {
        core.editionOf(flags);
        return "";
      } catch (error) {
        if (error instanceof CoreError) return error.message;
        throw error;
      }
    },
  };
}

function answer(services: Services, { name, parameters }: Call): Reply {
  try {
    return { result: Reflect.apply(services[name as keyof Services], undefined, parameters) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

onmessage = (first: MessageEvent<WebAssembly.Module>) => {
  const services = servicesOf(new Core(first.data));
  onmessage = (next: MessageEvent<Call>) => postMessage(answer(services, next.data));
};
