import { useSyncExternalStore } from "react";
import { createStore, type Store } from "./store.js";

/** A choice that this browser remembers, and that its other tabs follow. */
function preference<T extends string>(name: string, choices: T[], fallback: T): Store<T> {
  const key = `acervo.${name}`;
  const read = () => choices.find((choice) => choice === localStorage.getItem(key)) ?? fallback;
  const store = createStore(read());
  addEventListener("storage", () => store.set(read()));
  return {
    ...store,
    set(value) {
      localStorage.setItem(key, value);
      store.set(value);
    },
  };
}

export type Language = "en" | "es";
export type Theme = "system" | "light" | "dark";

const spoken = navigator.languages.find((tag) => /^e[ns]\b/.test(tag));
export const language = preference<Language>(
  "language",
  ["en", "es"],
  spoken?.startsWith("es") ? "es" : "en",
);
export const theme = preference<Theme>("theme", ["system", "light", "dark"], "system");

export function useMediaQuery(query: string): boolean {
  return useSyncExternalStore(
    (listener) => {
      const list = matchMedia(query);
      list.addEventListener("change", listener);
      return () => list.removeEventListener("change", listener);
    },
    () => matchMedia(query).matches,
  );
}
