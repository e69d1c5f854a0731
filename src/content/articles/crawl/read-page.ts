import { extname } from "node:path";
import { AcervoError } from "../../../errors.js";
import type { OnProgress } from "../../../progress.js";
import { isEncoding } from "../../../text/decode.js";
import {
  convertDocument,
  extensionOfType,
  isDocument,
  readText,
} from "../../../text/documents/documents.js";
import { htmlToMarkdown, parseHtml } from "../../../text/documents/html.js";
import { attribute, elementsOf } from "../../../text/documents/html-tree.js";
import { detailOf, refusal } from "../../../text/documents/refusal.js";
import { attachmentsOf } from "../../import/document-importers.js";
import type { Attachment } from "../../import/importer.js";
import { type Reply, USER_AGENT } from "./request.js";

interface WebPage {
  title?: string | undefined;
  markdown: string;
  attachments: Attachment[];
  /** Those that may be followed. */
  links: string[];
  noIndex: boolean;
  warnings: string[];
}

interface PageReading {
  encoding?: string | undefined;
  progress: OnProgress;
}

const TEXT_TYPES = ["text/plain", "text/markdown"];
/** What servers call a file whose kind they do not know, or know only in part. */
const VAGUE_TYPES = [
  "",
  "application/octet-stream",
  "application/zip",
  "application/json",
  "text/rtf",
];

const forbids = (rules: string, what: string) =>
  new RegExp(`(^|[\\s,])(no${what}|none)($|[\\s,])`, "i").test(rules);

function readHtml(html: string, url: URL) {
  try {
    const root = parseHtml(html);
    const addressees = ["robots", USER_AGENT.toLowerCase()];
    const rules = elementsOf(root)
      .filter(({ tagName }) => tagName === "meta")
      .filter((meta) => addressees.includes(attribute(meta, "name").toLowerCase()))
      .map((meta) => attribute(meta, "content"));
    return { ...htmlToMarkdown(root, { baseUrl: url.href, mainContent: true }), rules };
  } catch (error) {
    if (error instanceof AcervoError) throw error;
    throw refusal(`Its HTML cannot be read (${detailOf(error)}).`);
  }
}

function extensionOf(type: string, url: URL): string {
  const named = extname(url.pathname).toLowerCase();
  if (VAGUE_TYPES.includes(type)) return named || (/json|zip|rtf/.test(type) ? "" : ".html");
  if (TEXT_TYPES.includes(type)) return /^\.(ipynb|eml|rtf)$/.test(named) ? named : ".txt";
  return extensionOfType(type) ?? "";
}

async function readContent(
  { url, headers, body }: Reply,
  { encoding: given, progress }: PageReading,
): Promise<Partial<WebPage> & { rules?: string[] }> {
  const [type = "", ...settings] = (headers["content-type"] ?? "").toLowerCase().split(/ *; */);
  const charset = given ?? /charset="?([\w-]+)/.exec(settings.join())?.[1];
  // As in browsers, Latin-1 means Windows-1252.
  const name = charset?.replace(/^(iso-8859-1|latin1|us-ascii)$/, "windows-1252");
  const isLegacy = name !== undefined && isEncoding(name) && !/^utf/i.test(name);
  const encoding = isLegacy ? { name, unlessUnicode: true } : undefined;
  const extension = extensionOf(type.trim(), url);
  if (/^\.(html?|txt|md)$/.test(extension)) {
    const { text, warnings } = readText(body, encoding);
    return { ...(/htm/.test(extension) ? readHtml(text, url) : { markdown: text }), warnings };
  }
  const file = `page${extension}`;
  if (!isDocument(file)) throw refusal(`Acervo does not import ${type || extension} files.`);
  const document = await convertDocument(file, body, { encoding, progress });
  const { title, markdown, warnings = [] } = document;
  return { title, markdown, warnings, attachments: attachmentsOf(document) };
}

/** The main content of what a server sent, and what the page lets a crawler do. */
export async function readPage(reply: Reply, reading: PageReading): Promise<WebPage> {
  if (reply.status !== 200) throw refusal(`The server answered ${reply.status}.`);
  const {
    title,
    markdown = "",
    attachments = [],
    links = [],
    rules = [],
    warnings = [],
  } = await readContent(reply, reading);
  const header = String(reply.headers["x-robots-tag"] ?? "");
  const isForOthers = /^[\w-]{0,50}bot:/i.test(header);
  const all = [isForOthers ? "" : header, ...rules].join(",");
  return {
    title,
    markdown,
    attachments,
    warnings,
    links: forbids(all, "follow") ? [] : links,
    noIndex: forbids(all, "index"),
  };
}
