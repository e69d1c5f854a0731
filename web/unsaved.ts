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
