import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { isCaptured } from "../../core/items/captured.js";
import {
  type Item,
  type ItemType,
  itemTypes,
  type Status,
  type StoredItem,
  statuses,
} from "../../core/items/item.js";
import { isInForce, lifeCycles } from "../../core/items/life-cycles.js";
import { requireItem } from "../../core/items/lookup.js";
import { idOf, splitRef } from "../../core/items/refs.js";
import { isPersonConfirmed, isStatement } from "../../core/items/statements.js";
import { refField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError, type Failure, failureOf } from "../../errors.js";
import { acceptances, type Outcome, reviewedEvidence } from "./acceptance.js";
import { dropRepeats } from "./folded.js";
import { intoBrain, writeBothParts } from "./into-brain.js";
import { type OpenItem, openRef } from "./item-edits.js";
import { mend, refusalOf, settleFault } from "./mend.js";
import { presentSaved, type Saved } from "./present.js";
import { reasonField } from "./record-input.js";
import { affectedBy, requireSeen, seenField, seenReplacement } from "./review-version.js";
import { answerProject, asksOfProject } from "./same-project.js";
import { recordDecision, release, requireStep, transition, type Verdict } from "./transitions.js";

export interface Decided {
  items: Item[];
  /** Each decision stands alone: these failed, and the others were made. */
  failed: { ref: string; error: Failure }[];
}

async function outcomeOf(session: Session, open: OpenItem, verdict: Verdict): Promise<Outcome> {
  const { item } = open;
  const isYes = verdict.status === lifeCycles[item.type].yes;
  // A yes to what has no such step leaves the status to the file.
  const isAnswer = isYes || [refusalOf(item.type), item.status].includes(verdict.status);
  if (item.fault && isAnswer) return settleFault(session, open, item.fault, verdict);
  if (!isYes) {
    const released =
      item.startsAt || item.status === "proposed" ? await release(session, item) : [];
    return { changes: [...(await transition(session, open, verdict)), ...released] };
  }
  if (isCaptured(item)) {
    requireStep(session, item, verdict.status);
    return intoBrain(session, open, { reason: verdict.reason });
  }
  // A yes to a record in force says that it still holds, although its evidence changed.
  const evidence = isInForce(item) ? await reviewedEvidence(session, item) : undefined;
  // Or it vouches for what a trusted agent saved.
  const vouches = item.type === "memory" && isInForce(item) && !isPersonConfirmed(item);
  if (!evidence && !vouches) return acceptances[item.type](session, open, verdict);
  const edit = { fields: evidence ? { evidence } : {} };
  return { changes: await recordDecision(session, open, { ...verdict, edit }) };
}

/** Several brains may have a conversation of one id, and a decision is on the one that waits. */
async function whereItWaits(session: Session, ref: string): Promise<Session> {
  if (session.brain !== undefined || splitRef(ref).type !== "conversation") return session;
  const rows = await (await session.store.items())
    .select("brain")
    .where("ref", "=", `conversation:${idOf(ref)}`)
    .where("status", "in", ["proposed", "unsettled"])
    .orderBy("path")
    .execute();
  const brains = rows.map(({ brain }) => brain);
  if (brains.length <= 1) return session.with({ brain: brains[0] });
  throw new AcervoError("invalid_input", `${ref} waits in several brains: ${brains.join(", ")}.`, {
    step: "name-brain",
  });
}

interface Matter {
  ref: string;
  types?: readonly ItemType[] | undefined;
  reason?: string | undefined;
  seen: Record<string, string>;
}

export async function settle(
  session: Session,
  { ref, types, reason, seen }: Matter,
  outcome: (open: OpenItem) => Promise<Outcome>,
): Promise<Saved> {
  const { workspace } = session;
  const decided = await writeBothParts(session, async ({ store, save }) => {
    const open = await openRef(await whereItWaits(session, ref), ref, types);
    const { changes, path, deleted } = await outcome(open);
    await requireSeen(session, open.item, seen, ref);
    await save(changes);
    const at = path ?? open.item.path;
    // Beside a database, a file on the device is read back once that part is written too.
    return deleted ?? (workspace.holding(at) === workspace ? store.itemAt(at) : at);
  });
  const item = typeof decided === "string" ? await session.device.itemAt(decided) : decided;
  return presentSaved(session, item, redactInput(session, reason ?? "").count);
}

/** Undefined for the ref of anything but a question about a project. */
export async function settleProject(session: Session, ref: string, same: boolean | undefined) {
  if (!asksOfProject(ref)) return undefined;
  const item = await answerProject(session, ref, same);
  if (item) return presentSaved(session, item, 0);
  const message = `${ref} has no ${same === undefined ? "answer to undo" : "question that waits"}.`;
  throw new AcervoError("conflict", message, { step: "review" });
}

const typesField = z.array(z.enum(itemTypes)).optional();

/** Takes an item one step along its life cycle. */
export const decide = operation({
  input: z.strictObject({
    ref: refField,
    status: z.enum(statuses),
    types: typesField,
    reason: reasonField,
    seen: seenField,
  }),
  access: { onlyPeople: "write", to: "decide on a record" },
  run: async (session, input) =>
    (await settleProject(session, input.ref, input.status === "applied")) ??
    settle(session, input, async (open) => {
      const isYes = input.status === lifeCycles[open.item.type].yes;
      const fields = isYes ? await seenReplacement(session, open.item, input.seen) : {};
      const item = { ...open.item, ...fields } as StoredItem;
      return outcomeOf(session, { ...open, item }, { ...input, edit: { fields } });
    }),
});

/** Mends the file of an unsettled item, which then has the status that the file gives it. */
export const mendItem = operation({
  input: z.strictObject({
    ref: refField,
    /** Which of `fault.readings` to keep, counted from 1. */
    keep: z.int().min(1).optional(),
    seen: seenField,
  }),
  access: { onlyPeople: "write", to: "mend a file" },
  run: (session, input) =>
    settle(session, input, async (open) => {
      const { ref, status, fault } = open.item;
      if (fault) return mend(session, open, fault, input.keep);
      const message = `${ref} is ${status}, and its file needs no mending.`;
      throw new AcervoError("conflict", message, { step: "review" });
    }),
});

/** What a no means for a record in force whose evidence changed. */
const withdrawn: Partial<Record<ItemType, Status>> = { memory: "stale", fact: "reversed" };

async function answer(session: Session, item: StoredItem, yes: boolean): Promise<Status> {
  const { yes: accepted } = lifeCycles[item.type];
  if (item.fault) return yes ? (accepted ?? item.status) : refusalOf(item.type);
  const doubted =
    item.status !== "proposed" && isInForce(item) && (await reviewedEvidence(session, item));
  if (accepted && item.status === "proposed") return yes ? accepted : "rejected";
  if (accepted && item.status === "undone" && yes) return accepted;
  if (accepted && doubted) return yes ? accepted : (withdrawn[item.type] ?? "rejected");
  throw new AcervoError("conflict", `${item.ref} is ${item.status}, and waits for no decision.`, {
    step: "review",
  });
}

/** What a person said of the record that an update may replace, as the update's fields. */
async function chosen(
  session: Session,
  item: StoredItem,
  said: Record<"replacing" | "keeping", string | undefined>,
  seen: Matter["seen"],
) {
  const named = said.replacing ?? said.keeping;
  if (named === undefined) return seenReplacement(session, item, seen);
  const other = await requireItem(session, named, ["memory", "fact"]);
  if (!isStatement(item) || item.status !== "proposed" || other.ref === item.ref) {
    const message = `${item.ref} is no proposed memory or fact that could replace ${other.ref}.`;
    throw new AcervoError("conflict", message, { step: "review" });
  }
  await requireSeen(session, other, seen, named);
  if (said.replacing) return { supersedes: other.ref };
  const replaced = [item.supersedes, (await affectedBy(session, item))?.ref];
  return {
    beside: other.ref,
    supersedes: replaced.includes(other.ref) ? undefined : item.supersedes,
  };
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
    /** With one memory or fact to accept: the record that it replaces. */
    replacing: refField.optional(),
    /** Or the one that it seemed to replace, and that stays in force beside it. */
    keeping: refField.optional(),
    seen: seenField,
    types: typesField,
    reason: reasonField,
  }),
  access: { onlyPeople: "write", to: "decide on what waits for review" },
  async run(session, { accept, reject, replacing, keeping, ...matter }): Promise<Decided> {
    if ((replacing || keeping) && (accept.length !== 1 || (replacing && keeping))) {
      const message =
        "To replace or keep a record, accept one memory or fact, and name one record.";
      throw new AcervoError("invalid_input", message, "Decide the others by themselves.");
    }
    const rejected = new Set(reject);
    const both = accept.find((ref) => rejected.has(ref));
    if (both)
      throw new AcervoError(
        "invalid_input",
        `${both} is to be both accepted and rejected.`,
        "Name it only once.",
      );
    const decided: Decided = { items: [], failed: [] };
    for (const ref of new Set([...accept, ...reject])) {
      try {
        const outcome = async (open: OpenItem) => {
          const yes = !rejected.has(ref);
          const status = await answer(session, open.item, yes);
          const fields = yes
            ? await chosen(session, open.item, { replacing, keeping }, matter.seen)
            : {};
          const item = { ...open.item, ...fields } as StoredItem;
          const made = await outcomeOf(
            session,
            { ...open, item },
            { status, reason: matter.reason, edit: { fields } },
          );
          const named = [...accept, ...reject];
          return {
            ...made,
            changes: [...made.changes, ...(await dropRepeats(session, open.item, named))],
          };
        };
        decided.items.push(
          (await settleProject(session, ref, !rejected.has(ref))) ??
            (await settle(session, { ...matter, ref }, outcome)),
        );
      } catch (error) {
        if (!(error instanceof AcervoError)) throw error;
        decided.failed.push({
          ref,
          error: failureOf(error),
        });
      }
    }
    return decided;
  },
});
