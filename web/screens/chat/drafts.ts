import { createStore, useStore } from "../../store.js";
import { draftPrefix } from "../../unsaved.js";

const keyOf = (id = "new") => draftPrefix("chat") + id;
const edits = createStore(0);

export const draftOf = (id: string | undefined) => sessionStorage.getItem(keyOf(id)) ?? "";

/** What is typed but not yet stored outlives a reload and a visit to another screen. */
export function setDraft(id: string | undefined, text: string): void {
  if (text === "") sessionStorage.removeItem(keyOf(id));
  else sessionStorage.setItem(keyOf(id), text);
  edits.set(edits.get() + 1);
}

export function useDraft(id: string | undefined): string {
  useStore(edits);
  return draftOf(id);
}
