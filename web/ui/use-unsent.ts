import { useState } from "react";
import { draftPrefix } from "../unsaved.js";

/**
 * State that outlasts its dialog, its screen and its tab, until it is forgotten.
 * Keep in it what an edit began from, so that an old draft cannot overwrite a newer change.
 */
export function useUnsent<T>(name: string, initial: T) {
  const key = draftPrefix("form") + name;
  const [value, setValue] = useState(
    (): T => JSON.parse(localStorage.getItem(key) ?? "null") ?? initial,
  );
  function set(next: T) {
    setValue(next);
    if (next === undefined) return localStorage.removeItem(key);
    try {
      localStorage.setItem(key, JSON.stringify(next));
    } catch {
      // The storage is full, and the form still has it.
    }
  }
  return [value, set, () => localStorage.removeItem(key)] as const;
}
