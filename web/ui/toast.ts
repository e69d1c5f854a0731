import { createStore } from "../store.js";

export interface Toast {
  id: number;
  content: string | Error;
  /** Set if the words are the server's. */
  isNotice: boolean;
  action?: { label: string; run: () => void } | undefined;
}

export const toasts = createStore<Toast[]>([]);
let lastId = 0;

export const dismissToast = (id: number) =>
  toasts.set(toasts.get().filter((each) => each.id !== id));

function show(content: Toast["content"], action?: Toast["action"], isNotice = false): void {
  const others = toasts.get().filter((each) => String(each.content) !== String(content));
  toasts.set([...others.slice(-2), { id: ++lastId, content, action, isNotice }]);
}

/** `toast("Saved")`, `toast("Retired", { label: "Undo", run })` or `toast.error(error)`. */
export const toast = Object.assign((text: string, action?: Toast["action"]) => show(text, action), {
  notice: (text: string) => show(text, undefined, true),
  error: (error: unknown) => show(error instanceof Error ? error : new Error(String(error))),
});
