import * as z from "zod";
import { mayReview, onlyProposes } from "../../core/access/brain-rights.js";
import { operation } from "../../core/access/operation.js";
import type { KnownBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { trusts } from "../../core/access/trust.js";
import { gistOf } from "../../core/items/gist.js";
import type { StoredItem } from "../../core/items/item.js";
import { lifeCycles } from "../../core/items/life-cycles.js";
import { findExactly, requireItem } from "../../core/items/lookup.js";
import { isPersonConfirmed } from "../../core/items/statements.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { packageOf } from "../../core/workspace/packages.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { ownerOf } from "../../storage/layout.js";
import { fold } from "../../text/fold.js";
import { cite } from "./cite.js";
import { resolveCategory, resolveLinks, resolveOwn } from "./claim-fields.js";
import { endorse, type Said } from "./endorse.js";
import { handover } from "./handover.js";
import type { Page } from "./list.js";
import { newRecord } from "./new-record.js";
import { nameHints, presentSaved, type Saved } from "./present.js";
import { factInput, memoryInput } from "./record-input.js";
import { ownUnrelated, relateOwn } from "./relate-own.js";
import { asRepeated, findRepeat } from "./repeats.js";
import { requireReplaceable, successionFields, supersede } from "./transitions.js";

// A claim is a memory or a fact: a record that says something is so.

type ClaimType = "memory" | "fact";
type ClaimInput = Omit<z.output<typeof memoryInput>, "kind"> & { kind: string };

/** The front matter of a claim, with every ref and date in it checked. */
export async function fieldsOf(
  session: Session,
  type: ClaimType,
  input: ClaimInput,
): Promise<Said> {
  const evidence = await cite(session, input, input.text);
  return {
    kind: input.kind,
    ...(await resolveOwn(session, type, input)),
    pinned: input.pin || undefined,
    tags: input.tags && [...new Set(input.tags)],
    links: await resolveLinks(session, input.links),
    entities: input.entities,
    relationships: input.relationships,
    evidence,
    package: await packageOf(session, input.text, evidence),
  } as Said;
}

/** Trust lets an agent add memories, and replace those that no person has confirmed. */
async function takesEffect(
  session: Session,
  type: ClaimType,
  brain: KnownBrain,
  old?: StoredItem,
): Promise<boolean> {
  if (session.agent === undefined || session.actor.endUser) return true;
  const mayReplace = !old || (old.type === "memory" && !isPersonConfirmed(old));
  return type === "memory" && mayReplace && trusts(session, brain);
}

/** The record that a claim says again, which must be where the claim goes. */
export async function toRepeat(session: Session, ref: string | undefined, brain: string) {
  const named = ref ? await requireItem(session, ref, ["memory", "fact"]) : undefined;
  if (!named || named.brain === brain) return named?.ref;
  const message = `${named.ref} is in "${named.brain}", and can only be repeated there.`;
  throw new AcervoError("invalid_input", message, "Save it there, or leave out `repeats`.");
}

/** To correct a correction that still waits is to correct what that one would replace. */
async function toReplace(session: Session, ref: string) {
  const named = await requireItem(session, ref, ["memory", "fact"]);
  if (ownerOf(named.brain) !== undefined) {
    throw new AcervoError(
      "invalid_input",
      `${named.ref} is in an agent's own store, and can only be superseded there.`,
      {
        step: "command",
        subject: "agents remember",
        advice: 'Save the correction with `store: "agent"`.',
      },
    );
  }
  const pending = named.status === "proposed" ? named.supersedes : undefined;
  return (pending && (await findExactly(session, pending, named.brain))) || named;
}

/**
 * The entities of a replacement that declares none. A fact goes on being about the same things, and
 * a memory about those that it still names. Relationships are what a correction changes.
 */
function keptEntities({ type, entities }: StoredItem, text: string) {
  return entities?.filter(({ name }) => type === "fact" || fold(text).includes(fold(name)));
}

/** A claim with its secrets out and its refs and dates checked, which needs no lock. */
async function prepareClaim(caller: Session, type: ClaimType, given: ClaimInput) {
  if (given.pin) caller.requirePerson("pin a memory");
  const { value: input, count: redacted } = redactInput(caller, given);
  const category = resolveCategory(input.category ?? "");
  return { type, input, redacted, category, fields: await fieldsOf(caller, type, input) };
}

interface Plan {
  /** Of the record that holds the claim. */
  path: string;
  changes: Change[];
  setUp?: Change[];
  duplicate?: true;
}

async function planClaim(
  caller: Session,
  { type, input, category, fields }: Awaited<ReturnType<typeof prepareClaim>>,
): Promise<Plan> {
  const old = input.supersedes ? await toReplace(caller, input.supersedes) : undefined;
  // A correction belongs beside what it corrects.
  const session = caller.with({ brain: caller.brain ?? old?.brain });
  const { brain, setUp } = await destinationOf(session);
  if (old && old.brain !== brain.name) {
    throw new AcervoError(
      "invalid_input",
      `${old.ref} is in the brain "${old.brain}", and can only be superseded there.`,
      "Name that brain, or none.",
    );
  }
  const created = new Date().toISOString();
  const from = fields.occurred ?? fields.observed ?? created;
  const { title, text, metadata } = input;
  const repeats = await toRepeat(session, input.repeats, brain.name);
  const said = { ...fields, title, supersedes: old?.ref };
  const effective =
    (await mayReview(session, brain.name)) && (await takesEffect(session, type, brain, old));
  const own =
    (old || repeats) &&
    (await ownUnrelated(session, { type, brain: brain.name, text, title, kind: fields.kind }));
  if (own && own.ref !== old?.ref && own.ref !== repeats) {
    return { path: own.path, changes: await relateOwn(session, own, { old, repeats, effective }) };
  }
  const held = await findRepeat(session, { ...said, type, brain: brain.name, text, metadata });
  if (held) {
    const isBarred = session.agent !== undefined && held.status === "rejected";
    const mayEndorse = !isBarred && !(await onlyProposes(session, brain.name));
    const changes = mayEndorse ? await endorse(session, held, said, from) : [];
    return { path: held.path, changes, duplicate: true };
  }
  if (old) requireReplaceable(old);
  // A date that confirming would refuse is refused now, while its author can change it.
  if (old && old.status !== "proposed") handover(session, old, from);
  const status = lifeCycles[type].start[effective ? "person" : "agent"];
  const draft = { type, brain: brain.name, category, status, title, text };
  const gained = effective && (await successionFields(session, old?.ref, { ...draft, from }));
  const kept = {
    entities: fields.entities ?? (old && keptEntities(old, text)),
    metadata: fields.metadata ?? (old?.metadata && JSON.stringify(old.metadata)),
  };
  const record = await newRecord(
    session,
    { ...draft, fields: { ...fields, ...kept, ...gained, repeats, supersedes: old?.ref } },
    created,
  );
  const retired =
    old && effective
      ? await supersede(session, old.ref, { ref: record.ref, brain: brain.name, from })
      : [];
  return { path: record.path, changes: [record.change, ...retired], setUp };
}

/** Names which of several claims is at fault. */
async function about<T>(at: number, of: number, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    if (of > 1 && error instanceof AcervoError) error.message = `Item ${at + 1}: ${error.message}`;
    throw error;
  });
}

/** Stores all of the claims or none, and gives their records in the same order. */
export async function addClaims(
  caller: Session,
  type: ClaimType,
  given: ClaimInput[],
): Promise<Saved[]> {
  const claims: Awaited<ReturnType<typeof prepareClaim>>[] = [];
  for (const [at, one] of given.entries()) {
    claims.push(await about(at, given.length, prepareClaim(caller, type, one)));
  }
  const stored = await caller.store.write(async ({ store, save }) => {
    const firsts = new Map<string, Plan>();
    const plans: Plan[] = [];
    for (const [at, claim] of claims.entries()) {
      const { text, evidence: _, quote: __, observed: ___, ...rest } = claim.input;
      const key = JSON.stringify([gistOf(text), rest]);
      const first = firsts.get(key);
      const plan: Plan = first
        ? { path: first.path, changes: [], duplicate: true }
        : await about(at, claims.length, planClaim(caller, claim));
      firsts.set(key, first ?? plan);
      plans.push(plan);
    }
    const changed = plans.flatMap(({ changes }) => [...new Set(changes.map(({ path }) => path))]);
    if (new Set(changed).size < changed.length) {
      const hint = "Add one of them in a later call. Nothing was changed.";
      throw new AcervoError("invalid_input", "Two of the items change the same record.", hint);
    }
    const setUp = new Map(plans.flatMap(({ setUp = [] }) => setUp.map((one) => [one.path, one])));
    await save([...setUp.values(), ...plans.flatMap(({ changes }) => changes)]);
    const items: { item: StoredItem; duplicate: boolean }[] = [];
    for (const { path, duplicate = false } of plans) {
      const item = await store.itemAt(path);
      items.push({ item: duplicate ? asRepeated(caller, item) : item, duplicate });
    }
    return items;
  });
  const saved: Saved[] = [];
  for (const [at, { item, duplicate }] of stored.entries()) {
    const shown = await presentSaved(caller, item, claims[at]?.redacted ?? 0, duplicate);
    saved.push({ ...shown, ...(await nameHints(caller, item)) });
  }
  return saved;
}

const asMemory = (input: z.output<typeof memoryInput>) => ({
  ...input,
  kind: input.kind ?? "observation",
});
const asFact = ({ type, ...input }: z.output<typeof factInput>) => ({ ...input, kind: type });

const only = async (saved: Promise<Saved[]>) => (await saved)[0] as Saved;

const many = <Item extends z.ZodType>(item: Item) =>
  z.strictObject({ items: z.array(item).max(limits.recordsPerCall) });

const asPage = (items: Saved[]): Page<Saved> => ({ items, total: items.length });

export const addMemory = operation({
  input: memoryInput,
  access: { agentsToo: "write" },
  run: (session, input) => only(addClaims(session, "memory", [asMemory(input)])),
});

export const addMemories = operation({
  input: many(memoryInput),
  access: { agentsToo: "write" },
  run: (session, { items }) => addClaims(session, "memory", items.map(asMemory)).then(asPage),
});

export const addFact = operation({
  input: factInput,
  access: { agentsToo: "write" },
  run: (session, input) => only(addClaims(session, "fact", [asFact(input)])),
});

export const addFacts = operation({
  input: many(factInput),
  access: { agentsToo: "write" },
  run: (session, { items }) => addClaims(session, "fact", items.map(asFact)).then(asPage),
});
