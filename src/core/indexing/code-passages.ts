import type { NewPassage } from "../../storage/passage-index.js";
import { chunkCode } from "../../text/code/chunk-code.js";
import { codeLead } from "../../text/code/code-lead.js";
import { definedNames } from "../../text/code/defined-names.js";
import { isCode } from "../../text/code/languages.js";

/** In characters after the path: about 96 tokens, which find a chunk as well as all of it. */
const EMBEDDED = 380;

/** The passages of a text file that is not prose. `path` is within its folder. */
export async function codePassages(path: string, text: string, at: number): Promise<NewPassage[]> {
  const chunks = await chunkCode(path, text);
  return chunks.map((chunk) => {
    const names = isCode(path) ? definedNames(chunk.text) : [];
    const lead = codeLead(path, names);
    return { ...chunk, at, lead, reach: path.length + EMBEDDED, searchable: lead + chunk.text };
  });
}
