import { gistOf } from "../../core/items/gist.js";
import type { StoredItem } from "../../core/items/item.js";
import { labelName } from "../../core/items/refs.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import { fold } from "../../text/fold.js";
import { memoize } from "../../text/memoize.js";
import { queryTerms } from "../../text/words/terms.js";

/** How many earlier statements one is compared with. They are also each other's context. */
export const NEIGHBOURS = 8;
/** The opening of a long text says enough about its point. */
const COMPARED_LENGTH = 1000;

export interface Statement {
  text: string;
  subject?: string | undefined;
  vector?: ArrayLike<number> | undefined;
}

export const statementOf = (item: StoredItem): Statement => ({
  text: (hasOwnTitle(item) ? `${item.title}: ${item.text}` : item.text).slice(0, COMPARED_LENGTH),
  subject: item.subject && fold(labelName(item.subject)),
});

// These are matched against folded text, which has no accents.
const CHANGE =
  /\b(now(adays)?|no longer|any ?more|instead|these days|again|still|unchanged|as before|earlier|previous(ly)?|former(ly)?|used to|obsolete|deprecated|moved?|moving|switch(ed|ing)|chang(ed|es to)|replac(ed|es)|migrated|renamed|dropped|stopped|retired|removed|raised|lowered|increased|reduced|extended|postponed|pushed|upgraded|bumped|updated?|correct(ed|ion)|fixed|took over|taken over|left|from \S+( \S+)? to \S*\d|ahora|ya|en (vez|lugar) de|al final|antes era|anterior|obsolet[oa]|sigue|pasa(n|mos|do)? a|paso a|cambi(o|a|an|amos|ado)|migra(mos|do)|sustitu\w+|reemplaz\w+|dej(o|amos|ado)|elimin(o|ado|amos)|sub(e|io|ido) (de|a)|baj(a|o|ado) (de|a)|retras\w+|adelant\w+|ampli(a|o|ado)|mud(o|ado)|corregid[oa]|actualizad[oa])\b/;
const NEGATION =
  /\b(not|no|never|none|nothing|neither|without|cannot|avoid|nunca|jamas|nada|sin|ni|tampoco|prohibido)\b|n['’]t\b/;
const CORRECTION = /^\W*(no+[,.]|nope|nah|wrong|actually|que no|en realidad)/;
/** What follows one of these is ruled out. */
const RULED_OUT =
  /\b(?:not|never|no(?: longer)?|instead of|rather than|nunca|en (?:vez|lugar) de|don['’]?t) (?:use |usa(?:r|mos)? |uses )?([\p{L}\d-]+)/gu;
const DATE_WORD =
  /\b((mon|tues|wednes|thurs|fri|satur|sun)day|lunes|martes|miercoles|jueves|viernes|sabado|domingo|january|february|march|april|june|july|august|september|october|november|december|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre)/g;
const NUMBER = /(?<![\p{L}\d])[-−]?\d+(?:[.,:]\d+)*/gu;
/** A currency, a percentage, or a letter that is a name, as in "plan A". */
const MARK = /[\p{Sc}%]|(?<=[\p{L}\d] )(?!I)\p{Lu}(?![\p{L}\d])/gu;
/** A capitalised word that starts no sentence, or a word shaped like code. */
const NAME = /(?<=[^.:!?\s] +[("'`]?)\p{Lu}[\p{L}\d]+|[\p{L}\d]+(?:[_./][\p{L}\d]+)+/gu;
/** What tends to follow a sentence's subject. */
const PREDICATE =
  /[:;,(]|\b(is|are|was|were|has|have|must|should|can|cannot|may|will|needs?|go|goes|runs?|uses?|lives?|es|son|se|est[aá]n?|ser[aá]n?|van?|tienen?|deben?|usan?|han?)(?![\p{L}\d])/iu;
/** So many of its first words tend to name what a statement is about. */
const OPENING = 3;
const LONGEST_SUBJECT = 5;
const SHORT = 10;

/** Whether a text says that something has changed. */
export const tellsOfChange = (text: string) => CHANGE.test(fold(text.slice(0, COMPARED_LENGTH)));

/** A statement is compared with many others, and in several ways. */
const KEPT = { most: 2000, longest: COMPARED_LENGTH };

const stemsOf = memoize(
  (text) =>
    queryTerms(text).flatMap(({ stop, word, forms }) =>
      // A stem's start is the same in either language, and for most of a word's derivations.
      stop || /^\d/.test(word) ? [] : (forms[0] ?? word).slice(0, 6),
    ),
  KEPT,
);

const read = ({ text }: Statement) => readText(text);

const readText = memoize((text) => {
  const folded = fold(text);
  const stems = stemsOf(text);
  const numbers = (text.match(NUMBER) ?? []).map((number) => number.replace(/:00$/, ""));
  const subject = stemsOf(text.slice(0, Math.max(0, text.search(PREDICATE))));
  const hasSubject = subject.length > 0 && subject.length <= LONGEST_SUBJECT;
  return {
    subject: new Set(hasSubject ? subject : stems.slice(0, OPENING)),
    words: new Set(stems),
    opening: new Set(stems.slice(0, OPENING)),
    values: new Set([...numbers, ...(folded.match(DATE_WORD) ?? [])]),
    names: new Set(stemsOf((text.match(NAME) ?? []).join(" ").replace(/\b\p{L}+days?\b/gu, ""))),
    ruledOut: new Set(stemsOf([...folded.matchAll(RULED_OUT)].map(([, word]) => word).join(" "))),
    corrects: CORRECTION.test(folded),
    changes: CHANGE.test(folded) || CORRECTION.test(folded),
    denies: NEGATION.test(folded),
  };
}, KEPT);

const among = (some: Set<string>, others: Set<string>) =>
  [...some].filter((one) => others.has(one));
const lacks = (some: Set<string>, others: Set<string>) => among(some, others).length < some.size;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

type Read = ReturnType<typeof read>;

const rulesOut = (ours: Read, theirs: Read) =>
  among(ours.ruledOut, theirs.words).some((word) => !theirs.ruledOut.has(word)) && !theirs.denies;

/** Whether the newer denies what the older says, or gives another value in the same words. It is then no repeat. */
export function contradicts(newer: Statement, older: Statement): boolean {
  const [ours, theirs] = [read(newer), read(older)];
  const sameWords = !lacks(ours.words, theirs.words) && !lacks(theirs.words, ours.words);
  const otherValue = lacks(ours.values, theirs.values) && lacks(theirs.values, ours.values);
  const otherWord = lacks(ours.words, theirs.words) && lacks(theirs.words, ours.words);
  return (
    (sameWords && (otherValue || ours.denies !== theirs.denies)) ||
    (ours.corrects && otherWord) ||
    (rulesOut(ours, theirs) && !lacks(theirs.words, ours.words))
  );
}

/** Whether they are one sentence with one telling word changed: an update, or another point. */
export function swapOneWord(newer: Statement, older: Statement): boolean {
  const [ours, theirs] = [stemsOf(newer.text), stemsOf(older.text)];
  return (
    ours.length === theirs.length && ours.filter((word, at) => word !== theirs[at]).length === 1
  );
}

/** Whether the newer has every word and value of the older, and tells of no change. It is then no update. */
export function restates(newer: Statement, older: Statement): boolean {
  const [ours, theirs] = [read(newer), read(older)];
  const keepsAll = !lacks(theirs.words, ours.words) && !lacks(theirs.values, ours.values);
  const addsLittle = ours.words.size <= theirs.words.size + 2 && !lacks(ours.values, theirs.values);
  return keepsAll && addsLittle && ours.denies === theirs.denies && ours.changes === theirs.changes;
}

/** The share of their words that two statements have in common. */
export function overlap(a: Statement, b: Statement): number {
  const [ours, theirs] = [new Set(stemsOf(a.text)), new Set(stemsOf(b.text))];
  return (2 * among(ours, theirs).length) / (ours.size + theirs.size || 1);
}

/** Whether they differ in a number, a date, a name, a negation or roles, which a mere repeat seldom does. */
export function differInParticulars(newer: Statement, older: Statement): boolean {
  const [ours, theirs] = [read(newer), read(older)];
  const marksIn = ({ text }: Statement) => [...new Set(text.match(MARK))].sort().join();
  const otherValue =
    lacks(ours.values, theirs.values) ||
    lacks(theirs.values, ours.values) ||
    marksIn(newer) !== marksIn(older);
  const otherName = lacks(ours.names, theirs.words) && lacks(theirs.names, ours.words);
  // Letter case can have meaning, as in Mb and MB.
  if (newer.text.toLowerCase() === older.text.toLowerCase())
    return gistOf(newer.text) !== gistOf(older.text);
  // Who owes whom depends on the order of the names.
  const namesIn = ({ text }: Statement) => new Set(text.match(/\p{Lu}[\p{L}\d]*/gu));
  const orderOf = (one: Statement, other: Statement) => among(namesIn(one), namesIn(other)).join();
  if (orderOf(newer, older) !== orderOf(older, newer) && !lacks(ours.words, theirs.words))
    return true;
  return otherValue || otherName || ours.denies !== theirs.denies;
}

export type Features = Record<string, number>;

/** What the words say of a statement and each neighbour. A word that many of those have counts for little. */
export function wordFeatures(newer: Statement, neighbours: Statement[]): Features[] {
  const ours = read(newer);
  const all = neighbours.map(read);
  const rows = all.map((theirs) => {
    const weight = (word: string) =>
      1 / (1 + all.filter((other) => other !== theirs && other.words.has(word)).length);
    const mass = (words: Iterable<string>) => sum([...words].map(weight));
    const held = (some: Set<string>, others: Set<string>) =>
      mass(among(some, others)) / (mass(some) || 1);
    const shared = among(ours.words, theirs.words);
    const [newValue, lostValue] = [
      lacks(ours.values, theirs.values),
      lacks(theirs.values, ours.values),
    ];
    const [newName, lostName] = [lacks(ours.names, theirs.words), lacks(theirs.names, ours.words)];
    const [added, lost] = [ours.words.size - shared.length, theirs.words.size - shared.length];
    const opening = (held(ours.opening, theirs.words) + held(theirs.opening, ours.words)) / 2;
    return {
      ofNewer: held(ours.words, theirs.words),
      ofOlder: held(theirs.words, ours.words),
      rareShared: Math.log1p(mass(shared)),
      newerOpening: held(ours.opening, theirs.words),
      olderOpening: held(theirs.opening, ours.words),
      sameOpening: held(ours.opening, theirs.opening),
      otherSubject:
        Number(lacks(ours.opening, theirs.words) && lacks(theirs.opening, ours.words)) * opening,
      newerSubject: held(ours.subject, theirs.words),
      olderSubject: held(theirs.subject, ours.words),
      wholeSubject: Number(
        !lacks(ours.subject, theirs.words) || !lacks(theirs.subject, ours.words),
      ),
      subjectsPart:
        Number(lacks(ours.subject, theirs.words) && lacks(theirs.subject, ours.words)) *
        held(ours.words, theirs.words),
      valuesKept: Number(theirs.values.size > 0 && !lostValue),
      sameWords: Number(added === 0 || lost === 0),
      oneSwapped: Number(added === 1 && lost === 1),
      sharedValue: Number(among(ours.values, theirs.values).length > 0),
      otherValue: Number(newValue && lostValue),
      otherValueOnly: Number(newValue && lostValue) * opening,
      oneSidedValue: Number(newValue !== lostValue),
      sharedName: Math.min(
        1,
        mass(new Set([...among(ours.names, theirs.words), ...among(theirs.names, ours.words)])),
      ),
      otherName: Number(newName && lostName),
      newName: Number(newName),
      lostName: Number(lostName),
      // With few to compare with, any neighbour stands out.
      few: 2 / all.length,
      short: Number(ours.words.size + theirs.words.size <= SHORT),
      rulesOut: Number(rulesOut(ours, theirs)),
      changes: Number(ours.changes),
      changesOpening: Number(ours.changes) * opening,
      otherPolarity: Number(ours.denies !== theirs.denies),
    };
  });
  const shares = rows.map(({ ofNewer, ofOlder }) => (ofNewer + ofOlder) / 2);
  return rows.map((row, at) => ({ ...row, wordLead: leadOf(shares, at, 0) }));
}

/** By how much one value exceeds the best of the others, or falls short of it. */
export const leadOf = (values: number[], at: number, floor: number) =>
  (values[at] ?? 0) - Math.max(floor, ...values.filter((_, other) => other !== at));
