import type * as z from "zod";
import { mayReview, onlyProposes } from "../../core/access/brain-rights.js";
import { operation } from "../../core/access/operation.js";
import type { KnownBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { trusts } from "../../core/access/trust.js";
import type { StoredItem } from "../../core/items/item.js";
import { lifeCycles } from "../../core/items/life-cycles.js";
import { findExactly, requireItem } from "../../core/items/lookup.js";
import { isPersonConfirmed } from "../../core/items/statements.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { packageOf } from "../../core/workspace/packages.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { ownerOf } from "../../storage/layout.js";
import { fold } from "../../text/fold.js";
import { cite } from "./cite.js";
import { resolveCategory, resolveLinks, resolveOwn } from "./claim-fields.js";
import { endorse, type Said } from "./endorse.js";
import { handover } from "./handover.js";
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
  if (session.agent === undefined) return true;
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

async function addClaim(caller: Session, type: ClaimType, given: ClaimInput): Promise<Saved> {
  if (given.pin) caller.requirePerson("pin a memory");
  const { value: input, count: redacted } = redactInput(caller, given);
  const category = resolveCategory(input.category ?? "");
  const fields = await fieldsOf(caller, type, input);
  const { item, duplicate } = await caller.store.write(async ({ store, save }) => {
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
    const { title, text } = input;
    const repeats = await toRepeat(session, input.repeats, brain.name);
    const said = { ...fields, title, supersedes: old?.ref };
    const effective =
      (await mayReview(session, brain.name)) && (await takesEffect(session, type, brain, old));
    const own =
      (old || repeats) &&
      (await ownUnrelated(session, { type, brain: brain.name, text, title, kind: fields.kind }));
    if (own && own.ref !== old?.ref && own.ref !== repeats) {
      await save(await relateOwn(session, own, { old, repeats, effective }));
      return { item: await store.itemAt(own.path), duplicate: false };
    }
    const held = await findRepeat(session, { ...said, type, brain: brain.name, text });
    if (held) {
      if (!(await onlyProposes(session, brain.name)))
        await save(await endorse(session, held, said, from));
      return { item: asRepeated(session, await store.itemAt(held.path)), duplicate: true };
    }
    if (old) requireReplaceable(old);
    // A date that confirming would refuse is refused now, while its author can change it.
    if (old && old.status !== "proposed") handover(session, old, from);
    const status = lifeCycles[type].start[effective ? "person" : "agent"];
    const draft = { type, brain: brain.name, category, status, title, text };
    const gained = effective && (await successionFields(session, old?.ref, { ...draft, from }));
    const entities = fields.entities ?? (old && keptEntities(old, text));
    const record = await newRecord(
      session,
      { ...draft, fields: { ...fields, entities, ...gained, repeats, supersedes: old?.ref } },
      created,
    );
    const retired =
      old && effective
        ? await supersede(session, old.ref, { ref: record.ref, brain: brain.name, from })
        : [];
    await save([...setUp, record.change, ...retired]);
    return { item: await store.itemAt(record.path), duplicate: false };
  });
  const saved = await presentSaved(caller, item, redacted, duplicate);
  return { ...saved, ...(await nameHints(caller, item)) };
}

export const addMemory = operation({
  input: memoryInput,
  access: { agentsToo: "write" },
  run: (session, input) =>
    addClaim(session, "memory", { ...input, kind: input.kind ?? "observation" }),
});

export const addFact = operation({
  input: factInput,
  access: { agentsToo: "write" },
  run: (session, { type, ...input }) => addClaim(session, "fact", { ...input, kind: type }),
});
