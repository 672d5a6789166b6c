// The settings that package.json declares. They have the names of the debug adapter's launch arguments.
import { workspace } from "vscode";

export interface Settings {
  flags: string;
  layout: "own" | "course";
  optimise: boolean;
}

export function readSettings(): Settings {
  const { flags, layout, optimise } = workspace.getConfiguration().get("dj") as Settings;
  return { flags, layout, optimise };
}
