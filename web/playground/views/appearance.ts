// Light or dark, and the size of the text.
import { prefer, type Preferences, preferences } from "../work/preferences";
import type { MenuItem } from "./menu";

const COLOUR_SCHEMES = { "Colours as the system has them": "light dark", Light: "light", Dark: "dark" };
const TEXT_SCALES = { "Ordinary text": 1, "Large text": 1.2, "Text for a projector": 1.5 };

export function applyAppearance(): void {
  document.documentElement.style.colorScheme = preferences.colourScheme;
  document.documentElement.style.setProperty("--text-scale", String(preferences.textScale));
}

export function appearanceItems(): MenuItem[][] {
  return [choicesOf("colourScheme", COLOUR_SCHEMES), choicesOf("textScale", TEXT_SCALES)];
}

function choicesOf<Key extends keyof Preferences>(key: Key, values: Record<string, Preferences[Key]>): MenuItem[] {
  return Object.entries(values).map(([title, value]) => ({
    title,
    isChosen: preferences[key] === value,
    run() {
      prefer({ [key]: value });
      applyAppearance();
    },
  }));
}
