import { HttpError } from "./failure.js";

const MINUTE_MS = 60_000;

/** Each account may spend a minute's requests at once, and earns them back evenly. */
export class RateLimit {
  readonly #accounts = new Map<string, { spent: number; at: number }>();

  spend(account: string, perMinute: number): void {
    if (perMinute === 0) return;
    const now = performance.now();
    const last = this.#accounts.get(account) ?? { spent: 0, at: now };
    const earned = ((now - last.at) * perMinute) / MINUTE_MS;
    const spent = Math.max(0, Math.min(last.spent, perMinute) - earned) + 1;
    if (spent > perMinute) {
      const seconds = Math.ceil((60 * (spent - perMinute)) / perMinute);
      throw new HttpError(
        429,
        "not_permitted",
        `This token is over the limit of ${perMinute} requests a minute (tokens.rateLimit).`,
        `Try again in ${seconds} s. Nothing was changed.`,
        { "retry-after": String(seconds) },
      );
    }
    // Kept in order of use, so that the idle ones are at the front.
    this.#accounts.delete(account);
    this.#accounts.set(account, { spent, at: now });
    for (const [idle, { at }] of this.#accounts) {
      if (now - at < MINUTE_MS) break;
      this.#accounts.delete(idle);
    }
  }
}
