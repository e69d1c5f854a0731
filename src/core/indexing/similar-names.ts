import { foldName } from "./fold-name.js";

/** Words that end a company's name and do not tell it from another. */
const LEGAL_FORMS = new Set(
  "inc incorporated corp corporation co company ltd limited llc plc gmbh".split(" "),
);
/** Endings that people leave off a product's name. "QL" goes only after an S: not from GraphQL. */
const PRODUCT_ENDING = /(?<=.{4})(?:js|db|hq)$|(?<=.{2})(?<!s)lang$|(?<=.{5}s)ql$/;
const MINOR_WORDS = new Set(["of", "and", "for", "the", "de"]);
/** One letter tells shorter words apart too often: "trail" and "trial", "Marta" and "Maria". */
const SHORTEST_MISSPELT = 7;
const SHORTEST_WITH_OTHER_VOWEL = 9;

interface Name {
  words: string[];
  /** Without an article or a legal form. */
  core: string[];
  numbers: string;
  isAcronym: boolean;
}

function readName(name: string): Name {
  // "Smith, Jane" is "Jane Smith". The signs of "C++" and "C#" are part of the name.
  const [before = "", after = "", ...more] = foldName(name).replaceAll("&", " and ").split(", ");
  const wordsOf = (text: string) => text.match(/[\p{L}\p{M}\p{N}+#]+/gu) ?? [];
  const isTurned = more.length === 0 && !LEGAL_FORMS.has(wordsOf(after)[0] ?? "");
  const words = (isTurned ? [after, before] : [before, after, ...more]).flatMap(wordsOf);
  const core = words.slice(words.length > 1 && words[0] === "the" ? 1 : 0);
  while (core.length > 1 && LEGAL_FORMS.has(core.at(-1) ?? "")) core.pop();
  const numbers = words.flatMap((word) => word.match(/\p{N}+/gu) ?? []).join(".");
  return { words, core, numbers, isAcronym: /^[A-Z]{3,6}$/.test(name.replaceAll(".", "")) };
}

const stemOf = ({ core }: Name) => core.join("").replace(PRODUCT_ENDING, "");

function singularOf({ core }: Name): string {
  const last = core.at(-1) ?? "";
  const isPlural = last.length > 5 && /[^siu]s$/.test(last);
  return isPlural ? core.join("").slice(0, -1) : core.join("");
}

function initialsOf({ core, isAcronym }: Name): string {
  if (isAcronym) return core.join("");
  const major = core.filter((word) => !MINOR_WORDS.has(word));
  return major.length >= 3 && major.length <= 6 ? major.map((word) => word[0]).join("") : "";
}

/** What swapped, doubled and vowel slips leave alone: the first letter and the set of consonants. */
function skeletonOf(word: string): string {
  if (word.length < SHORTEST_MISSPELT - 1) return word;
  return word[0] + [...new Set(word.replace(/[aeiouy]/g, ""))].sort().join("");
}

/** A slip at either end makes another name too often: "Gabriel" and "Gabriela". */
function isSlip(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (long.length < SHORTEST_MISSPELT || skeletonOf(a) !== skeletonOf(b)) return false;
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (at >= long.length - 1) return false;
  if (long.length > short.length) return short.slice(at) === long.slice(at + 1);
  if (short.slice(at + 1) === long.slice(at + 1)) return long.length >= SHORTEST_WITH_OTHER_VOWEL;
  const isSwapped = short[at] === long[at + 1] && short[at + 1] === long[at];
  return isSwapped && short.slice(at + 2) === long.slice(at + 2);
}

function isMisspelt(a: Name, b: Name): boolean {
  if (a.core.length !== b.core.length) return false;
  const differing = a.core.flatMap((word, at) => (word === b.core[at] ? [] : [at]));
  const [at = 0] = differing;
  return differing.length === 1 && isSlip(a.core[at] ?? "", b.core[at] ?? "");
}

const likenesses: [score: number, holds: (a: Name, b: Name) => boolean][] = [
  [0.98, (a, b) => a.words.join("") === b.words.join("")],
  [0.93, (a, b) => a.core.join("") === b.core.join("")],
  [0.9, (a, b) => stemOf(a) === b.core.join("") || stemOf(b) === a.core.join("")],
  [0.85, (a, b) => singularOf(a) === singularOf(b)],
  [0.82, isMisspelt],
  [0.7, (a, b) => a.isAcronym !== b.isAcronym && initialsOf(a) === initialsOf(b)],
];

/**
 * How likely two names are to be of one thing, by their spelling alone: 0.8 or more for variants,
 * 0.7 for an acronym, and otherwise 0. Names that differ in a number are never alike.
 */
export function alikeNames(a: string, b: string): number {
  if (foldName(a) === foldName(b)) return 1;
  const [ours, theirs] = [readName(a), readName(b)];
  if (ours.numbers !== theirs.numbers || ours.words.length === 0) return 0;
  return likenesses.find(([, holds]) => holds(ours, theirs))?.[0] ?? 0;
}

/** Alike names share at least one of these keys, so only names that do need to be compared. */
export function nameBlocks(text: string): string[] {
  const name = readName(text);
  const { words, core } = name;
  const keys = [words.join(""), core.join(""), stemOf(name), singularOf(name)];
  const initials = initialsOf(name);
  return [
    ...new Set(keys.map((key) => key || foldName(text))),
    `~${core.map(skeletonOf).join(" ")} ${name.numbers}`,
    ...(initials ? [`^${initials}${name.numbers}`] : []),
  ];
}
