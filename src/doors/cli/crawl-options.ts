import type { Command } from "commander";
import { decimal, invalid, oneWay, required, wholeNumber, wholeNumberOrZero } from "./values.js";

export function withCrawlOptions(command: Command): Command {
  return command
    .option("--crawl <url>", "import the website at this address, in place of a path")
    .option("--max-pages <n>", "fetch at most this many pages (default: 200)", wholeNumber)
    .option("--max-depth <n>", "follow links at most this deep (default: 5)", wholeNumberOrZero)
    .option("--max-bytes <n>", "skip pages that are larger (default: 5000000)", wholeNumber)
    .option("--rate <n>", "make at most this many requests a second (default: 4)", decimal)
    .option("--within <path>", "follow only links at or below this path, such as /docs")
    .option("--public-only", "refuse private addresses, unless crawl.allowPrivate is set");
}

const CRAWL_ONLY = ["maxPages", "maxDepth", "maxBytes", "rate", "within", "publicOnly"];

/** The path or the address to import, whichever was given. */
export function sourceOf(path: string | undefined, options: { crawl?: string }, example: string) {
  const { crawl } = options;
  const source = required(oneWay("The source", path, crawl), "A path or --crawl URL", example);
  if (crawl !== undefined) return source;
  if (/^https?:\/\//i.test(source)) {
    throw invalid("That is a web address, not a path.", "Put --crawl before it.");
  }
  const stray = CRAWL_ONLY.find((name) => name in options);
  if (stray === undefined) return source;
  const flag = stray.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
  throw invalid(`--${flag} is for a website, and this imports a path.`, "Leave it out.");
}
