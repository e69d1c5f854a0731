import * as z from "zod";
import { AcervoError, type ErrorCode } from "../errors.js";
import { lineField, refField } from "../workspace/input.js";
import { operation } from "../workspace/operation.js";
import { hiddenBrains } from "../workspace/reach.js";
import { redactInput } from "../workspace/redact-input.js";
import type { Session } from "../workspace/session.js";
import { acceptances, type Outcome, reviewedEvidence } from "./acceptance.js";
import {
  type Item,
  type ItemType,
  itemTypes,
  type Status,
  type StoredItem,
  statuses,
} from "./item.js";
import { type OpenItem, openRef } from "./item-edits.js";
import { isInForce, lifeCycles } from "./life-cycles.js";
import { itemAt, keeperOf, selectItems, toStored } from "./lookup.js";
import { presentSaved, type Saved } from "./present.js";
import { reasonField } from "./record-input.js";
import { idOf, splitRef } from "./refs.js";
import { requireSeen } from "./review-version.js";
import { recordDecision, transition, type Verdict } from "./transitions.js";

export interface Decided {
  items: Item[];
  /** Each decision stands alone: these failed, and the others were made. */
  failed: { ref: string; error: { code: ErrorCode; message: string; hint: string } }[];
}

async function outcomeOf(session: Session, open: OpenItem, verdict: Verdict): Promise<Outcome> {
  const { item } = open;
  if (verdict.status !== lifeCycles[item.type].yes)
    return { changes: await transition(session, open, verdict) };
  // A yes to a record in force says that it still holds, although its evidence changed.
  const evidence = isInForce(item) ? await reviewedEvidence(session, item) : undefined;
  if (!evidence) return acceptances[item.type](session, open, verdict);
  return {
    changes: await recordDecision(session, open, { ...verdict, edit: { fields: { evidence } } }),
  };
}

/** Several brains may have a conversation of one id, and a decision is on the one that waits. */
async function whereItWaits(session: Session, ref: string): Promise<Session> {
  if (session.brain !== undefined || splitRef(ref).type !== "conversation") return session;
  const rows = await selectItems(session.workspace.db)
    .where("ref", "=", `conversation:${idOf(ref)}`)
    .where("status", "=", "proposed")
    .orderBy("path")
    .execute();
  const hidden = await hiddenBrains(session);
  const brains = rows.map((row) => toStored(row).brain).filter((name) => !hidden.includes(name));
  if (brains.length <= 1) return { ...session, brain: brains[0] };
  throw new AcervoError(
    "invalid_input",
    `${ref} waits in several brains: ${brains.join(", ")}.`,
    "Name one with --brain.",
  );
}

interface Matter {
  ref: string;
  types?: readonly ItemType[] | undefined;
  reason?: string | undefined;
  seen?: Map<string, string>;
}

async function settle(
  session: Session,
  { ref, types, reason, seen }: Matter,
  choose: (item: StoredItem) => Promise<Status> | Status,
): Promise<Saved> {
  const keeper = await keeperOf(await whereItWaits(session, ref), ref, types);
  const item = await keeper.write(session, async ({ db, save }) => {
    const open = await openRef(await whereItWaits(session, ref), ref, types);
    const status = await choose(open.item);
    const whole = open.item.ref;
    await requireSeen(
      session,
      open.item,
      seen?.get(whole) ?? seen?.get(idOf(whole)) ?? seen?.get(ref),
    );
    const { changes, path } = await outcomeOf(session, open, { status, reason });
    await save(changes);
    return itemAt(db, path ?? open.item.path);
  });
  return presentSaved(session, item, redactInput(session, reason ?? "").count);
}

const typesField = z.array(z.enum(itemTypes)).optional();

/** Takes an item one step along its life cycle. */
export const decide = operation({
  input: z.strictObject({
    ref: refField,
    status: z.enum(statuses),
    types: typesField,
    reason: reasonField,
  }),
  onlyPeople: "decide on a record",
  access: "write",
  run: (session, input) => settle(session, input, () => input.status),
});

/** What a no means for a record in force whose evidence changed. */
const withdrawn: Partial<Record<ItemType, Status>> = { memory: "stale", fact: "reversed" };

async function answer(session: Session, item: StoredItem, yes: boolean): Promise<Status> {
  const { yes: accepted } = lifeCycles[item.type];
  const doubted =
    item.status !== "proposed" && isInForce(item) && (await reviewedEvidence(session, item));
  if (accepted && item.status === "proposed") return yes ? accepted : "rejected";
  if (accepted && doubted) return yes ? accepted : (withdrawn[item.type] ?? "rejected");
  throw new AcervoError(
    "conflict",
    `${item.ref} is ${item.status}, and waits for no decision.`,
    "`acervo review` lists what does.",
  );
}

const refsField = z.preprocess(
  (refs) => (typeof refs === "string" ? [refs] : refs),
  z.array(refField).default([]),
);

/** Says yes or no to many things that wait. */
export const decideMany = operation({
  input: z.strictObject({
    accept: refsField,
    reject: refsField,
    /** The `version` that review gave each item, under its ref, whole or as it is named here. */
    seen: z.record(z.string(), lineField()).default({}),
    types: typesField,
    reason: reasonField,
  }),
  onlyPeople: "decide on what waits for review",
  access: "write",
  async run(session, { accept, reject, seen, ...rest }): Promise<Decided> {
    const rejected = new Set(reject);
    const both = accept.find((ref) => rejected.has(ref));
    if (both)
      throw new AcervoError(
        "invalid_input",
        `${both} is to be both accepted and rejected.`,
        "Name it only once.",
      );
    const matter = { ...rest, seen: new Map(Object.entries(seen)) };
    const decided: Decided = { items: [], failed: [] };
    for (const ref of new Set([...accept, ...reject])) {
      try {
        const choose = (item: StoredItem) => answer(session, item, !rejected.has(ref));
        decided.items.push(await settle(session, { ...matter, ref }, choose));
      } catch (error) {
        if (!(error instanceof AcervoError)) throw error;
        decided.failed.push({
          ref,
          error: { code: error.code, message: error.message, hint: error.hint },
        });
      }
    }
    return decided;
  },
});
