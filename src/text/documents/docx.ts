import type { Root } from "hast";
import mammoth from "mammoth";
import { limits } from "../../limits.js";
import { parseStoredDate } from "../dates/dates.js";
import type { ConvertedDocument } from "./documents.js";
import { marginParagraphs } from "./docx-margins.js";
import { htmlToMarkdown, parseHtml } from "./html.js";
import { attribute, elementsOf, textOf } from "./html-tree.js";
import { refusal, refuseManyTags, refuseOver } from "./refusal.js";
import { expandedSize, readZip, type ZipEntry } from "./zip.js";

const COMPOUND_FILE = "d0cf11e0";
const NOTE = /^(?:footnote|endnote|comment)-\d+$/;
const WAY_BACK = /^#(?:footnote|endnote|comment)-ref-/;
const styleMap = ["p[style-name='Title'] => h1:fresh", "comment-reference => sup"];

/** Word keeps both encrypted documents and those of the old .doc format in such a container. */
function refuseCompoundFile(bytes: Buffer): void {
  if (bytes.toString("hex", 0, 4) !== COMPOUND_FILE) return;
  if (bytes.includes("EncryptedPackage", 0, "utf16le")) {
    throw refusal("It is protected by a password.", "Save a copy without the password.");
  }
  throw refusal("It is in Word's old .doc format.", "Save it as .docx.");
}

const isMarkup = ({ name }: ZipEntry) => !/\/(media|embeddings|fonts)\//.test(name);

/** Counts only opening tags, since Word writes many times more elements than HTML needs. */
function elementsIn(xml: Buffer): number {
  const [OPEN, SLASH] = [0x3c, 0x2f];
  let count = 0;
  for (let at = xml.indexOf(OPEN); at >= 0; at = xml.indexOf(OPEN, at + 1)) {
    if (xml[at + 1] !== SLASH) count++;
  }
  return count;
}

/** mammoth writes footnotes, endnotes and comments as links into lists at the end. */
function markFootnotes(root: Root): void {
  const elements = elementsOf(root);
  const numbers = new Map<string, number>();
  for (const element of elements) {
    const href = attribute(element, "href");
    if (WAY_BACK.test(href)) Object.assign(element, { tagName: "span", children: [] });
    if (!href.startsWith("#") || !NOTE.test(href.slice(1))) continue;
    const id = numbers.get(href) ?? numbers.size + 1;
    numbers.set(href, id);
    Object.assign(element, { tagName: "footnote-mark", properties: { id } });
  }
  for (const list of elements.filter(({ tagName }) => tagName === "ol" || tagName === "dl")) {
    let id: number | undefined;
    for (const item of list.children.filter((child) => child.type === "element")) {
      if (item.tagName !== "dd") id = numbers.get(`#${attribute(item, "id")}`);
      if (id === undefined) continue;
      list.tagName = "div";
      if (item.tagName === "dt") Object.assign(item, { tagName: "span", children: [] });
      else Object.assign(item, { tagName: "footnote-text", properties: { id } });
    }
  }
}

async function propertiesOf(core: ZipEntry | undefined) {
  const xml = (await core?.read())?.toString() ?? "";
  const read = (name: string) =>
    textOf(parseHtml(new RegExp(`<${name}[^<>]*>([^<]*)<`).exec(xml)?.[1] ?? "")).trim();
  const title = read("dc:title");
  const created = parseStoredDate(read("dcterms:created"));
  return { ...(title && { title }), ...(created && { created }) };
}

export async function convertDocx(bytes: Uint8Array): Promise<ConvertedDocument> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  refuseCompoundFile(buffer);
  const entries = await readZip(buffer);
  refuseOver(
    limits.markupBytes,
    expandedSize(entries.filter(isMarkup)),
    "has text that expands to",
  );
  refuseOver(limits.expandedWordBytes, expandedSize(entries), "expands to");
  // mammoth's own unzipping trusts the declared sizes, so each is checked first.
  let tags = 0;
  for (const entry of entries) {
    const content = await entry.read();
    if (isMarkup(entry)) tags += elementsIn(content);
  }
  refuseManyTags(tags);

  const attachments: ConvertedDocument["attachments"] = [];
  const convertImage = mammoth.images.imgElement(async (image) => {
    const content = await image.readAsBuffer();
    const same = attachments.find((known) => content.equals(known.bytes));
    const extension = /^image\/(?:x-)?(\w+)/.exec(image.contentType)?.[1] ?? "bin";
    const name = same?.name ?? `image-${attachments.length + 1}.${extension}`;
    if (!same) attachments.push({ name, bytes: content });
    return { src: name };
  });
  const options = {
    styleMap,
    convertImage,
    externalFileAccess: false,
    includeEmbeddedStyleMap: false,
  };
  const root = parseHtml((await mammoth.convertToHtml({ buffer }, options)).value);
  markFootnotes(root);
  const properties = await propertiesOf(entries.find(({ name }) => name === "docProps/core.xml"));
  const margins = (await marginParagraphs(entries)).map((paragraph) => `${paragraph}\n`);
  const markdown = [htmlToMarkdown(root).markdown, ...margins].join("\n");
  return { ...properties, markdown, attachments };
}
