import type { Saved } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { messages } from "./messages.js";

/** Says what became of a memory or fact that was just saved. */
export function useSavedText() {
  const t = useMessages(messages);
  return ({ duplicate, redacted, status }: Saved): string => {
    if (duplicate) return t.duplicate;
    const outcome = redacted ? t.redacted : t.saved;
    return status === "proposed" ? `${outcome} ${t.awaitsReview}` : outcome;
  };
}
