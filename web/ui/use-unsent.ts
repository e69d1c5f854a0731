import { useState } from "react";
import { draftPrefix } from "../unsaved.js";

/**
 * State that outlasts its dialog, its screen and a reload, in this tab, until it is forgotten.
 * Keep in it what an edit began from, so that an old draft cannot overwrite a newer change.
 */
export function useUnsent<T>(name: string, initial: T) {
  const key = draftPrefix("form") + name;
  const [value, setValue] = useState(
    (): T => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? initial,
  );
  function set(next: T) {
    setValue(next);
    if (next === undefined) return sessionStorage.removeItem(key);
    try {
      sessionStorage.setItem(key, JSON.stringify(next));
    } catch {
      // The storage is full, and the form still has it.
    }
  }
  return [value, set, () => sessionStorage.removeItem(key)] as const;
}
