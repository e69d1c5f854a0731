import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { isInForce, lifeCycles } from "../../core/items/life-cycles.js";
import { givenKeys } from "../../core/items/own-fields.js";
import { isPersonConfirmed } from "../../core/items/statements.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import type { Change } from "../../storage/engine.js";
import { mergeCitations } from "./cite.js";
import { editItem, openItem } from "./item-edits.js";
import { recordDecision, successionFields, supersede, transition } from "./transitions.js";

/** The front matter that a new memory or fact would have. */
export type Said = Partial<Pick<StoredItem, keyof StoredItem>>;

const lists = ["tags", "links", "entities", "relationships"] as const;

const asJson = (value: unknown) => JSON.stringify(value);

/** What a repeat says that the record does not. No value that the record has is replaced. */
function additions(item: StoredItem, said: Said): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const key of givenKeys) {
    if (item[key] === undefined && said[key] !== undefined) fields[key] = said[key];
  }
  for (const key of lists) {
    const held = item[key] ?? [];
    const known = new Set(held.map(asJson));
    const added = (said[key] ?? []).filter((entry) => !known.has(asJson(entry)));
    if (added.length > 0) fields[key] = [...held, ...added];
  }
  const evidence = mergeCitations(item.evidence, said.evidence ?? []);
  if (asJson(evidence) !== asJson(item.evidence)) fields.evidence = evidence;
  if (said.title && said.title !== item.title && !hasOwnTitle(item)) fields.title = said.title;
  if (said.pinned && !item.pinned) fields.pinned = true;
  if (said.supersedes && said.supersedes !== item.ref) fields.supersedes = said.supersedes;
  return fields;
}

/** A person who repeats a record vouches for it, and what she gave with it is not lost. */
export async function endorse(
  session: Session,
  held: StoredItem,
  said: Said,
  saidFrom: string,
): Promise<Change[]> {
  const open = await openItem(session.workspace, held);
  const { item } = open;
  const replaced = said.supersedes === item.ref ? undefined : said.supersedes;
  const old = replaced ?? (item.status === "proposed" ? item.supersedes : undefined);
  const successor = { ...item, from: item.occurred ?? item.observed ?? saidFrom };
  const fields = { ...additions(item, said), ...(await successionFields(session, old, successor)) };
  const retired = old ? await supersede(session, old, successor) : [];
  if (!isInForce(item)) {
    const status = lifeCycles[item.type].start.person;
    return [...(await transition(session, open, { status, edit: { fields } })), ...retired];
  }
  if (session.agent === undefined && !session.actor.endUser && !isPersonConfirmed(item)) {
    return [
      ...(await recordDecision(session, open, { status: item.status, edit: { fields } })),
      ...retired,
    ];
  }
  return Object.keys(fields).length > 0 ? [...editItem(open, { fields }), ...retired] : [];
}
