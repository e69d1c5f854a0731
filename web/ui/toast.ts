import { createStore } from "../store.js";

export interface Toast {
  id: number;
  content: string | Error;
  action?: { label: string; run: () => void } | undefined;
}

export const toasts = createStore<Toast[]>([]);
let lastId = 0;

export const dismissToast = (id: number) =>
  toasts.set(toasts.get().filter((each) => each.id !== id));

function show(content: Toast["content"], action?: Toast["action"]): void {
  const others = toasts.get().filter((each) => String(each.content) !== String(content));
  toasts.set([...others.slice(-2), { id: ++lastId, content, action }]);
}

/** `toast("Saved")`, `toast("Retired", { label: "Undo", run })` or `toast.error(error)`. */
export const toast = Object.assign((text: string, action?: Toast["action"]) => show(text, action), {
  error: (error: unknown) => show(error instanceof Error ? error : new Error(String(error))),
});
