import { toAcervoError } from "../../errors.js";
import { type Hint, inEnglish, type NextStep } from "../../next-step.js";
export interface Finding {
  state: "ok" | "warning" | "failed";
  detail: string;
  fix?: string;
  next?: NextStep;
}

const LISTED = 10;

export const ok = (detail: string): Finding => ({ state: "ok", detail });

function fault(state: Finding["state"], detail: string, fix: Hint): Finding {
  return {
    state,
    detail,
    ...(typeof fix === "string" ? { fix } : { fix: inEnglish(fix), next: fix }),
  };
}

export const warning = (detail: string, fix: Hint) => fault("warning", detail, fix);
export const failed = (detail: string, fix: Hint) => fault("failed", detail, fix);

export function failedWith(error: unknown): Finding {
  const { message, hint, next } = toAcervoError(error);
  return failed(message, next ?? hint);
}

export function listed(sentences: string[]): string {
  const more = sentences.length > LISTED ? [`And ${sentences.length - LISTED} more.`] : [];
  return [...sentences.slice(0, LISTED), ...more].join(" ");
}
