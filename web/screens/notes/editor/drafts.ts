import { createStore, useStore } from "../../../store.js";
import { draftPrefix } from "../../../unsaved.js";

export interface Content {
  title: string;
  text: string;
}

/** What was typed and not yet saved. It outlives navigation, a reload and its own note. */
export interface Draft extends Content {
  /** The saved version that the typing started from. */
  base: Content;
  brain: string;
  category: string;
}

/** This module loads after the sign-in, and the page reloads when another person signs in. */
const PREFIX = draftPrefix("document");
/** Drafts that the browser's storage refused, and that closing the tab would lose. */
const unstored = new Set<string>();

function stored(): Map<string, Draft> {
  const found = new Map<string, Draft>();
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    found.set(key.slice(PREFIX.length), JSON.parse(localStorage[key]));
  }
  return found;
}

const drafts = createStore(stored());

export const draftOf = (ref: string) => drafts.get().get(ref);

export function setDraft(ref: string, draft: Draft | undefined): void {
  const next = new Map(drafts.get());
  unstored.delete(ref);
  if (draft) {
    next.set(ref, draft);
    try {
      localStorage.setItem(PREFIX + ref, JSON.stringify(draft));
    } catch {
      unstored.add(ref);
    }
  } else {
    next.delete(ref);
    localStorage.removeItem(PREFIX + ref);
  }
  drafts.set(next);
}

export const useDrafts = () => useStore(drafts);

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  drafts.set(new Map([...stored(), ...[...drafts.get()].filter(([ref]) => unstored.has(ref))]));
});

addEventListener("beforeunload", (event) => {
  if (unstored.size > 0) event.preventDefault();
});
