import type { Case, Query } from "../quality/case.js";
import { codeSet } from "../quality/sets/code-search.js";
import { codingChats } from "../quality/sets/coding-chats.js";
import { memorySet } from "../quality/sets/memory.js";
import { scifactSet } from "../quality/sets/scifact.js";
import { xquadSet } from "../quality/sets/xquad.js";

const everyNth = <T>(list: T[], n: number) => list.filter((_, at) => at % n === 0);
const isAnswered = ({ evidence }: Query) => evidence.length > 0;

/** Adds as many questions on other subjects as the case has of its own. */
function mixed(one: Case, others: Query[]): Case {
  const own = one.queries.filter(isAnswered);
  const added = everyNth(others, Math.max(1, Math.floor(others.length / own.length)));
  const unanswered = added.slice(0, own.length).map(({ text }) => ({ text, evidence: [] }));
  return { ...one, queries: [...own, ...unanswered] };
}

/** Holds the first half of the paragraphs, so half of the questions have no answer. */
function firstHalf({ id, documents = [], queries }: Case): Case {
  const kept = documents.slice(0, documents.length / 2);
  const asked = everyNth(queries, 3).map((query) => ({
    ...query,
    evidence: query.evidence.filter((one) => kept.some(({ id }) => id === one)),
  }));
  return { id: `${id}-half`, documents: kept, queries: asked };
}

/** Stores and their questions, by name. One with no evidence has no answer in the store. */
export function readTrials(data: string, cache: string): Record<string, () => Case[]> {
  const xquad = (asked: string, stored = asked) => xquadSet(asked, stored).read(data, cache);
  const dialogues = memorySet("locomo").read(data, cache);
  const general = [...xquad("en"), ...dialogues].flatMap(({ queries }) => queries);
  const trivia = xquad("en").flatMap(({ queries }) => queries);
  const [chosenOn, heldOut] = [
    ["storefront", "pipeline"].map(codingChats),
    ["telemetry-gateway", "mobile-app"].map(codingChats),
  ];
  return {
    LoCoMo: () => dialogues.map((one) => mixed(one, trivia)),
    "XQuAD, English": () => xquad("en").map(firstHalf),
    "XQuAD, Spanish on English": () => xquad("es", "en").map(firstHalf),
    "Coding chats": () => chosenOn.map((one) => mixed(one, general)),
    "Held out: XQuAD, Spanish": () => xquad("es").map(firstHalf),
    "Held out: XQuAD, Chinese": () => xquad("zh").map(firstHalf),
    "Held out: SciFact": () => scifactSet.read(data, cache).map((one) => mixed(one, general)),
    "Held out: code": () =>
      codeSet("source")
        .read(data, cache)
        .map((one) => mixed(one, general)),
    "Held out: coding chats": () => heldOut.map((one) => mixed(one, general)),
    "Held out: coding chats, unanswered on their own subject": () => heldOut,
  };
}
