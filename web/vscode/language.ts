// Errors as you type, and all else that the language server gives. The client starts it again if it ends.
import type { Disposable } from "vscode";
import { LanguageClient, PortMessageReader, PortMessageWriter } from "vscode-languageclient/node";

import { readSettings } from "./settings";
import { startThread } from "./threads";

export async function startLanguageClient(): Promise<Disposable> {
  const connect = async () => {
    const { port } = startThread("server", (error) => client.error("The language server failed.", error));
    return { reader: new PortMessageReader(port), writer: new PortMessageWriter(port) };
  };
  const client: LanguageClient = new LanguageClient("dj", "DJ language server", connect, {
    documentSelector: ["dj", "dism"].flatMap((language) => [
      { language, scheme: "file" },
      { language, scheme: "untitled" },
    ]),
    initializationOptions: () => ({ flags: readSettings().flags }),
    synchronize: { configurationSection: "dj" },
  });
  await client.start();
  return client;
}
