import type { Session } from "../../core/access/session.js";
import { requireStepAt } from "../../core/items/find-step.js";
import { fingerprintOf, holdsQuote } from "../../core/items/gist.js";
import type { Citation } from "../../core/items/item.js";
import { findItem, requireItem } from "../../core/items/lookup.js";
import { transcript } from "../../core/items/messages.js";
import { isLabel, isUrl, splitRef } from "../../core/items/refs.js";
import { AcervoError } from "../../errors.js";
import { bearingOf } from "./bearing.js";
import { openProjectFile, requireQuotable, sealOf } from "./cited-file.js";
import { findMessage } from "./find-message.js";
import { openItem } from "./item-edits.js";
import type { EvidenceInput } from "./record-input.js";

/** What a ref names. Only what is external has no text. */
interface Opened {
  ref: string;
  title?: string;
  text?: string;
  root?: string | undefined;
  file?: string;
}

async function openSource(session: Session, ref: string): Promise<Opened> {
  const { type, id } = splitRef(ref);
  if (type === "file") return openProjectFile(session, id.replace(/^\/\/(?=\/)/, ""));
  if (type === "step") return requireStepAt(session, id);
  if (isUrl(ref) || isLabel(ref)) return { ref };
  if (type === "msg")
    return { ref: `msg:${id}`, text: (await findMessage(session, id))?.message.text };
  const found = type ? await requireItem(session, ref) : await findItem(session, ref);
  const message = found ? undefined : (await findMessage(session, ref))?.message;
  if (message) return { ref: `msg:${ref}`, text: message.text };
  if (!found) {
    throw new AcervoError(
      "not_found",
      `The evidence "${ref}" is neither a record or source here, nor a URL.`,
      "Cite a ref from a search, a URL, msg:CONVERSATION/MESSAGE or file:PATH#L10-24.",
    );
  }
  const { item, messages } = await openItem(session.workspace, found);
  return { ref: item.ref, title: item.title, text: messages ? transcript(messages) : item.text };
}

function misquoted(quote: string, sources: Opened[]): AcervoError {
  for (const { file } of sources) if (file) requireQuotable(file);
  const refs = sources.map(({ ref }) => ref);
  const shown = quote.length > 80 ? `${quote.slice(0, 80)}…` : quote;
  return new AcervoError(
    "invalid_input",
    `The quote "${shown}" is not in ${refs.join(" or ")}.`,
    "Copy the words exactly as the source has them, or leave the quote out.",
  );
}

/** Checks evidence against its sources, and gives it the form in which a record holds it. */
export async function cite(
  session: Session,
  { evidence = [], quote }: EvidenceInput,
  record = "",
): Promise<Citation[]> {
  if (quote && evidence.length === 0) {
    throw new AcervoError(
      "invalid_input",
      "A quote was given without the evidence that it is from.",
      "Add its source as evidence.",
    );
  }
  const sources: (Opened & { quote?: string | undefined })[] = [];
  for (const given of evidence) {
    const source = await openSource(session, given.ref);
    if (given.quote && source.text !== undefined && !holdsQuote(source, given.quote)) {
      throw misquoted(given.quote, [source]);
    }
    sources.push({ ...source, quote: given.quote });
  }
  if (quote) {
    const holding = sources.filter(
      (source) => source.text !== undefined && holdsQuote(source, quote),
    );
    const quoted =
      holding.length > 0
        ? holding
        : sources.filter((source) => source.text === undefined).slice(0, 1);
    if (quoted.length === 0) throw misquoted(quote, sources);
    for (const source of quoted) source.quote ??= quote;
  }
  const citations = sources.map(({ ref, quote, text, root, file }) => {
    const fingerprint = text === undefined ? undefined : fingerprintOf(text);
    return {
      ref,
      quote,
      fingerprint,
      bearing: bearingOf({ ref, quote }, text ?? "", record),
      seal: file && sealOf(file, ref, quote),
      root,
    };
  });
  return mergeCitations([], citations);
}

/** What is cited again keeps its place, and takes the newer fingerprint. */
export function mergeCitations(held: Citation[], added: Citation[]): Citation[] {
  const keyed = [...held, ...added].map((one) => [`${one.ref}\n${one.quote ?? ""}`, one] as const);
  return [...new Map(keyed).values()];
}
