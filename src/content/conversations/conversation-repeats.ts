import type { Message } from "../../core/items/item.js";
import { AcervoError } from "../../errors.js";
import { redact } from "../../text/secrets/secrets.js";
import { REDACTED } from "../../text/secrets/values.js";

/** What the caller gave of a message, before it had an id and a time. */
interface Marks {
  id?: string | null | undefined;
  at?: string | null | undefined;
}

/** What counts as a secret changes between releases, and must not make one text into two. */
function sameText(stored: string, given: string): boolean {
  if (stored === given) return true;
  if (!stored.includes(REDACTED)) return given.includes(REDACTED) && redact(stored).text === given;
  const [held, words] = [stored.split(/\s/), given.split(/\s/)];
  const fits = (word: string, place: number) => word === words[place] || word.includes(REDACTED);
  return held.length === words.length && held.every(fits);
}

/** The length of the longest run that ends `stored` and begins `given` (Knuth, Morris and Pratt). */
function overlap(stored: Message[], given: Message[]): number {
  const keys = (messages: Message[]) => messages.map(({ speaker, text }) => `${speaker}\0${text}`);
  const all = [...keys(given), "", ...keys(stored.slice(-given.length))];
  const lengths = [0];
  for (let place = 1, length = 0; place < all.length; place++) {
    while (length > 0 && all[place] !== all[length]) length = lengths[length - 1] ?? 0;
    if (all[place] === all[length]) length++;
    lengths.push(length);
  }
  return lengths.at(-1) ?? 0;
}

/**
 * How many of the first messages of a call are being sent again. One that matches is no sign of
 * that, since people say "yes" more than once, unless it is all that is stored.
 */
function resentCount(stored: Message[], given: Message[], marks: Marks[]): number {
  const differs = given.findIndex(({ speaker, at, text }, place) => {
    const held = stored[place];
    return (
      held?.speaker !== speaker ||
      !sameText(held.text, text) ||
      (marks[place]?.at && held.at !== at)
    );
  });
  const count = differs < 0 ? given.length : differs;
  if (count === stored.length) return count;
  const run = Math.max(count, overlap(stored, given));
  return run > 1 ? run : 0;
}

const idInUse = (id: string) =>
  new AcervoError(
    "conflict",
    `Two different messages have the id "${id}".`,
    "Give the new one an id of its own. Nothing was changed.",
  );

/** The messages of a call that are not stored yet, each under an id that is free. */
export function newMessages(stored: Message[], given: Message[], marks: Marks[]): Message[] {
  const known = new Map(stored.map((message) => [message.id, message]));
  const resent = resentCount(stored, given, marks);
  const counts = new Map<string, number>();
  const freeId = (derived: string) => {
    const [hash = ""] = derived.split("-");
    let count = counts.get(hash) ?? 1;
    while (known.has(count === 1 ? hash : `${hash}-${count}`)) count++;
    counts.set(hash, count);
    return count === 1 ? hash : `${hash}-${count}`;
  };
  const fresh: Message[] = [];
  for (const [place, message] of given.entries()) {
    const { id, at } = marks[place] ?? {};
    // A day without a time does not tell one "yes" from the next, unless the call holds both.
    const isIdentified = id || (at && (given.length > 1 || /\d:\d/.test(at)));
    const held = isIdentified ? known.get(message.id) : undefined;
    const differs =
      held && (held.speaker !== message.speaker || !sameText(held.text, message.text));
    if (id && differs) throw idInUse(message.id);
    if (isIdentified ? held : place < resent) continue;
    const added = isIdentified ? message : { ...message, id: freeId(message.id) };
    known.set(added.id, added);
    fresh.push(added);
  }
  return fresh;
}
