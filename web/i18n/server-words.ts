import { language } from "../preferences.js";
import { createStore, useStore } from "../store.js";
import { WORDS_BY_LANGUAGE } from "./words.js";

const asItIs = (text: string) => text;
const spanish = createStore(asItIs);

function load() {
  if (language.get() !== "es") return;
  const { status, type } = WORDS_BY_LANGUAGE.es;
  void import("./spanish/index.js").then(({ spanishWith }) =>
    spanish.set(spanishWith({ ...status, ...type })),
  );
}
load();
language.subscribe(load);

/** Puts what the server words, always in English, in the reader's language. */
export function useServerWords(): (text: string) => string {
  const translate = useStore(spanish);
  return useStore(language) === "es" ? translate : asItIs;
}
