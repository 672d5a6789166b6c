// The two editors, of the source and of the user's own DISM, with the tabs that choose between them.
import { find } from "../dom";
import { Tabs } from "../views/tabs";
import type { Desk } from "../work/desk";
import type { Program, TextFile } from "../work/program";
import { Editor } from "./editor";
import { LanguageClient } from "./language_client";
import { showProblems } from "./problems";

export class Editors {
  private readonly language = new LanguageClient();
  readonly source = new Editor(find("source-editor", HTMLElement), "source", this.language);
  readonly ownDism = new Editor(find("own-dism-editor", HTMLElement), "own", this.language);
  /** The one that is on show. */
  front = this.source;

  private readonly sourceTab = find("source-tab", HTMLElement);
  private readonly ownDismTab = find("own-dism-tab", HTMLElement);
  private readonly tabs = new Tabs(find("file-tabs", HTMLElement), (tab) => {
    this.bringForward(tab === this.sourceTab ? this.source : this.ownDism);
  });

  constructor(private readonly desk: Desk) {
    desk.listen({
      opened: (program) => {
        this.follow(program);
        this.source.load(program.source);
        this.ownDism.load(program.ownDism ?? { name: ".dism", text: "" });
        this.bringForward(this.source);
      },
      changed: (program) => {
        this.follow(program);
      },
    });
    this.watch(this.source, "source");
    this.watch(this.ownDism, "ownDism");
  }

  /** Each file of the program, with its editor. */
  get files(): [TextFile, Editor][] {
    const { source, ownDism } = this.desk.program;
    const first: [TextFile, Editor] = [source, this.source];
    return ownDism ? [first, [ownDism, this.ownDism]] : [first];
  }

  get frontFile(): TextFile {
    const { source, ownDism } = this.desk.program;
    return this.front === this.ownDism && ownDism ? ownDism : source;
  }

  bringForward(editor: Editor): void {
    this.front = editor;
    this.source.element.hidden = editor !== this.source;
    this.ownDism.element.hidden = editor !== this.ownDism;
    this.tabs.select(editor === this.source ? this.sourceTab : this.ownDismTab);
    showProblems(editor);
  }

  /** Undo in its editor brings back the text of the one before. */
  setOwnDism(file: TextFile): void {
    this.desk.change({ ownDism: file });
    this.ownDism.replaceText(file.text);
  }

  private follow(program: Program): void {
    this.language.configure(program);
    this.sourceTab.textContent = program.source.name;
    this.ownDismTab.textContent = program.ownDism?.name ?? "";
    this.ownDismTab.hidden = !program.ownDism;
    if (!program.ownDism && this.front === this.ownDism) this.bringForward(this.source);
  }

  private watch(editor: Editor, part: "source" | "ownDism"): void {
    editor.onUpdate((update) => {
      const file = this.desk.program[part];
      if (update.docChanged && file) this.desk.change({ [part]: { ...file, text: update.state.doc.toString() } });
      if (editor === this.front) showProblems(editor, update);
    });
  }
}
