import { caller } from "./me.js";

const PREFIX = "acervo.draft.";

/** What starts the keys of one person's unsaved text, so that a shared browser keeps it apart. */
export function draftPrefix(kind: "document" | "chat" | "form"): string {
  const { name, role } = caller.get();
  // The owner can change their name.
  return `${PREFIX}${kind}/${role === "owner" ? "@owner" : encodeURIComponent(name)}/`;
}

export const hasUnsavedDocuments = () =>
  Object.keys(localStorage).some((key) => key.startsWith(draftPrefix("document")));

export function clearDrafts(): void {
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) {
      if (key.startsWith(PREFIX)) storage.removeItem(key);
    }
  }
}

/** The name, for `useUnsent`, of what is typed for a brain. */
export const brainDraft = (brain: string, what: string) => `brain/${brain}/${what}`;

/** Drafts follow their brain to its new name or, without one, go with it. */
export function moveBrainDrafts(from: string, to?: string): void {
  const prefixOf = (brain: string) => draftPrefix("form") + brainDraft(brain, "");
  for (const [key, draft] of Object.entries<string>({ ...localStorage })) {
    if (!key.startsWith(prefixOf(from))) continue;
    localStorage.removeItem(key);
    if (to) localStorage.setItem(prefixOf(to) + key.slice(prefixOf(from).length), draft);
  }
}
