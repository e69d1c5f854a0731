import { useEffect, useEffectEvent, useState } from "react";

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

/** Takes files that are dropped anywhere in the window, and says whether some are over it. */
export function useFileDrop(onDrop: (transfer: DataTransfer) => void): boolean {
  const [depth, setDepth] = useState(0);
  const dropped = useEffectEvent(onDrop);
  useEffect(() => {
    const stop = new AbortController();
    const on = (name: "dragenter" | "dragleave" | "dragover" | "drop", run?: typeof dropped) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer || !carriesFiles(event)) return;
        event.preventDefault();
        // The editor would paste a dropped file's text into the open note.
        event.stopPropagation();
        run?.(event.dataTransfer);
      };
      addEventListener(name, listener, { capture: true, signal: stop.signal });
    };
    on("dragenter", () => setDepth((now) => now + 1));
    on("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    on("dragover");
    on("drop", (transfer) => {
      setDepth(0);
      dropped(transfer);
    });
    return () => stop.abort();
  }, []);
  return depth > 0;
}
