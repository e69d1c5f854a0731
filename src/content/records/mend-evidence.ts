import type { Session } from "../../core/access/session.js";
import { fingerprintOf } from "../../core/items/gist.js";
import type { Citation, StoredItem } from "../../core/items/item.js";
import { limits } from "../../limits.js";
import { redact } from "../../text/secrets/secrets.js";
import { bearingOf } from "./bearing.js";
import { EvidenceCheck } from "./evidence-check.js";
import { nearestWording, wordsOf } from "./nearest-wording.js";

/** Whether an edit takes up a word that the source gained or, if it gained none, drops one that it lost. */
function follows(edit: { before: string; after: string }, lost: string, now: string): boolean {
  const [before, after, was, is] = [
    wordsOf(edit.before),
    wordsOf(edit.after),
    wordsOf(lost),
    wordsOf(now),
  ];
  const gained = [...is].filter((word) => !was.has(word));
  if (gained.length > 0) return gained.some((word) => !before.has(word) && after.has(word));
  return [...was].some((word) => !is.has(word) && before.has(word) && !after.has(word));
}

/**
 * A record's evidence once its text has been brought in line with a source that changed. An edit
 * that is about something else mends nothing. Undefined if nothing is mended.
 */
export async function mendedEvidence(session: Session, item: StoredItem, after: string) {
  const checked = await new EvidenceCheck(session).of(item);
  const evidence = checked.map(({ citation, state, source }): Citation => {
    if (state !== "changed" || !source) return citation;
    const now = nearestWording(source.text, citation.quote ?? after)?.slice(0, limits.quoteLength);
    if (!now || !follows({ before: item.text, after }, citation.quote ?? "", now)) return citation;
    // A secret that a person kept in a note is not copied into a record.
    if (citation.quote && redact(now).count > 0) return citation;
    const cited = { ref: source.ref, quote: citation.quote && now };
    return {
      ...cited,
      root: citation.root,
      fingerprint: fingerprintOf(source.text),
      bearing: bearingOf(cited, source.text, after),
    };
  });
  return evidence.some((one, at) => one !== checked[at]?.citation) ? evidence : undefined;
}
