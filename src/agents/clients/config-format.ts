import { AcervoError } from "../../errors.js";

export type KeyPath = (string | number)[];

/** The objects and lists of one file that were empty before `connect`, with their white space. */
export interface Blanks {
  keep(path: KeyPath, space: string): void;
  take(path: KeyPath): string | undefined;
}

/** Edits touch only their own text, and `remove` undoes `put` to the byte. */
export interface ConfigFormat {
  read(text: string): unknown;
  /** Sets a value. An object is merged into the one that is there. */
  put(text: string, path: KeyPath, value: unknown, blanks: Blanks): string;
  /** Removes a value, and whatever held nothing else. */
  remove(text: string, path: KeyPath, blanks: Blanks): string;
}

/** Its message goes on from the name of the file. */
export class ConfigFault extends Error {
  in(file: string): AcervoError {
    const hint = "Mend that file and try again. Nothing was changed.";
    return new AcervoError("configuration", `${file} ${this.message}.`, hint, { cause: this });
  }
}

export const splice = (text: string, from: number, to: number, added = "") =>
  text.slice(0, from) + added + text.slice(to);

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function valueAt(value: unknown, path: KeyPath): unknown {
  return path.reduce<unknown>(
    (holder, key) => (typeof holder === "object" && holder ? Reflect.get(holder, key) : undefined),
    value,
  );
}
