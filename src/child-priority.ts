import { constants, getPriority, setPriority } from "node:os";

/** Lets all that a person waits for go ahead of this process. */
export function lowerPriority(): void {
  // Only root may raise a priority that is lower already.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
