import { systemCode } from "../errors.js";

/** Why a `fetch` failed. Its own message is only "fetch failed", with the reason underneath. */
export function networkFault(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return networkFault(error.cause);
  return error.message || (systemCode(error) ?? error.name);
}
