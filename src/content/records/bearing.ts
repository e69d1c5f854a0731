import { parseFileRef } from "../../core/items/file-ref.js";
import { fingerprintOf } from "../../core/items/gist.js";
import type { Citation } from "../../core/items/item.js";
import { splitRef } from "../../core/items/refs.js";
import { queryTerms, textTerms } from "../../text/words/terms.js";

/** A heading, a comment or an opened block says what the next line is about. */
const LEADS_ON = /^\s*(#|\/\/|\/?\*|--)|[:{[(=]\s*$/;
const LONGEST_FILE = 300_000;

/**
 * For a whole file that is cited with no quote, the fingerprint of its lines that share a word with
 * the record. Undefined if none does, as any edit may then matter.
 */
export function bearingOf(
  { ref, quote }: Citation,
  file: string,
  record: string,
): string | undefined {
  const { type, id } = splitRef(ref);
  if (type !== "file" || quote || parseFileRef(id).lines || file.length > LONGEST_FILE)
    return undefined;
  const words = new Set(queryTerms(record).flatMap(({ stop, forms }) => (stop ? [] : forms)));
  const lines = file.split("\n").filter((line) => line.trim() !== "");
  const shares = lines.map((line) => textTerms(line).terms.some((term) => words.has(term)));
  const bearing = lines.filter(
    (_, at) => shares[at] || (shares[at - 1] && LEADS_ON.test(lines[at - 1] ?? "")),
  );
  return bearing.length > 0 ? fingerprintOf(bearing.join("\n")) : undefined;
}
