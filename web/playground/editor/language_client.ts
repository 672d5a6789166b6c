// The connection to the language server, which has a worker of its own so that a long compile never holds it up.
import { hoverTooltips, LSPClient, serverCompletion, signatureHelp, type Transport } from "@codemirror/lsp-client";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

import { CoreWorker } from "../core/client";
import { debounced } from "../timing";
import { complain } from "../views/notice";
import { editionFlags, type Program } from "../work/program";
import { showDiagnostics } from "./diagnostics";
import { occurrences } from "./occurrences";

/** The first answer waits for the core to be compiled, which an old phone does slowly. */
const TIMEOUT_MILLISECONDS = 60_000;

export class LanguageClient {
  private readonly core = new CoreWorker();
  private flags = "";
  private hasCrashed = false;

  private readonly syncSoon = debounced(() => {
    this.client.sync();
    if (this.hasCrashed) this.connect();
  });

  private readonly client: LSPClient = new LSPClient({
    timeout: TIMEOUT_MILLISECONDS,
    notificationHandlers: {
      "textDocument/publishDiagnostics": (client, published: lsp.PublishDiagnosticsParams) => {
        void showDiagnostics(client, published);
        return true;
      },
    },
    extensions: [serverCompletion({ override: true }), hoverTooltips(), signatureHelp({ keymap: false })],
  });

  constructor() {
    this.connect();
  }

  /** What an editor needs in order to have the server's help. No two editors may share a name. */
  extensionFor(name: string): Extension {
    const onEdit = EditorView.updateListener.of((update) => {
      if (update.docChanged) this.syncSoon();
    });
    return [this.client.plugin(`file:///${name}`), occurrences, onEdit];
  }

  configure(program: Program): void {
    const flags = editionFlags(program.edition) + (program.allWarnings ? " -Wall" : "");
    if (flags === this.flags) return;
    this.flags = flags;
    this.sendFlags();
  }

  private sendFlags(): void {
    this.client.notification("workspace/didChangeConfiguration", { settings: { dj: { flags: this.flags } } });
  }

  private connect(): void {
    this.hasCrashed = false;
    this.client.disconnect();
    this.client.connect(this.transport());
    this.sendFlags();
  }

  private transport(): Transport {
    let receive: ((message: string) => void) | null = null;
    const deliver = (messages: string[]) => {
      for (const message of messages) receive?.(message);
    };
    // The same text would crash it again, so it is started afresh only after an edit.
    const onCrash = (error: unknown) => {
      this.hasCrashed = true;
      this.core.stop();
      complain(error);
    };
    return {
      send: (message) => {
        if (!this.hasCrashed) this.core.call("askServer", message).then(deliver, onCrash);
      },
      subscribe: (handler) => (receive = handler),
      unsubscribe: () => (receive = null),
    };
  }
}
