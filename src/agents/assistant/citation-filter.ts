import { showRef } from "../../content/records/show.js";
import type { Session } from "../../core/access/session.js";
import { splitRef } from "../../core/items/refs.js";
import { AcervoError } from "../../errors.js";
import { type Citation, LONGEST_REF, splitCitations } from "./cited-text.js";

/** Scripts that are written without spaces must not be held back as one long word. */
const WORD_END = /[\s\u2e80-\ud7af\uff00-\uffef\u0e00-\u0e7f]/;

/** How much of the text can be shown, as nothing that follows can make it part of a citation. */
function settledLength(text: string): number {
  let settled = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === "\n" || at - settled > 2 * LONGEST_REF) [depth, settled] = [0, at];
    else if (char === "[") depth++;
    else if (char === "]") depth = Math.max(0, depth - 1);
    else if (depth === 0 && WORD_END.test(char)) settled = at;
  }
  return settled;
}

/** Passes a reply on as it streams, without the refs that do not exist or are out of reach. */
export class CitationFilter {
  /** All that has been passed on. */
  text = "";
  readonly cited = new Set<string>();
  readonly #session: Session;
  readonly #resolved = new Map<string, string | undefined>();
  #held = "";

  constructor(session: Session) {
    this.#session = session;
  }

  push(delta: string): Promise<string> {
    this.#held += delta;
    return this.#release(settledLength(this.#held));
  }

  /** Ends a paragraph: what comes next, if anything does, starts a new one. */
  async flush(): Promise<string> {
    const rest = await this.#release(this.#held.trimEnd().length);
    this.#held = "\n\n";
    return rest;
  }

  async #release(length: number): Promise<string> {
    const part = this.#held.slice(0, length);
    if (part.trim() === "") return "";
    this.#held = this.#held.slice(length);
    let shown = "";
    for (const piece of splitCitations(part)) {
      shown += typeof piece === "string" ? piece : await this.#checked(piece);
    }
    if (this.text === "") shown = shown.trimStart();
    this.text += shown;
    return shown;
  }

  async #checked({ written: whole, refs, isBracketed }: Citation): Promise<string> {
    const real: string[] = [];
    for (const written of refs) {
      if (!this.#resolved.has(written)) this.#resolved.set(written, await this.#resolve(written));
      const ref = this.#resolved.get(written);
      if (ref) real.push(ref);
    }
    if (real.length === 0) return "";
    for (const ref of real) this.cited.add(ref);
    if (!isBracketed) return whole;
    return (whole.startsWith(" ") ? " " : "") + real.map((ref) => `[${ref}]`).join(" ");
  }

  async #resolve(written: string): Promise<string | undefined> {
    const ref = written.replace(/: /, ":").trim();
    try {
      const shown = await showRef(this.#session, { ref });
      // An opened file is named from the current folder, which the reader may not share.
      return splitRef(ref).type === "file" ? ref : shown.ref;
    } catch (error) {
      if (error instanceof AcervoError && error.code !== "unexpected") return undefined;
      throw error;
    }
  }
}
