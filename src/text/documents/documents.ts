import { extname } from "node:path";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { decodeText, looksBinary } from "../decode.js";
import { detailOf, refusal, refuseOver } from "./refusal.js";

export interface ConvertedDocument {
  title?: string;
  markdown: string;
  /** The markdown of each page, for a format that has pages. */
  pages?: string[];
  /** What could not be read. */
  warnings?: string[];
  created?: number;
  /** The markdown links to each by its name. */
  attachments: { name: string; bytes: Uint8Array }[];
}

interface DocumentFormat {
  format: string;
  extensions: string[];
  maxBytes: number;
  convert(bytes: Uint8Array): Promise<ConvertedDocument>;
}

function textual(bytes: Uint8Array): Uint8Array {
  if (looksBinary(bytes)) throw refusal("It is a binary file, not text.");
  return bytes;
}

export const documentFormats: DocumentFormat[] = [
  {
    format: "PDF",
    extensions: [".pdf"],
    maxBytes: limits.documentBytes,
    convert: async (bytes) => (await import("./pdf-process.js")).readPdf(bytes),
  },
  {
    format: "Word",
    extensions: [".docx"],
    maxBytes: limits.documentBytes,
    convert: async (bytes) => (await import("./docx.js")).convertDocx(bytes),
  },
  {
    format: "HTML",
    extensions: [".html", ".htm"],
    maxBytes: limits.markupBytes,
    convert: async (bytes) => (await import("./html.js")).convertHtml(textual(bytes)),
  },
  {
    format: "CSV",
    extensions: [".csv", ".tsv"],
    maxBytes: limits.csvBytes,
    async convert(bytes) {
      const { csvToMarkdown } = await import("./csv.js");
      return { markdown: csvToMarkdown(decodeText(textual(bytes))), attachments: [] };
    },
  },
];

const formatOf = (name: string) =>
  documentFormats.find(({ extensions }) => extensions.includes(extname(name).toLowerCase()));

export const isDocument = (name: string) => formatOf(name) !== undefined;

/** Throws `invalid_input` with the reason when the file has no text to give. */
export async function convertDocument(name: string, bytes: Uint8Array): Promise<ConvertedDocument> {
  const format = formatOf(name);
  if (!format) throw refusal("It is not a PDF, Word, HTML or CSV file.");
  if (bytes.length === 0) throw refusal("It is empty.");
  refuseOver(format.maxBytes, bytes.length);
  const document = await format.convert(bytes).catch((error: unknown) => {
    if (error instanceof AcervoError) throw error;
    throw refusal(`It is damaged, or is not a ${format.format} file (${detailOf(error)}).`);
  });
  if (document.markdown.trim() === "") throw refusal("It is empty: it holds no text.");
  return document;
}
