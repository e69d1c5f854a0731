import { useEffect, useEffectEvent } from "react";

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** `mod` is shown as ⌘ or Ctrl, as in `<Kbd>mod+K</Kbd>`. */
export function Kbd({ children }: { children: string }) {
  return <kbd className="kbd">{children.replace("mod+", isApple ? "⌘" : "Ctrl ")}</kbd>;
}

function matches(keys: string, event: KeyboardEvent): boolean {
  const key = keys.replace(/^(mod\+)?(shift\+)?/, "").toLowerCase();
  // Some keyboards need Shift for a symbol, such as "/" on a Spanish one.
  const shiftCounts = /^[a-z]/.test(key);
  return (
    event.key?.toLowerCase() === key &&
    !event.altKey &&
    keys.includes("mod+") === (event.metaKey || event.ctrlKey) &&
    (!shiftCounts || keys.includes("shift+") === event.shiftKey)
  );
}

function belongsToTarget(event: KeyboardEvent): boolean {
  const within = (selector: string) =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (["Enter", " "].includes(event.key) && within("button, a, input, summary")) return true;
  // A filter that still has the focus would take a letter for a choice of its own.
  if (event.key.length === 1 && event.key !== " " && within("[data-hotkeys] select")) return false;
  return within("input:not([type=checkbox]), textarea, select, [contenteditable], [role=menu]");
}

/**
 * Keys are such as "j", "shift+a", "ArrowDown" or "mod+s". They are off while a dialog is open,
 * and those without `mod` are off while someone types.
 */
export function useHotkey(
  keys: string | string[],
  run: (event: KeyboardEvent) => void,
  { enabled = true } = {},
): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const pressed = [keys].flat().find((each) => matches(each, event));
    if (!enabled || !pressed || event.defaultPrevented || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    if (!pressed.includes("mod+") && belongsToTarget(event)) return;
    event.preventDefault();
    run(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
