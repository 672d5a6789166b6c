// The parts of the page that running, debugging and explaining all work with.
import type { Editors } from "./editor/editors";
import type { Layout } from "./views/layout";
import type { Stages } from "./views/stages";
import type { Terminal } from "./views/terminal";
import type { Desk } from "./work/desk";

export interface Page {
  desk: Desk;
  editors: Editors;
  layout: Layout;
  stages: Stages;
  terminal: Terminal;
}
