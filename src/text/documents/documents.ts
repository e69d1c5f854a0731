import { extname } from "node:path";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { OnProgress } from "../../progress.js";
import { decodeDocument, looksBinary, type StatedEncoding } from "../decode.js";
import { withoutMarks } from "../places.js";
import { detailOf, refusal, refuseOver } from "./refusal.js";

export interface ConvertedDocument {
  title?: string;
  /** With the marks of places.ts. */
  markdown: string;
  /** The markdown of each page of a PDF. */
  pages?: string[];
  /** What was left out or guessed. */
  warnings?: string[];
  created?: number;
  /** The markdown links to each by its name, unless it has a `link`. */
  attachments: { name: string; link?: string; bytes: Uint8Array }[];
}

export type Reader = "pdf" | "office" | "workbook" | "mail" | "notebook" | "picture";

export interface ReadJob {
  reader: Reader;
  name: string;
  bytes: Uint8Array;
  encoding?: StatedEncoding | undefined;
  /** For an estimate: no text is recognised, and a line stands for each scanned page. */
  isGlance?: boolean | undefined;
}

export type Read = (
  job: ReadJob,
  progress: OnProgress,
  signal?: AbortSignal,
) => Promise<ConvertedDocument>;

interface DocumentFormat {
  format: string;
  /** Each with the media type under which a server sends it. */
  types: Record<string, string>;
  maxBytes: number;
  /** A reader in the process apart, or a converter of text, whose cost its size bounds. */
  read: Reader | ((text: string) => Promise<ConvertedDocument>);
}

const apart = (format: string, read: Reader, types: Record<string, string>): DocumentFormat => ({
  format,
  types,
  maxBytes: limits.documentBytes,
  read,
});

const OFFICE = "application/vnd.openxmlformats-officedocument";
const OPEN = "application/vnd.oasis.opendocument";

export const documentFormats: DocumentFormat[] = [
  apart("PDF", "pdf", { ".pdf": "application/pdf" }),
  apart("Word", "office", {
    ".docx": `${OFFICE}.wordprocessingml.document`,
    ".docm": "application/vnd.ms-word.document.macroenabled.12",
    ".doc": "application/msword",
  }),
  apart("OpenDocument text", "office", { ".odt": `${OPEN}.text` }),
  apart("RTF", "office", { ".rtf": "application/rtf" }),
  apart("EPUB", "office", { ".epub": "application/epub+zip" }),
  apart("presentation", "office", {
    ".pptx": `${OFFICE}.presentationml.presentation`,
    ".odp": `${OPEN}.presentation`,
  }),
  apart("spreadsheet", "workbook", {
    ".xlsx": `${OFFICE}.spreadsheetml.sheet`,
    ".xlsm": "application/vnd.ms-excel.sheet.macroenabled.12",
    ".xls": "application/vnd.ms-excel",
    ".ods": `${OPEN}.spreadsheet`,
  }),
  apart("mail", "mail", { ".eml": "message/rfc822", ".msg": "application/vnd.ms-outlook" }),
  apart("Jupyter notebook", "notebook", { ".ipynb": "application/x-ipynb+json" }),
  apart("picture", "picture", {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".tif": "image/tiff",
    ".tiff": "image/tiff",
  }),
  {
    format: "HTML",
    types: { ".html": "text/html", ".htm": "application/xhtml+xml" },
    maxBytes: limits.markupBytes,
    read: async (text) => (await import("./html.js")).convertHtml(text),
  },
  {
    format: "CSV",
    types: { ".csv": "text/csv", ".tsv": "text/tab-separated-values" },
    maxBytes: limits.csvBytes,
    async read(text) {
      return { markdown: (await import("./csv.js")).csvToMarkdown(text), attachments: [] };
    },
  },
];

const formatOf = (name: string) =>
  documentFormats.find(({ types }) => extname(name).toLowerCase() in types);

export const isDocument = (name: string) => formatOf(name) !== undefined;
export const isPicture = (name: string) => formatOf(name)?.read === "picture";

export const extensionOfType = (type: string) =>
  documentFormats
    .flatMap(({ types }) => Object.entries(types))
    .find(([, own]) => own === type)?.[0];

/** The text of a file from elsewhere, and a warning if its encoding was guessed. */
export function readText(bytes: Uint8Array, encoding?: StatedEncoding) {
  if (looksBinary(bytes, encoding?.unlessUnicode ? undefined : encoding?.name)) {
    throw refusal("It is a binary file, not text.");
  }
  return decodeDocument(bytes, encoding);
}

export interface ConvertOptions extends Pick<ReadJob, "encoding" | "isGlance"> {
  progress?: OnProgress | undefined;
  signal?: AbortSignal | undefined;
  /** Given by a reader that is in the process apart already. */
  readHere?: Read;
}

async function convert(
  { read }: DocumentFormat,
  job: Omit<ReadJob, "reader">,
  { progress = () => {}, signal, readHere }: ConvertOptions,
): Promise<ConvertedDocument> {
  if (typeof read === "string") {
    const run = readHere ?? (await import("./reader/process.js")).readApart;
    return run({ ...job, reader: read }, progress, signal);
  }
  const { text, warnings } = readText(job.bytes, job.encoding);
  return { ...(await read(text)), warnings };
}

/** Throws `invalid_input` with the reason when the file has no text to give. */
export async function convertDocument(
  name: string,
  bytes: Uint8Array,
  options: ConvertOptions = {},
): Promise<ConvertedDocument> {
  const format = formatOf(name);
  if (!format) throw refusal("It is of a kind that Acervo does not read.");
  if (bytes.length === 0) throw refusal("It is empty.");
  refuseOver(format.maxBytes, bytes.length);
  const job = { name, bytes, encoding: options.encoding, isGlance: options.isGlance };
  const document = await convert(format, job, options).catch((error: unknown) => {
    if (error instanceof AcervoError) throw error;
    const article = /^(EPUB|HTML|Open|RTF)/.test(format.format) ? "an" : "a";
    throw refusal(
      `It is damaged, or is not ${article} ${format.format} file (${detailOf(error)}).`,
    );
  });
  if (withoutMarks(document.markdown).trim() !== "") return document;
  throw refusal(["It is empty: it holds no text.", ...(document.warnings ?? [])].join(" "));
}
