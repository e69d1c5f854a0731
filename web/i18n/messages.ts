import { language } from "../preferences.js";
import { useStore } from "../store.js";

export interface Messages<T> {
  en: T;
  es: T;
}

/** The English words set the shape, so a missing or extra translation does not compile. */
export const defineMessages = <T>(messages: { en: T; es: NoInfer<T> }): Messages<T> => messages;

export const useMessages = <T>(messages: Messages<T>): T => messages[useStore(language)];

/** The chosen language, with the browser's region for it if it has one. */
export const locale = () =>
  navigator.languages.find(
    (tag) => /^\w\w-[A-Z]{2}$/.test(tag) && tag.startsWith(language.get()),
  ) ?? language.get();

/** `plural(3, "# note", "# notes")` is "3 notes". */
export function plural(count: number, one: string, other: string): string {
  const form = new Intl.PluralRules(locale()).select(count) === "one" ? one : other;
  return form.replace("#", count.toLocaleString(locale()));
}

/** The word for a name that may be any other too, which is then shown as it is. */
export const nameIn = (known: Record<string, string>) => (name: string) =>
  new Map(Object.entries(known)).get(name) ?? name;
