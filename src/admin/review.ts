import * as z from "zod";
import { type CheckedEvidence, EvidenceCheck } from "../content/records/evidence-check.js";
import { type Page, pageFields, readCursor, writeCursor } from "../content/records/list.js";
import { nearestWording } from "../content/records/nearest-wording.js";
import { evidenceOf, withEvidence } from "../content/records/present.js";
import {
  affectedBy,
  awaitsDecision,
  currentVersion,
  versionOf,
} from "../content/records/review-version.js";
import { doubtedItems, proposedPoints, type Waiting } from "../content/records/waiting.js";
import {
  earlierOnPoint,
  LIKELY,
  linksAt,
  type Related,
  readable,
} from "../content/related/relations.js";
import { operation } from "../core/access/operation.js";
import type { Session } from "../core/access/session.js";
import { plainWording } from "../core/items/gist.js";
import { type Evidence, type Item, itemTypes, type StoredItem } from "../core/items/item.js";
import { holdsNow } from "../core/items/life-cycles.js";
import { readItems } from "../core/items/lookup.js";
import { isStatement } from "../core/items/statements.js";
import { lineField, refField } from "../core/workspace/input.js";
import { relateAtOnce } from "../search/relate-at-once.js";

const EXCERPT_LENGTH = 600;

type Summary = Pick<Item, "ref" | "title" | "text">;

export interface OpenedEvidence extends Evidence {
  title?: string | undefined;
  /** The source as it is now, around the quote if there is one. */
  excerpt?: string;
  /** If the source has lost the quote, the words most like it. The excerpt is around them. */
  nearest?: string;
}

export type ReviewItem = Item & {
  /** A yes or no to something proposed, a look at evidence that changed, or at its `fault`. */
  waitsFor: "decision" | "evidence" | "mending";
  /** Give it back in a decision's `seen`, which then fails if the item has changed meanwhile. */
  version: string;
  evidence: OpenedEvidence[];
  /** Records in force that seem to say the same, or the opposite. */
  similar: (Summary & { relation: "duplicate" | "conflict" })[];
  /** What it would supersede or remove. */
  affects?: Summary;
  /** The earlier records on its point. */
  related: Related[];
  /** What it seems to be an update of. A plain yes leaves that as it is. */
  mayReplace?: Summary & { version: string };
  /** Older proposals that surely say the same. The answer to this one rejects them as repeats. */
  folded: Summary[];
  /** It is probably a progress report, or the like. */
  chatter?: true;
};

function opened(checked: CheckedEvidence): OpenedEvidence {
  const { source, citation } = checked;
  if (!source) return evidenceOf(checked);
  const lost = checked.state === "changed" ? citation.quote : undefined;
  const nearest = lost && nearestWording(source.text, lost)?.slice(0, lost.length + EXCERPT_LENGTH);
  const quote = nearest ?? plainWording(citation.quote ?? "");
  const text = quote && !source.text.includes(quote) ? plainWording(source.text) : source.text;
  const start = Math.max(0, text.indexOf(quote) - EXCERPT_LENGTH / 3);
  const end = start + EXCERPT_LENGTH + quote.length;
  const excerpt = `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  return { ...evidenceOf(checked), title: source.title, excerpt, ...(nearest && { nearest }) };
}

const summary = ({ ref, title, text }: StoredItem): Summary => ({ ref, title, text });

async function similarTo(session: Session, item: StoredItem): Promise<ReviewItem["similar"]> {
  if (item.fault?.original) {
    const at = (await session.store.items()).where("path", "=", item.fault.original);
    return (await readItems(at)).map((original) => ({
      ...summary(original),
      relation: original.text === item.text ? "duplicate" : "conflict",
    }));
  }
  if (!isStatement(item)) return [];
  const links = [
    ...(await linksAt(session, "newer", [item.ref])),
    ...(await linksAt(session, "older", [item.ref])),
  ];
  const refs = links.map(({ newer, older }) => (newer === item.ref ? older : newer));
  const others = await readable(session, refs);
  return links.flatMap(({ relation, chance }, at) => {
    const other = others.get(refs[at] ?? "");
    if (!other || !holdsNow(other) || other.ref === item.supersedes || chance < LIKELY) return [];
    return {
      ...summary(other),
      relation: relation === "repeats" ? ("duplicate" as const) : ("conflict" as const),
    };
  });
}

async function toReview(
  session: Session,
  check: EvidenceCheck,
  { item, repeats, isChatter }: Waiting,
) {
  const affected = await affectedBy(session, item);
  const evidence = await check.of(item);
  const earlier = await earlierOnPoint(session, item);
  const old = earlier.find(
    (one) =>
      one.relation !== "repeats" &&
      one.chance >= LIKELY &&
      (holdsNow(one.item) || (one.item.status === "proposed" && one.item.brain === item.brain)),
  )?.item;
  const mayReplace = old &&
    item.status === "proposed" &&
    !item.supersedes && { ...summary(old), version: await currentVersion(session, old) };
  return {
    ...withEvidence(item, evidence.map(opened)),
    waitsFor: item.fault ? "mending" : awaitsDecision(item) ? "decision" : "evidence",
    version: versionOf(item, evidence, affected),
    similar: await similarTo(session, item),
    related: earlier.map(({ item: { ref }, relation }) => ({ ref, relation })),
    folded: repeats.map(summary),
    ...(affected && { affects: summary(affected) }),
    ...(mayReplace && { mayReplace }),
    ...(isChatter && { chatter: true as const }),
  } satisfies ReviewItem;
}

const reviewInput = z.strictObject({
  ...pageFields,
  type: z.enum(itemTypes).optional(),
  author: lineField().optional(),
  /** A whole ref, to read one item again. */
  ref: refField.optional(),
  /** Only likely chatter, or none of it. */
  chatter: z.boolean().optional(),
});
export type ReviewInput = z.input<typeof reviewInput>;

/** An agent's bare name also means every member's agent of that name. */
const isBy = (author: string, name: string) =>
  [author, author.replace(/^(agent:.*)@.*/, "$1")].some((one) =>
    [name, `agent:${name}`, `person:${name}`].includes(one),
  );

/** All that waits for a person, oldest first, so that a correction follows what it corrects. */
export const listReview = operation({
  input: reviewInput,
  access: { onlyPeople: "read", to: "review" },
  async run(session, { type, author, ref, chatter, limit, cursor }): Promise<Page<ReviewItem>> {
    await relateAtOnce(session);
    const by = author?.toLowerCase();
    const place = (item: StoredItem) => ({ created: Date.parse(item.created), path: item.path });
    const order = (a: ReturnType<typeof place>, b: ReturnType<typeof place>) =>
      a.created - b.created || Number(a.path > b.path) - Number(a.path < b.path);
    const doubted = (await doubtedItems(session)).map((item) => ({
      item,
      repeats: [],
      isChatter: false,
    }));
    const waiting = [...(await proposedPoints(session, ref !== undefined)), ...doubted]
      .filter(({ isChatter }) => isChatter === (chatter ?? isChatter))
      .filter(({ item }) => !type || item.type === type)
      .filter(({ item }) => !ref || item.ref === ref)
      .filter(({ item }) => !by || isBy(item.author.toLowerCase(), by))
      .sort((a, b) => order(place(a.item), place(b.item)));
    const after = cursor === undefined ? undefined : readCursor(cursor);
    const rest = after ? waiting.filter(({ item }) => order(place(item), after) > 0) : waiting;

    const check = new EvidenceCheck(session);
    const items: ReviewItem[] = [];
    for (const item of rest.slice(0, limit)) items.push(await toReview(session, check, item));
    const last = rest.length > limit ? rest[limit - 1]?.item : undefined;
    return {
      items,
      total: waiting.length,
      ...(last && { cursor: writeCursor(Date.parse(last.created), last.path) }),
    };
  },
});
