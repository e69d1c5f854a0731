import { extname } from "node:path";
import { AcervoError } from "../../../errors.js";
import { looksBinary } from "../../../text/decode.js";
import { convertDocument, isDocument } from "../../../text/documents/documents.js";
import { decodeHtml, htmlToMarkdown, parseHtml } from "../../../text/documents/html.js";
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
}

const extensions = new Map([
  ["text/html", ".html"],
  ["application/xhtml+xml", ".html"],
  ["text/plain", ".txt"],
  ["text/markdown", ".txt"],
  ["text/csv", ".csv"],
  ["application/pdf", ".pdf"],
  ["application/vnd.openxmlformats-officedocument.wordprocessingml.document", ".docx"],
]);

const forbids = (rules: string, what: string) =>
  new RegExp(`(^|[\\s,])(no${what}|none)($|[\\s,])`, "i").test(rules);

function readHtml({ url, headers, body }: Reply) {
  try {
    const root = parseHtml(decodeHtml(body, headers["content-type"]));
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

async function readContent(reply: Reply): Promise<Partial<WebPage> & { rules?: string[] }> {
  const { url, headers, body } = reply;
  const type = headers["content-type"]?.split(";")[0]?.trim().toLowerCase() ?? "";
  const isUntyped = type === "" || type === "application/octet-stream";
  const extension = isUntyped ? extname(url.pathname) || ".html" : (extensions.get(type) ?? "");
  if (/^\.(html?|txt|md)$/i.test(extension) && looksBinary(body)) {
    throw refusal("It is a binary file, not text.");
  }
  if (/^\.html?$/i.test(extension)) return readHtml(reply);
  if (/^\.(txt|md)$/i.test(extension))
    return { markdown: decodeHtml(body, headers["content-type"]) };
  const name = `page${extension}`;
  if (!isDocument(name)) throw refusal(`Acervo does not import ${type || extension} files.`);
  const document = await convertDocument(name, body);
  const { title, markdown } = document;
  return { title, markdown, attachments: attachmentsOf(document) };
}

/** The main content of what a server sent, and what the page lets a crawler do. */
export async function readPage(reply: Reply): Promise<WebPage> {
  if (reply.status !== 200) throw refusal(`The server answered ${reply.status}.`);
  const {
    title,
    markdown = "",
    attachments = [],
    links = [],
    rules = [],
  } = await readContent(reply);
  const header = String(reply.headers["x-robots-tag"] ?? "");
  const isForOthers = /^[\w-]{0,50}bot:/i.test(header);
  const all = [isForOthers ? "" : header, ...rules].join(",");
  return {
    title,
    markdown,
    attachments,
    links: forbids(all, "follow") ? [] : links,
    noIndex: forbids(all, "index"),
  };
}
