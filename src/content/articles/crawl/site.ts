import { setTimeout as sleep } from "node:timers/promises";
import robotsModule from "robots-parser";
import { AcervoError } from "../../../errors.js";
import { limits } from "../../../limits.js";
import { decodeText } from "../../../text/decode.js";
import { refusal } from "../../../text/documents/refusal.js";
import { type Reply, type RequestOptions, request, USER_AGENT } from "./request.js";
import { siteOf, webUrl } from "./urls.js";

// Its types declare a default export, where the CommonJS module is the function itself.
type Parser = typeof robotsModule extends { default: infer Declared }
  ? Declared
  : typeof robotsModule;
const parseRobots = robotsModule as unknown as Parser;
type Robots = ReturnType<Parser>;

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 5;
const LONGEST_WAIT_SECONDS = 60;

/** Why one address gave nothing. Any other failure ends the crawl, and is thrown again. */
export function reasonOf(error: unknown): string {
  if (error instanceof AcervoError && error.code === "invalid_input") return error.message;
  throw error;
}

/** The only way to a site: one request at a time, paced, on that site, as robots.txt allows. */
export class Site {
  readonly #name: string;
  readonly #options: Omit<RequestOptions, "maxBytes">;
  readonly #robots = new Map<string, Promise<Robots>>();
  #gapMs: number;
  #lastRequest = Number.NEGATIVE_INFINITY;

  constructor(start: URL, options: Omit<RequestOptions, "maxBytes"> & { rate: number }) {
    this.#name = siteOf(start);
    this.#options = options;
    this.#gapMs = 1000 / options.rate;
  }

  holds(url: URL): boolean {
    return siteOf(url) === this.#name;
  }

  async allows(url: URL): Promise<boolean> {
    return (await this.#robotsFor(url)).isAllowed(url.href, USER_AGENT) !== false;
  }

  async sitemaps(url: URL): Promise<string[]> {
    return (await this.#robotsFor(url)).getSitemaps();
  }

  get(url: URL, maxBytes: number): Promise<Reply> {
    return this.#follow(url, maxBytes, async (step) => {
      if (await this.allows(step)) return;
      const subject = step === url ? "It" : `It redirects to ${step.href}, which`;
      throw refusal(`${subject} is disallowed by the site's robots.txt.`);
    });
  }

  async #follow(first: URL, maxBytes: number, admit?: (step: URL) => Promise<void>) {
    let url = first;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      await admit?.(url);
      const reply = await this.#ask(url, maxBytes);
      if (!REDIRECTS.includes(reply.status)) return reply;
      const next = webUrl(reply.headers.location ?? "", url);
      if (!next || !this.holds(next)) {
        throw refusal(`It redirects off the site${next ? `, to ${next.origin}` : ""}.`);
      }
      url = next;
    }
    throw refusal(`It redirects more than ${MOST_REDIRECTS} times.`);
  }

  /** A server that is busy, and says for how long, is asked once more. */
  async #ask(url: URL, maxBytes: number): Promise<Reply> {
    const reply = await this.#paced(url, maxBytes, this.#gapMs);
    const seconds = Number(reply.headers["retry-after"]);
    const willRecover = [429, 503].includes(reply.status) && seconds <= LONGEST_WAIT_SECONDS;
    return willRecover ? this.#paced(url, maxBytes, Math.max(this.#gapMs, seconds * 1000)) : reply;
  }

  async #paced(url: URL, maxBytes: number, gapMs: number): Promise<Reply> {
    const { signal } = this.#options;
    const wait = this.#lastRequest + gapMs - performance.now();
    if (wait > 0) await sleep(Math.ceil(wait), undefined, { signal });
    try {
      return await request(url, { ...this.#options, maxBytes });
    } finally {
      this.#lastRequest = performance.now();
    }
  }

  #robotsFor({ origin }: URL): Promise<Robots> {
    const robots = this.#robots.get(origin) ?? this.#readRobots(new URL("/robots.txt", origin));
    this.#robots.set(origin, robots);
    return robots;
  }

  /** RFC 9309: a missing file allows everything, and one that cannot be had allows nothing. */
  async #readRobots(url: URL): Promise<Robots> {
    const unread = (reason: string) => refusal(`The site's robots.txt cannot be read. ${reason}`);
    const { status, body } = await this.#follow(url, limits.robotsBytes).catch((error: unknown) => {
      throw unread(reasonOf(error));
    });
    if (status >= 500 || status === 429) throw unread(`The server answered ${status}.`);
    const robots = parseRobots(url.href, decodeText(body));
    const delay = robots.getCrawlDelay(USER_AGENT) ?? 0;
    if (delay > LONGEST_WAIT_SECONDS) {
      const limit = `over the limit of ${LONGEST_WAIT_SECONDS}`;
      throw refusal(`The site's robots.txt asks for ${delay} seconds between pages, ${limit}.`);
    }
    this.#gapMs = Math.max(this.#gapMs, delay * 1000);
    return robots;
  }
}
