import type { StoredItem } from "../../../core/items/item.js";
import { fold } from "../../../text/fold.js";
import { mask } from "../../../text/secrets/mask.js";
import { isStopWord } from "../../../text/words/stop-words.js";

const WORD = /\p{L}{2,24}(?![\p{L}\d])|[\p{L}\d]+|[.:!?]/gu;
const READ = 240;
/** A word that more than this share of many statements have tells none of them apart. */
const TOO_COMMON = 0.2;
const FEW = 8;

const wordSet = (words: string) => new Set(words.split(/\s+/));
/** What follows one of these is likely to be a noun. */
const BEFORE_NOUN = wordSet(`the a an our every each all any for in on of to with el la los las un
  una del al de en cada con`);
const VAGUE = wordSet(`new old same first last next one two three use used user project always never
  now only thing way time day days week nuevo nueva mismo misma primer dos tres siempre nunca ahora
  solo usuario proyecto dia dias vez semana redacted`);

/** By its folded singular: how a word is written, and how much it looks like the name of a topic. */
type Words = Map<string, { written: string; worth: number }>;

const keyOf = (folded: string) => folded.replace(/(?<=...)e?s$|(?<=...)e$/, "");

function wordsOf(item: StoredItem): Words {
  const found: Words = new Map();
  const note = (written: string, worth: number) => {
    const key = keyOf(fold(written));
    if (worth > (found.get(key)?.worth ?? 0)) found.set(key, { written, worth });
  };
  for (const label of [item.category, item.subject, ...item.tags]) if (label) note(label, 6);
  const words =
    mask(item.text.slice(0, 2 * READ))
      .slice(0, READ)
      .match(WORD) ?? [];
  for (const [at, word] of words.entries()) {
    const folded = fold(word);
    const isName = word !== word.toLowerCase() && /\p{L}/u.test(words[at - 1] ?? "");
    if (!/^\p{L}{2,24}$/u.test(word) || (word.length < 3 && !isName) || VAGUE.has(folded)) continue;
    if (isStopWord(folded, "en") || isStopWord(folded, "es")) continue;
    const isNoun = isName || BEFORE_NOUN.has(words[at - 1]?.toLowerCase() ?? "");
    // A statement tends to start with what it is about.
    const worth = (isNoun || at === 0 || words[at + 1] === ":" ? 1 : 0.2) * (at < 5 ? 1.5 : 1);
    note(isName ? word : word.toLowerCase(), worth);
  }
  return found;
}

/**
 * A topic for each group of statements: a category, subject or tag, or else the noun that it best
 * shares with other groups. It is a word that a search will find them by.
 */
export function topicsOf(groups: StoredItem[][]): (string | undefined)[] {
  const words = groups.map((items) => {
    const all: Words = new Map();
    for (const [key, { written, worth }] of items.flatMap((item) => [...wordsOf(item)])) {
      all.set(key, { written, worth: worth + (all.get(key)?.worth ?? 0) });
    }
    return all;
  });
  const shared = new Map<string, { written: string; worth: number; count: number }>();
  for (const [key, { written, worth }] of words.flatMap((some) => [...some])) {
    const sum = shared.get(key) ?? { written, worth: 0, count: 0 };
    shared.set(key, { ...sum, worth: sum.worth + worth, count: sum.count + 1 });
  }
  const most = Math.max(FEW, TOO_COMMON * groups.length);
  return words.map((some) => {
    let best: { written?: string; score: number } = { score: 0 };
    for (const [key, { worth }] of some) {
      const all = shared.get(key);
      if (!all || (all.count > most && worth < 6)) continue;
      const score = worth * Math.min(all.worth, FEW);
      if (score > best.score) best = { written: all.written, score };
    }
    return best.written;
  });
}
