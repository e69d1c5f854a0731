import type * as z from "zod";
import { AcervoError } from "../errors.js";
import type { Change } from "../storage/engine.js";
import { safeFolder } from "../text/file-names.js";
import { redactDeep } from "../text/secrets.js";
import { destinationOf } from "../workspace/destination.js";
import { operation, requirePerson } from "../workspace/operation.js";
import type { KnownBrain } from "../workspace/reach.js";
import type { Session } from "../workspace/session.js";
import { cite, mergeCitations } from "./cite.js";
import { resolveDate, resolveLabel, resolveLinks } from "./claim-fields.js";
import type { Citation, StoredItem } from "./item.js";
import { editItem, openItem } from "./item-edits.js";
import { isInForce, lifeCycles } from "./life-cycles.js";
import { itemAt, requireItem } from "./lookup.js";
import { newRecord } from "./new-record.js";
import { presentSaved, type Saved } from "./present.js";
import { factInput, memoryInput } from "./record-input.js";
import { findRepeat } from "./repeats.js";
import { requireReplaceable, supersede, transition } from "./transitions.js";

// A claim is a memory or a fact: a record that says something is so.

type ClaimType = "memory" | "fact";
type ClaimInput = Omit<z.output<typeof memoryInput>, "kind"> & {
  kind: string;
  project?: string | undefined;
  occurred?: string | undefined;
};

/** The front matter of a claim, with every ref and date in it checked. */
async function fieldsOf(session: Session, input: ClaimInput) {
  const project =
    input.project && !input.project.includes(":") ? `project:${input.project}` : input.project;
  return {
    kind: input.kind,
    scope: input.scope,
    subject: await resolveLabel(session, input.subject),
    project: await resolveLabel(session, project),
    observed: resolveDate(input.observed, "observed"),
    occurred: resolveDate(input.occurred, "occurred"),
    confidence: input.confidence,
    pinned: input.pin || undefined,
    tags: input.tags && [...new Set(input.tags)],
    links: await resolveLinks(session, input.links),
    entities: input.entities,
    relationships: input.relationships,
    evidence: await cite(session, input),
  };
}

/** Trust lets an agent add memories. Replacing one alters what is in force, and so still waits. */
function takesEffect(
  session: Session,
  type: ClaimType,
  brain: KnownBrain,
  replaces: boolean,
): boolean {
  if (session.agent === undefined) return true;
  return type === "memory" && !replaces && brain.trusted.includes(session.agent);
}

interface Additions {
  evidence: Citation[];
  tags?: string[] | undefined;
  pinned?: boolean | undefined;
  supersedes?: string | undefined;
  from: string;
}

/** A person who repeats a record vouches for it, and what she gave with it is not lost. */
async function endorse(session: Session, held: StoredItem, added: Additions): Promise<Change[]> {
  const open = await openItem(session.workspace, held);
  const { item } = open;
  const evidence = mergeCitations(item.evidence, added.evidence);
  const tags = [...new Set([...item.tags, ...(added.tags ?? [])])];
  const replaced = added.supersedes === item.ref ? undefined : added.supersedes;
  const fields = {
    ...(evidence.length > item.evidence.length && { evidence }),
    ...(tags.length > item.tags.length && { tags }),
    ...(added.pinned && !item.pinned && { pinned: true }),
    ...(replaced && { supersedes: replaced }),
  };
  const old = replaced ?? (item.status === "proposed" ? item.supersedes : undefined);
  const from = item.occurred ?? item.observed ?? added.from;
  const retired = old ? await supersede(session, old, { ref: item.ref, from }) : [];
  if (!isInForce(item)) {
    const status = lifeCycles[item.type].start.person;
    return [...(await transition(session, open, { status, edit: { fields } })), ...retired];
  }
  return Object.keys(fields).length > 0 ? [...editItem(open, { fields }), ...retired] : [];
}

async function addClaim(caller: Session, type: ClaimType, given: ClaimInput): Promise<Saved> {
  if (given.pin) requirePerson(caller, "pin a memory");
  const { value: input, count: redacted } = redactDeep(given);
  const category = safeFolder(input.category ?? "", "category");
  const fields = await fieldsOf(caller, input);
  const { item, duplicate } = await caller.workspace.write(async ({ db, save }) => {
    const old = input.supersedes
      ? await requireItem(caller, input.supersedes, ["memory", "fact"])
      : undefined;
    // A correction belongs beside what it corrects.
    const session = { ...caller, brain: caller.brain ?? old?.brain };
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
    const held = await findRepeat(session, { type, brain: brain.name, title, text, ...fields });
    if (held) {
      const added = { ...fields, supersedes: old?.ref, from };
      if (session.agent === undefined) await save(await endorse(session, held, added));
      return { item: await itemAt(db, held.path), duplicate: true };
    }
    if (old) requireReplaceable(old);
    const effective = takesEffect(session, type, brain, old !== undefined);
    const status = lifeCycles[type].start[effective ? "person" : "agent"];
    const draft = { type, brain: brain.name, category, status, title, text };
    const record = await newRecord(
      session,
      { ...draft, fields: { ...fields, supersedes: old?.ref } },
      created,
    );
    const retired =
      old && effective ? await supersede(session, old.ref, { ref: record.ref, from }) : [];
    await save([...setUp, record.change, ...retired]);
    return { item: await itemAt(db, record.path), duplicate: false };
  });
  return presentSaved(caller, item, redacted, duplicate);
}

export const addMemory = operation({
  input: memoryInput,
  onlyPeople: false,
  run: (session, input) =>
    addClaim(session, "memory", { ...input, kind: input.kind ?? "observation" }),
});

export const addFact = operation({
  input: factInput,
  onlyPeople: false,
  run: (session, { type, ...input }) => addClaim(session, "fact", { ...input, kind: type }),
});
