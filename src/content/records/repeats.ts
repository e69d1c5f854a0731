import { isDeepStrictEqual } from "node:util";
import { agentAuthor } from "../../core/access/actor.js";
import type { Session } from "../../core/access/session.js";
import { gistOf, plainWording } from "../../core/items/gist.js";
import type { Status, StoredItem } from "../../core/items/item.js";
import { findItem, readItems } from "../../core/items/lookup.js";
import { holdsAll } from "../../core/items/metadata.js";
import { givenKeys } from "../../core/items/own-fields.js";
import { labelName } from "../../core/items/refs.js";
import { hasOwnTitle, titleFrom } from "../../core/items/titles.js";

/** What comes into force with a record's text. */
const ASSERTED = [
  ...(["title", "supersedes", "entities", "relationships", "tags", "links"] as const),
  ...givenKeys.filter((key) => key !== "confidence"),
];

export type Claim = Pick<StoredItem, "type" | "brain" | "text" | "kind"> &
  Partial<Pick<StoredItem, (typeof ASSERTED)[number]>>;

/** Most binding first. Text that was superseded or reversed may return, so neither is here. */
const blocking: Status[] = ["confirmed", "accepted", "proposed", "stale", "rejected"];

const differ = (a: string | undefined, b: string | undefined) =>
  a !== undefined && b !== undefined && gistOf(labelName(a)) !== gistOf(labelName(b));

/** "Postgres" under the title "Acme's database" does not repeat "Postgres" under "Globex's". */
function isAboutTheSame(claim: Claim, held: StoredItem): boolean {
  const titles = differ(claim.title, hasOwnTitle(held) ? held.title : undefined);
  const particulars = (["subject", "project", "occurred"] as const).some((key) =>
    differ(claim[key], held[key]),
  );
  // To ask something is not to decide it.
  const kinds = claim.type === "fact" && claim.kind !== held.kind;
  return !titles && !particulars && !kinds && holdsAll(held.metadata, claim.metadata);
}

/** An agent cannot add to a stored record, so its correction is new unless that record makes it. */
function makesCorrection({ supersedes }: Claim, held: StoredItem): boolean {
  if (supersedes === undefined || held.status === "rejected") return true;
  return supersedes === held.ref || supersedes === held.supersedes;
}

/** A person's repeat confirms a proposal, so it is one only if they said all that the proposal does. */
function saysAllOf(claim: Claim, held: StoredItem): boolean {
  const listed = (value: unknown): unknown[] => JSON.parse(JSON.stringify([value ?? []].flat()));
  return ASSERTED.filter((key) => key !== "title" || hasOwnTitle(held)).every((key) =>
    listed(held[key]).every((one) =>
      listed(claim[key]).some((said) => isDeepStrictEqual(said, one)),
    ),
  );
}

const LABELS = /\d{4}-\d\d-\d\d(t[\d:.]+z)?|\d+%|unreviewed|no evidence|pinned/g;

/** The record whose search hit this text is, with its ref, date and other labels still around it. */
async function recalled(session: Session, claim: Claim): Promise<StoredItem | undefined> {
  const ref = /\b(memory|fact):[\w-]{8,}/.exec(claim.text.slice(0, 2000))?.[0];
  const held = ref ? await findItem(session, ref) : undefined;
  if (!held || (session.brain !== undefined && held.brain !== claim.brain)) return undefined;
  const plain = (text: string) => plainWording(text.replace(/^[>|│ \t]+/gm, "")).toLowerCase();
  if (!plain(claim.text).includes(plain(held.text))) return undefined;
  const known = [held.text, held.title, held.ref, held.brain, held.status, held.author];
  const rest = known.reduce((text, part) => text.replaceAll(plain(part), " "), plain(claim.text));
  return /[\p{L}\p{N}]/u.test(rest.replace(LABELS, "").replace(/^\W*\d+\./, "")) ? undefined : held;
}

/** The stored record that a claim repeats. A rejected one stands in the way of agents only. */
export async function findRepeat(session: Session, claim: Claim): Promise<StoredItem | undefined> {
  const gist = gistOf(claim.text);
  const alike = (await session.store.itemsForChecks())
    .where((eb) =>
      eb.or(
        (["gist", "titledGist"] as const).map((column) =>
          eb(column, "=", gist).and("brain", "=", claim.brain),
        ),
      ),
    )
    .orderBy("path");
  const same = (await readItems(alike)).filter(
    (held) => held.type === claim.type && isAboutTheSame(claim, held),
  );
  const hit = same.length === 0 ? await recalled(session, claim) : undefined;
  const author = await session.author();
  // What has expired may be said again.
  const candidates = (hit ? [hit] : same)
    .filter(({ expired }) => !expired)
    .filter((held) =>
      session.agent === undefined
        ? held.status !== "proposed" || held.author === author || saysAllOf(claim, held)
        : makesCorrection(claim, held),
    );
  return blocking
    .filter((status) => status !== "rejected" || session.agent !== undefined)
    .flatMap((status) => candidates.filter((held) => held.status === status))[0];
}

/** An agent that repeats another's proposal learns where it is, and not what came with it. */
export function asRepeated(session: Session, held: StoredItem): StoredItem {
  const { agent, person } = session.actor;
  const isOwn = agent === undefined || held.author === agentAuthor(agent, person);
  if (isOwn || !["proposed", "rejected"].includes(held.status)) return held;
  const { ref, type, brain, text, status, kind, author, path, category, created } = held;
  const envelope = { ref, type, brain, status, kind, author, path, category };
  const dates = { at: created, created, updated: created };
  const withheld = { title: titleFrom(text), evidence: [], tags: [], links: [], decisions: [] };
  return { ...envelope, text, ...dates, ...withheld } as StoredItem;
}
