import { extname } from "node:path";
import { systemCode } from "../../../errors.js";
import { parseStoredDate } from "../../dates/dates.js";
import type { ConvertedDocument, ReadJob } from "../documents.js";
import { lockedFile, refusal } from "../refusal.js";
import { documentMarkdown } from "./blocks.js";
import { leftOutWarnings, type Mending } from "./mending.js";
import { mendOpenDocument } from "./open-document.js";
import { all, Parts, textContent } from "./parts.js";
import { mendRtf } from "./rtf.js";
import { mendSlides } from "./slides.js";
import { mendWord } from "./word.js";

/** What programs write when the author gave no title. */
const NO_TITLE = /^(PowerPoint Presentation|Presentación de PowerPoint|Unknown Title)$/;

const OLD_WORD =
  "In Word's old format, a superscript joins its number, hidden text is shown, and equations, comments and page headers are left out. Save it as .docx to avoid that.";

/** A superscript is a tag, or a class of the book's style sheets. */
function mendBook(parts: Parts): void {
  const styles = parts.named(/\.css$/i).flatMap((name) => parts.text(name).split("}"));
  const raised = styles
    .filter((rule) => /vertical-align: ?super|(?<!-)top: ?-0?\.[2-6]/.test(rule))
    .flatMap((rule) => rule.split("{", 1)[0]?.match(/(?<=\.)[\w-]+/g) ?? []);
  const marked = (tag: string, name: string) =>
    name === "sup" || tag.split(/["'\s]/).some((word) => raised.includes(word)) ? `${tag}^` : tag;
  for (const name of parts.named(/\.x?html?$/i)) {
    parts.write(name, parts.text(name).replace(/<(sup|span)\b[^<>]{0,300}>(?=[-−+]?\d)/g, marked));
  }
}

const menders: Record<string, (parts: Parts, mending: Mending) => void> = {
  docx: mendWord,
  pptx: mendSlides,
  odt: mendOpenDocument,
  odp: mendOpenDocument,
  epub: mendBook,
};

function propertiesOf(parts: Parts) {
  const [name = ""] = parts.named(/^(docProps\/core|meta)\.xml$|\.opf$/);
  const root = parts.xml(name);
  const read = (...names: string[]) =>
    textContent(names.flatMap((one) => all(one, root))[0] ?? []).trim();
  const title = read("dc:title");
  const created = parseStoredDate(
    read("dcterms:created", "meta:creation-date").replace(/\.\d+$/, ""),
  );
  const isOwn = title && !NO_TITLE.test(title);
  return { ...(isOwn && { title }), ...(created && { created }) };
}

const converter = () =>
  import("@firecrawl/anydoc").catch(() => {
    const reason = `The reader of this format is not installed for ${process.platform} on ${process.arch}.`;
    throw refusal(`${reason} Save it as PDF first.`);
  });

/** Word, PowerPoint, OpenDocument, RTF and EPUB, each known by its content and not by its name. */
export async function convertOffice({ name, bytes }: ReadJob): Promise<ConvertedDocument> {
  const { formatFromBytes, formatFromExtension, toDocument } = await converter();
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isZip = buffer.toString("latin1", 0, 2) === "PK";
  if (!isZip && buffer.includes("EncryptedPackage", 0, "utf16le")) throw lockedFile();
  const parts = isZip ? await Parts.open(bytes) : undefined;
  const format = formatFromBytes(bytes) ?? formatFromExtension(extname(name));
  const kind = String(format);
  const mending: Mending = { leftOut: new Set(), comments: [], closing: [] };
  if (parts) menders[kind]?.(parts, mending);
  const mended = parts?.zipped() ?? (kind === "rtf" ? mendRtf(bytes, mending) : bytes);
  const document = await toDocument(mended, format).catch((error: unknown) => {
    throw systemCode(error) === "encrypted" ? lockedFile() : error;
  });
  const { markdown, attachments } = documentMarkdown(document, mending);
  if (attachments.length > 0) mending.leftOut.add("any text in its pictures");
  const warnings = [...leftOutWarnings(mending.leftOut), ...(kind === "doc" ? [OLD_WORD] : [])];
  return { ...(parts && propertiesOf(parts)), markdown, attachments, warnings };
}
