import { resolve } from "node:path";
import type { Session } from "../../core/access/session.js";
import { parseFileRef, writeFileRef } from "../../core/items/file-ref.js";
import { fingerprintOf, holdsQuote } from "../../core/items/gist.js";
import type { Citation, EvidenceState, Message, StoredItem } from "../../core/items/item.js";
import { inEachPart, readItems } from "../../core/items/lookup.js";
import { messageAddresses, transcript } from "../../core/items/messages.js";
import { isLabel, isUrl, splitRef } from "../../core/items/refs.js";
import { stepAddress, stepText } from "../../core/items/steps.js";
import { staysOnDevice } from "../../storage/layout.js";
import { dayOf } from "../../text/dates/time-zone.js";
import { isHiddenPath } from "../../text/hidden-path.js";
import { bearingOf } from "./bearing.js";
import { linesOf, mayCheck, readCitedFile, sealOf } from "./cited-file.js";
import { citedFolder } from "./cited-folder.js";
import { followLines } from "./moved-lines.js";
import { nearestWording } from "./nearest-wording.js";
import { recognisedFile } from "./recognised-path.js";

interface Source {
  /** Differs from the cited ref when lines of a file have moved. */
  ref: string;
  text: string;
  title?: string;
  /** A document that is byte for byte as it was cited. Its `text` is then only the quote. */
  isSealed?: true;
  /** The stored item that it is, or is part of. */
  item?: StoredItem;
}

export interface CheckedEvidence {
  citation: Citation;
  state: EvidenceState;
  source?: Source | undefined;
  /** For a whole file that has changed, what now bears on the record. */
  bearing?: string | undefined;
}

/** What a person has seen when she keeps a record whose evidence is changed or missing. */
export const markOf = ({ source }: CheckedEvidence) =>
  source ? fingerprintOf(source.text) : "missing";

export function needsReview(checked: CheckedEvidence): boolean {
  const troubled = checked.state === "changed" || checked.state === "missing";
  const isUnrelated = checked.bearing !== undefined && checked.bearing === checked.citation.bearing;
  const { reviewed } = checked.citation;
  if (!troubled || isUnrelated) return false;
  return (
    reviewed === undefined || (reviewed !== markOf(checked) && reviewed !== quoteMarkOf(checked))
  );
}

/** Of the words in a lost quote's place, so that an edit elsewhere in the source asks nothing again. */
export function quoteMarkOf(checked: CheckedEvidence): string {
  const { source, citation } = checked;
  if (!source || !citation.quote) return markOf(checked);
  return fingerprintOf(nearestWording(source.text, citation.quote) ?? "");
}

/**
 * Compares evidence with its sources as they are now. Nothing is stored, so no state can be out of
 * date. One instance serves one call, and reads each source once.
 */
export class EvidenceCheck {
  readonly #session: Session;
  readonly #files = new Map<string, string | undefined>();
  readonly #conversations = new Map<string, Message[]>();

  constructor(session: Session) {
    this.#session = session;
  }

  async of(item: StoredItem): Promise<CheckedEvidence[]> {
    const checked: CheckedEvidence[] = [];
    for (const citation of item.evidence) {
      const one = await this.#check(citation, item.brain);
      if (one.state === "changed")
        one.bearing = bearingOf(citation, one.source?.text ?? "", item.text);
      checked.push(one);
    }
    return checked;
  }

  async #check(citation: Citation, brain: string): Promise<CheckedEvidence> {
    const { ref, quote, fingerprint } = citation;
    const { type } = splitRef(ref);
    const unstored = type === "msg" && !fingerprint;
    if (unstored || isLabel(ref) || (!type && isUrl(ref))) return { citation, state: "external" };
    const source =
      type === "file" ? await this.#file(citation, brain) : await this.#stored(citation, brain);
    if (source === "closed") return { citation, state: "external" };
    const isClosed = source?.item && staysOnDevice(source.item.path) && !this.#session.mayUseDevice;
    if (isClosed) return { citation, state: "external" };
    // Runs stay on their device, so what was imported from another cites them unchecked.
    const elsewhere = (type === "run" || type === "step") && !fingerprint;
    if (!source) return { citation, state: type && !elsewhere ? "missing" : "external" };
    // Evidence written by hand has no fingerprint, and can only be checked for being there.
    const intact = quote
      ? holdsQuote(source, quote)
      : !fingerprint || source.isSealed || fingerprint === fingerprintOf(source.text);
    return { citation, source, state: intact ? "verified" : "changed" };
  }

  async #file(
    { ref, root, fingerprint, quote, seal }: Citation,
    brain: string,
  ): Promise<Source | "closed" | undefined> {
    const { path, lines, page } = parseFileRef(splitRef(ref).id);
    const folder = await citedFolder(this.#session, root, brain);
    const named = await recognisedFile(this.#session, path);
    // It is on the machine that an export or a push came from.
    if (isHiddenPath(folder) || isHiddenPath(named)) return "closed";
    const file = resolve(folder, named);
    if (!(await mayCheck(this.#session, file))) return "closed";
    if (seal && seal === sealOf(file, ref, quote)) {
      return { ref, title: named, text: quote ?? "", isSealed: true };
    }
    const key = writeFileRef({ path: file, page });
    if (!this.#files.has(key)) this.#files.set(key, await readCitedFile(file, page));
    const whole = this.#files.get(key);
    if (whole === undefined) return undefined;
    const now = (lines && fingerprint && followLines(whole, lines, fingerprint, quote)) || lines;
    const text = linesOf(whole, now);
    const spills = quote && !holdsQuote({ text }, quote) && holdsQuote({ text: whole }, quote);
    return {
      ref: writeFileRef({ path: named, lines: now, page }),
      title: named,
      text: spills ? whole : text,
    };
  }

  async #stored({ ref, fingerprint }: Citation, brain: string): Promise<Source | undefined> {
    const { type, id } = splitRef(ref);
    if (type === "step") {
      const { run, number } = stepAddress(id);
      const [item] = await this.#items(run, brain);
      const step = item?.steps?.find((one) => one.number === number);
      return step && { ref, item, title: `Step ${number} of ${run}`, text: stepText(step) };
    }
    if (type !== "msg") {
      const [item] = await this.#items(ref, brain);
      const text =
        item?.type === "conversation" ? transcript(await this.#messages(item)) : item?.text;
      return item && { ref, item, title: item.title, text: text ?? "" };
    }
    const sources: Source[] = [];
    for (const address of messageAddresses(id)) {
      for (const item of await this.#items(address.conversation, brain)) {
        const message = (await this.#messages(item)).find(
          (stored) => stored.id === address.message,
        );
        if (message)
          sources.push({
            ref,
            item,
            title: `${message.speaker}, ${dayOf(message.at, this.#session.timeZone)}`,
            text: message.text,
          });
      }
    }
    // A message stored later may go by the same ref, if an id holds a slash.
    return sources.find((source) => fingerprintOf(source.text) === fingerprint) ?? sources[0];
  }

  /** Several brains may have a conversation of one id. That of the citing record comes first. */
  async #items(ref: string, brain: string): Promise<StoredItem[]> {
    const items = await inEachPart(this.#session, async (store) =>
      readItems((await store.itemsForChecks()).where("ref", "=", ref).orderBy("path")),
    );
    const own = items.filter((item) => item.brain === brain);
    return own.length > 0 ? own : items;
  }

  async #messages(conversation: StoredItem): Promise<Message[]> {
    let messages = this.#conversations.get(conversation.path);
    if (!messages) {
      const { openItem } = await import("./item-edits.js");
      messages = (await openItem(this.#session.workspace, conversation)).messages ?? [];
      this.#conversations.set(conversation.path, messages);
    }
    return messages;
  }
}
