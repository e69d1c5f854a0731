import { AcervoError } from "../../errors.js";
import type { NewPassage } from "../../storage/passage-index.js";
import { chunkProse } from "../../text/chunks/chunk-prose.js";
import type { Chunking } from "../../text/chunks/chunking.js";
import { chunkCode } from "../../text/code/chunk-code.js";
import { codeLead } from "../../text/code/code-lead.js";
import { definedNames } from "../../text/code/defined-names.js";
import { isCode } from "../../text/code/languages.js";
import { type ConvertOptions, convertDocument, isPicture } from "../../text/documents/documents.js";
import { redact } from "../../text/secrets/secrets.js";
import { kindOf, type ReadFile, type Unread } from "./read-file.js";
import type { FoundFile } from "./walk.js";

/** In characters. */
const EMBEDDED = 2000;
const LONGEST_CONTEXT = 300;

interface Cutting extends Pick<ConvertOptions, "progress" | "isGlance"> {
  chunking: Chunking;
}

const withoutSecrets = (text: string) => redact(text, { keepLines: true }).text;

function prosePassages({ name, modified }: FoundFile, text: string, chunking: Chunking) {
  return chunkProse(withoutSecrets(text), chunking).map((chunk): NewPassage => {
    const lead = `${[name, ...chunk.headings].join(" > ").slice(0, LONGEST_CONTEXT)}\n`;
    return {
      text: chunk.text,
      at: modified,
      lead: lead + chunk.marks,
      reach: EMBEDDED,
      searchable: lead + chunk.text,
      lines: [chunk.firstLine, chunk.lastLine],
    };
  });
}

/** A converted text has no lines of the file's. A PDF's pages are as a ref to one opens them. */
async function documentPassages(
  file: FoundFile,
  bytes: Uint8Array,
  { chunking, ...options }: Cutting,
) {
  const { markdown, pages } = await convertDocument(file.name, bytes, options);
  const passages = prosePassages(file, pages?.join("\n\n") ?? markdown, chunking);
  return passages.map(({ lines: _, ...passage }) => passage);
}

/** In characters after the path: about 96 tokens, which are enough to find most chunks. */
const EMBEDDED_CODE = 380;

/** The passages of a text file that is not prose. `path` is within its folder. */
async function codePassages(path: string, text: string, at: number): Promise<NewPassage[]> {
  const chunks = await chunkCode(path, text);
  return chunks.map((chunk) => {
    const names = isCode(path) ? definedNames(chunk.text) : [];
    const lead = codeLead(path, names);
    return {
      ...chunk,
      at,
      lead,
      reach: path.length + EMBEDDED_CODE,
      searchable: lead + chunk.text,
    };
  });
}

/** Cuts a file into passages without its secrets, or says why it has none. */
export async function filePassages(
  file: FoundFile,
  { bytes, text }: ReadFile,
  cutting: Cutting,
): Promise<NewPassage[] | Unread> {
  const kind = kindOf(file.name);
  if (kind === "prose") return prosePassages(file, text, cutting.chunking);
  if (kind === "code" || kind === "text") {
    return codePassages(file.name, withoutSecrets(text), file.modified);
  }
  try {
    return await documentPassages(file, bytes, cutting);
  } catch (error) {
    if (!(error instanceof AcervoError)) throw error;
    // A picture or an app's shell with no text of its own is nothing to mend.
    const mayLackText = /\.html?$/i.test(file.name) || isPicture(file.name);
    return { skipped: error.message, ...(!mayLackText && { failed: true }) };
  }
}
