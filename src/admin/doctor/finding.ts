export interface Finding {
  state: "ok" | "warning" | "failed";
  detail: string;
  fix?: string;
}

const LISTED = 10;

export const ok = (detail: string): Finding => ({ state: "ok", detail });
export const warning = (detail: string, fix: string): Finding => ({
  state: "warning",
  detail,
  fix,
});
export const failed = (detail: string, fix: string): Finding => ({ state: "failed", detail, fix });

export function listed(sentences: string[]): string {
  const more = sentences.length > LISTED ? [`And ${sentences.length - LISTED} more.`] : [];
  return [...sentences.slice(0, LISTED), ...more].join(" ");
}
