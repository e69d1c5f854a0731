import { Parser } from "htmlparser2";
import { limits } from "../../../limits.js";
import { decodeText } from "../../../text/decode.js";
import { refusal } from "../../../text/documents/refusal.js";
import { reasonOf, type Site } from "./site.js";
import { webUrl } from "./urls.js";

/** The parser slows with depth, and no sitemap comes near this. */
const DEEPEST = 50;

/** A sitemap lists pages, an index lists sitemaps, and a text file has an address a line. */
function readSitemap(text: string): { pages: string[]; sitemaps: string[] } {
  if (!text.trimStart().startsWith("<")) {
    return { pages: text.split(/\s+/).filter((line) => /^https?:/.test(line)), sitemaps: [] };
  }
  const found = { pages: [] as string[], sitemaps: [] as string[] };
  const open: string[] = [];
  let written = "";
  const parser = new Parser(
    {
      onopentagname(name) {
        if (open.length > DEEPEST) throw refusal("It is not a sitemap.");
        open.push(name.slice(name.indexOf(":") + 1));
        written = "";
      },
      ontext(piece) {
        written += piece;
      },
      onclosetag() {
        if (open.pop() !== "loc") return;
        if (open.at(-1) === "url") found.pages.push(written.trim());
        if (open.at(-1) === "sitemap") found.sitemaps.push(written.trim());
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return found;
}

/** The pages in the sitemaps that robots.txt names, or else in /sitemap.xml. */
export async function* sitemapPages(site: Site, start: URL, warn: (message: string) => void) {
  const named = await site.sitemaps(start);
  const waiting = new Set(named.length > 0 ? named : ["/sitemap.xml"]);
  let read = 0;
  for (const written of waiting) {
    const url = webUrl(written, start);
    if (!url || !site.holds(url)) continue;
    if (++read > limits.sitemaps) return warn(`Only ${limits.sitemaps} sitemaps were read.`);
    const isPromised = named.length > 0 || read > 1;
    try {
      const { status, body } = await site.get(url, limits.sitemapBytes);
      if (status !== 200 && isPromised) warn(`${url.href}: The server answered ${status}.`);
      const { pages, sitemaps } = readSitemap(decodeText(body));
      for (const sitemap of sitemaps) waiting.add(sitemap);
      for (const page of pages) {
        const address = webUrl(page, url);
        if (address && site.holds(address)) yield address;
      }
    } catch (error) {
      const reason = reasonOf(error);
      if (isPromised) warn(`${url.href}: ${reason}`);
    }
  }
}
