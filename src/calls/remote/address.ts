import { AcervoError } from "../../errors.js";
import type { Hint } from "../../next-step.js";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

const invalid = (message: string, hint: Hint) => new AcervoError("invalid_input", message, hint);

/** A server's address, and the secret that a sign-in or invitation link carries. */
export function readAddress(given: string, allowHttp: boolean) {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw invalid("The address is not an http or https URL.", "Give one like https://example.com.");
  }
  if (url.username || url.password || url.search) {
    const hint = "Give the server's address alone, or an invitation link.";
    throw invalid("The address holds a user name, a password or a query.", hint);
  }
  if (url.protocol === "http:" && !LOOPBACK.test(url.hostname) && !allowHttp) {
    throw invalid(`Plain http would send your token and your brains to ${url.host} unencrypted.`, {
      step: "option",
      subject: "--allow-http",
      advice: "Use https, or allow http on a network that you trust.",
    });
  }
  const fragment = new URLSearchParams(url.hash.slice(1));
  return {
    url: url.origin + url.pathname.replace(/\/$/, ""),
    token: fragment.get("token") ?? undefined,
    invitation: fragment.get("invite") ?? undefined,
  };
}
