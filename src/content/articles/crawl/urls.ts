import { unescape as decodeEscapes } from "node:querystring";
import { limits } from "../../../limits.js";

const TRACKING = /^(utm_\w+|gclid|fbclid|msclkid|mc_cid|mc_eid)$/i;
const NOT_TEXT =
  /\.(png|jpe?g|gif|webp|avif|svg|ico|css|m?js|woff2?|ttf|mp[34]|mov|webm|zip|t?gz|tar|dmg|exe)$/i;

/** An http or https address with no credentials, less its fragment and tracking parameters. */
export function webUrl(written: string, base?: URL): URL | undefined {
  if (written.length > limits.refLength || !URL.canParse(written, base?.href)) return undefined;
  const url = new URL(written, base);
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  if (!/[?#]/.test(url.href)) return url;
  url.hash = "";
  const query = url.search.slice(1).split("&");
  url.search = query.filter((pair) => !TRACKING.test(pair.split("=")[0] ?? "")).join("&");
  return url;
}

/** A site is a host and port, with or without `www.`, over http or https. */
export const siteOf = (url: URL) => url.host.replace(/^www\./, "");

export const mayBeText = (url: URL) => !NOT_TEXT.test(url.pathname);

const pathOf = (url: URL) => url.pathname.replace(/\/(index\.(html?|php))?$/i, "");

function queryOf(url: URL): string {
  const query = new URLSearchParams(url.search);
  query.sort();
  return query.toString();
}

/** The same for the usual spellings of one page's address. */
export function pageKey(url: URL): string {
  const query = queryOf(url);
  return `web:${siteOf(url)}${pathOf(url)}${query && `?${query}`}`;
}

const FOLDERS_KEPT = 4;

/** The folders and the name under which a page is kept. */
export function placeOf(url: URL): string[] {
  const names = pathOf(url)
    .split("/")
    .filter(Boolean)
    .map((name) => decodeEscapes(name));
  const stem = (names.pop() ?? "index").replace(
    /(?<=.)\.(html?|php|aspx?|md|txt|pdf|docx|csv)$/i,
    "",
  );
  return [...names.slice(0, FOLDERS_KEPT), `${stem} ${queryOf(url)}`.trim()];
}
