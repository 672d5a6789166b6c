// Records in the browser's storage, each with the version of its format. A browser may refuse all access to storage,
// and every page opened from a disk may share one store, so each key has a prefix and nothing here throws.
import { FORMAT_VERSION, readObject } from "./program";

const PREFIX = "djc-playground/";

export class Store {
  constructor(private readonly area: "localStorage" | "sessionStorage") {}

  /** Null if the record is missing, damaged or of another version. Such a record is left as it is. */
  read<Value>(key: string, check: (fields: Record<string, unknown>) => Value): Value | null {
    return attempt(null, () => {
      const fields = readObject(JSON.parse(window[this.area].getItem(PREFIX + key) ?? "null"));
      return fields.version === FORMAT_VERSION ? check(fields) : null;
    });
  }

  /** Whether the browser took it. */
  write(key: string, fields: object): boolean {
    return attempt(false, () => {
      window[this.area].setItem(PREFIX + key, JSON.stringify({ version: FORMAT_VERSION, ...fields }));
      return true;
    });
  }

  remove(key: string): void {
    attempt(undefined, () => {
      window[this.area].removeItem(PREFIX + key);
    });
  }

  keys(): string[] {
    const all = attempt([], () => Object.keys(window[this.area]));
    return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  /** Calls back with the key of each record that another tab writes. */
  watch(onWrite: (key: string) => void): void {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(PREFIX) && newValue !== null) onWrite(key.slice(PREFIX.length));
    });
  }
}

function attempt<Value>(otherwise: Value, action: () => Value): Value {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const sharedStore = new Store("localStorage");
export const tabStore = new Store("sessionStorage");
