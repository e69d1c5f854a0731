import { AcervoError } from "../../errors.js";
import type { OnProgress } from "../../progress.js";
import { atPlace } from "../places.js";
import { asDestination } from "../replace-links.js";
import {
  type ConvertedDocument,
  type ConvertOptions,
  convertDocument,
  isDocument,
  type Read,
  type ReadJob,
  readText,
} from "./documents.js";
import { htmlToMarkdown, parseHtml } from "./html.js";
import { attribute, elementsOf } from "./html-tree.js";
import { type MailMessage, parseInternetMail, parseOutlookMail } from "./mail-message.js";
import { leftOutWarnings } from "./office/mending.js";
import { escapeLines, escapeText } from "./plain-markdown.js";

type File = MailMessage["files"][number];

const linkOf = ({ name }: File, at: number) => asDestination(`${at + 1}/${name}`);

/** Pictures from the web are dropped, since loading one tells the sender. */
function bodyOf({ html, text = "", files }: MailMessage): { body: string; shown: Set<File> } {
  const shown = new Set<File>();
  if (!html) return { body: escapeLines(text), shown };
  const root = parseHtml(html);
  for (const image of elementsOf(root).filter(({ tagName }) => tagName === "img")) {
    const at = files.findIndex(({ id }) => `cid:${id}` === attribute(image, "src"));
    const file = files[at];
    image.properties.src = file && linkOf(file, at);
    if (file) shown.add(file);
  }
  return { body: htmlToMarkdown(root).markdown.trim(), shown };
}

async function readAttachment({ name, bytes }: File, options: ConvertOptions) {
  if (/\.(txt|md|ics)$/i.test(name)) {
    const { text, warnings } = readText(bytes);
    return { markdown: escapeLines(text), warnings };
  }
  if (!isDocument(name)) return { markdown: "", warnings: ["It is of a kind that is not read."] };
  const { markdown, warnings = [] } = await convertDocument(name, bytes, options);
  // Its own pictures stay in the attached file.
  return { markdown: markdown.replace(/!\[([^\]\n]*)\]\([^)\n]*\)/g, "$1").trim(), warnings };
}

/** The text of each attachment that can be read follows the message. */
export async function convertMail(
  { bytes, isGlance }: ReadJob,
  progress: OnProgress,
  readHere: Read,
): Promise<ConvertedDocument> {
  const mail = bytes[0] === 0xd0 ? parseOutlookMail(bytes) : await parseInternetMail(bytes);
  const { subject, sent, files } = mail;
  const { body, shown } = bodyOf(mail);
  const headers = Object.entries({ Subject: subject, ...mail.headers })
    .filter(([, value]) => value)
    .map(([name, value]) => `- ${name}: ${escapeText(value.replace(/\s+/g, " "))}`);
  const warnings = leftOutWarnings(mail.leftOut);
  const sections: string[] = [];
  for (const [at, file] of files.entries()) {
    if (shown.has(file)) continue;
    const read = await readAttachment(file, { progress, readHere, isGlance }).catch(
      (error: unknown) => {
        if (!(error instanceof AcervoError)) throw error;
        return { markdown: "", warnings: [error.message] };
      },
    );
    warnings.push(...read.warnings.map((warning) => `Its attachment ${file.name}: ${warning}`));
    const label = escapeText(file.name.replace(/[\s[\]]+/g, " "));
    const heading = `## Attachment: [${label}](${linkOf(file, at)})`;
    sections.push(atPlace({ attachment: file.name }, `${heading}\n\n${read.markdown}`.trim()));
  }
  return {
    ...(subject.trim() && { title: subject.replace(/\s+/g, " ").trim() }),
    ...(sent && { created: sent }),
    markdown: `${[headers.join("\n"), body, ...sections].filter(Boolean).join("\n\n")}\n`,
    attachments: files.map((file, at) => ({ ...file, link: linkOf(file, at) })),
    warnings,
  };
}
