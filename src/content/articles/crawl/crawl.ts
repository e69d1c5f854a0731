import { limits } from "../../../limits.js";
import type { OnProgress } from "../../../progress.js";
import { digest } from "../../../text/digest.js";
import { refusal } from "../../../text/documents/refusal.js";
import { renderMarkdown } from "../../../text/yaml/front-matter.js";
import type { ConvertedNote, Skipped } from "../../import/importer.js";
import { readPage } from "./read-page.js";
import { reasonOf, Site } from "./site.js";
import { sitemapPages } from "./sitemaps.js";
import { mayBeText, pageKey, placeOf, webUrl } from "./urls.js";

interface CrawlPlan {
  start: URL;
  maxPages: number;
  maxDepth: number;
  maxBytes: number;
  rate: number;
  within: string;
  publicOnly: boolean;
  signal: AbortSignal;
  encoding?: string | undefined;
  progress: OnProgress;
  warn(message: string): void;
}

/** Reads a site breadth first. The pages of its sitemaps count as one link from the start. */
export class Crawl {
  readonly #plan: CrawlPlan;
  readonly #site: Site;
  /** Every page that was found, by key. Iterating a map reaches what is added meanwhile. */
  readonly #found = new Map<string, { url: URL; depth: number }>();
  readonly #read = new Set<string>();
  /** The page that first had each text. */
  readonly #texts = new Map<string, string>();
  readonly #tooDeep = new Set<string>();
  #isFull = false;

  constructor(plan: CrawlPlan) {
    this.#plan = plan;
    this.#site = new Site(plan.start, plan);
    this.#found.set(pageKey(plan.start), { url: plan.start, depth: 0 });
  }

  async *pages(): AsyncGenerator<ConvertedNote | Skipped> {
    const { maxPages, maxDepth, warn } = this.#plan;
    let fetched = 0;
    for (const [key, { url, depth }] of this.#found) {
      if (this.#read.has(key)) continue;
      if (fetched === maxPages) {
        warn(`The crawl stopped at its limit of ${maxPages} pages, and the site has more.`);
        break;
      }
      this.#report(fetched, Math.min(maxPages, this.#found.size));
      try {
        if (await this.#site.allows(url)) fetched++;
        yield* this.#visit(url, depth);
      } catch (error) {
        yield { path: url.href, reason: reasonOf(error) };
      }
      // Only from a start that may be read: robots.txt has then been read too.
      if (depth === 0 && maxDepth > 0 && fetched > 0) await this.#addSitemaps();
    }
    this.#report(fetched, fetched);
    if (this.#isFull) {
      warn(`Only the first ${limits.crawlLinks.toLocaleString("en")} links were noted.`);
    }
    if (this.#tooDeep.size > 0) {
      warn(`Links past the depth limit of ${maxDepth} were not followed (${this.#tooDeep.size}).`);
    }
  }

  #report(done: number, total: number): void {
    if (total > 0) this.#plan.progress({ task: "Crawling pages", done, total, unit: "items" });
  }

  async #addSitemaps(): Promise<void> {
    const { start, maxPages, warn } = this.#plan;
    for await (const url of sitemapPages(this.#site, start, warn)) {
      // A page whose robots.txt cannot be read is left out. `reasonOf` throws any other failure.
      const isAllowed = await this.#site.allows(url).catch((error: unknown) => !reasonOf(error));
      if (isAllowed) this.#add(url, 1);
      if (this.#found.size > 2 * maxPages) break;
    }
  }

  #add(url: URL, depth: number): void {
    const key = pageKey(url);
    const isWanted = this.#site.holds(url) && mayBeText(url) && this.#isWithin(url);
    if (!isWanted || this.#found.has(key) || this.#tooDeep.has(key)) return;
    if (this.#found.size + this.#tooDeep.size >= limits.crawlLinks) this.#isFull = true;
    else if (depth > this.#plan.maxDepth) this.#tooDeep.add(key);
    else this.#found.set(key, { url, depth });
  }

  #isWithin(url: URL): boolean {
    return `${url.pathname}/`.startsWith(this.#plan.within);
  }

  async *#visit(asked: URL, depth: number): AsyncGenerator<ConvertedNote> {
    const reply = await this.#site.get(asked, this.#plan.maxBytes);
    const { url } = reply;
    const key = pageKey(url);
    if (this.#read.has(key)) return;
    this.#read.add(key);
    if (depth > 0 && !this.#isWithin(url))
      throw refusal(`It redirects out of ${this.#plan.within}.`);
    const page = await readPage(reply, this.#plan);
    for (const link of page.links.flatMap((written) => webUrl(written, url) ?? [])) {
      this.#add(link, depth + 1);
    }
    if (page.noIndex) throw refusal("It asks not to be indexed.");
    if (page.markdown.trim() === "") throw refusal("It holds no text. Scripts are not run.");
    const text = digest(`${page.title}\n${page.markdown}`);
    const twin = this.#texts.get(text);
    if (twin) throw refusal(`It has the same text as ${twin}.`);
    this.#texts.set(text, url.href);
    const title = page.title?.slice(0, limits.titleLength);
    yield {
      path: url.href,
      from: key,
      place: placeOf(url),
      markdown: renderMarkdown({ title, source: url.href }, page.markdown.trim()),
      created: Date.now(),
      attachments: page.attachments,
      warnings: page.warnings,
    };
  }
}
