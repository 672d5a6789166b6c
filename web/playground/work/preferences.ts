// Choices that belong to the user and not to a program.
import { DEFAULT_EDITION, type EditionChoice, readEdition, readList, readString } from "./program";
import { sharedStore } from "./storage";

export interface Preferences {
  /** A value of CSS's `color-scheme`. */
  colourScheme: string;
  textScale: number;
  /** Empty until the user has chosen. */
  stages: string[];
  /** For new programs and opened files. It is the one that was last chosen. */
  edition: EditionChoice;
}

const RECORD = "preferences";

export const preferences: Preferences = sharedStore.read(RECORD, (fields) => ({
  colourScheme: readString(fields.colourScheme),
  textScale: Number(fields.textScale) || 1,
  stages: readList(fields.stages).map(readString),
  edition: readEdition(fields.edition),
})) ?? { colourScheme: "light dark", textScale: 1, stages: [], edition: DEFAULT_EDITION };

export function prefer(change: Partial<Preferences>): void {
  sharedStore.write(RECORD, Object.assign(preferences, change));
}
