import type { Session } from "../../core/access/session.js";
import type { Status, StoredItem } from "../../core/items/item.js";
import { awaitsSuccessor, canBecome, lifeCycles } from "../../core/items/life-cycles.js";
import { findExactly } from "../../core/items/lookup.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { dayOf } from "../../text/dates/time-zone.js";
import { handover } from "./handover.js";
import { type Edit, editItem, type OpenItem, openItem, unsettledError } from "./item-edits.js";

export interface Verdict {
  status: Status;
  reason?: string | undefined;
  /** What else changes with it. */
  edit?: Edit;
}

export async function decisionFields(
  session: Session,
  open: OpenItem,
  { status, reason }: Verdict,
) {
  const decision = {
    status,
    by: await session.author(),
    at: new Date().toISOString(),
    reason: reason ? redactInput(session, reason).value : undefined,
  };
  // With the decision that disputed it on record, this one is known to overrule it.
  const decisions = [...open.item.decisions, open.item.dispute?.decision ?? [], decision].flat();
  return { status, decisions };
}

/** The changes that record a decision, whether or not the life cycle has a step for it. */
export async function recordDecision(
  session: Session,
  open: OpenItem,
  verdict: Verdict,
): Promise<Change[]> {
  const { status, decisions } = await decisionFields(session, open, verdict);
  return editItem(open, {
    ...verdict.edit,
    fields: { status, ...verdict.edit?.fields, decisions },
  });
}

export function requireStep(session: Session, item: StoredItem, status: Status): void {
  if (canBecome(item, status)) return;
  if (item.fault) throw unsettledError(item);
  const next = lifeCycles[item.type].next[item.status];
  const last = item.decisions.at(-1);
  const standing = `${item.status}${last ? ` (by ${last.by}, ${dayOf(last.at, session.timeZone)})` : ""}`;
  throw new AcervoError(
    "conflict",
    item.status === status
      ? `${item.ref} is already ${standing}.`
      : `${item.ref} is ${standing}, so it cannot become ${status}.`,
    next
      ? `From here it can become: ${next.join(", ")}.`
      : "That status is final. Add a new record instead.",
  );
}

export function transition(session: Session, open: OpenItem, verdict: Verdict): Promise<Change[]> {
  requireStep(session, open.item, verdict.status);
  return recordDecision(session, open, verdict);
}

/** Two records may not replace the same one: the person has seen neither as a rival of the other. */
export function requireReplaceable(old: StoredItem): void {
  if (old.fault) throw unsettledError(old);
  if (awaitsSuccessor(old)) {
    throw new AcervoError(
      "conflict",
      `${old.ref} is already to be superseded by ${old.supersededBy}, on a later date.`,
      `Supersede ${old.supersededBy} instead, or first reverse it or mark it stale.`,
    );
  }
  if (old.status === "proposed" || canBecome(old, "superseded")) return;
  throw new AcervoError(
    "conflict",
    old.supersededBy
      ? `${old.ref} has already been superseded by ${old.supersededBy}.`
      : `${old.ref} is ${old.status}, so there is nothing to supersede.`,
    old.supersededBy
      ? `Add the text again so that it supersedes ${old.supersededBy}.`
      : "Add the text again without superseding it.",
  );
}

/** The fields that a record gains by replacing another: a memory's pin, and a wait for its date. */
export async function successionFields(
  session: Session,
  ref: string | undefined,
  { type, brain, from }: Pick<StoredItem, "type" | "brain"> & { from: string },
): Promise<{ pinned?: true; startsAt?: string }> {
  const old = ref ? await findExactly(session, ref, brain) : undefined;
  if (!old || !canBecome(old, "superseded")) return {};
  const { until, isLater } = handover(session, old, from);
  return {
    ...(type === "memory" && old.pinned && { pinned: true }),
    ...(isLater && { startsAt: until }),
  };
}

/** The changes to the record that `successor` replaces as it takes effect. */
export async function supersede(
  session: Session,
  ref: string,
  successor: { ref: string; brain: string; from: string },
): Promise<Change[]> {
  const found = await findExactly(session, ref, successor.brain);
  if (!found || found.ref === successor.ref || ["rejected", "reversed"].includes(found.status))
    return [];
  const open = await openItem(session.workspace, found);
  if (open.item.supersededBy === successor.ref && !open.item.fault) return [];
  requireReplaceable(open.item);
  if (found.brain !== successor.brain) {
    throw new AcervoError(
      "conflict",
      `${successor.ref} would replace ${found.ref}, which has moved to the brain "${found.brain}".`,
      {
        step: "command",
        subject: `move ${successor.ref} --to ${found.brain}`,
        advice: "Reject it, or move it there too.",
      },
    );
  }
  if (open.item.status === "proposed") {
    return transition(session, open, {
      status: "rejected",
      reason: `Replaced by ${successor.ref}.`,
    });
  }
  const { until, isLater } = handover(session, open.item, successor.from);
  const fields = { supersededBy: successor.ref, until };
  if (isLater) return editItem(open, { fields });
  const edit = { fields: { ...fields, pinned: undefined } };
  return transition(session, open, { status: "superseded", edit });
}

/** The changes that let a record stand again, when its successor turns out never to have held. */
export async function release(session: Session, successor: StoredItem): Promise<Change[]> {
  const { ref, brain, supersedes } = successor;
  const found = supersedes ? await findExactly(session, supersedes, brain) : undefined;
  const status = found && lifeCycles[found.type].inForce;
  if (found?.supersededBy !== ref || found.fault || !status) return [];
  const open = await openItem(session.workspace, found);
  const pin = successor.pinned && { pinned: true };
  const edit = { fields: { supersededBy: undefined, until: undefined, ...pin } };
  return found.status === "superseded"
    ? recordDecision(session, open, { status, reason: `${ref} did not take effect.`, edit })
    : editItem(open, edit);
}

/** What a new date for a memory does to the record that it replaces, and to its own wait. */
export async function redate(session: Session, item: StoredItem<"memory">, from: string) {
  const { ref, brain, supersedes, status, until: ends } = item;
  if (ends) handover(session, { ...item, observed: from }, ends);
  const old = supersedes ? await findExactly(session, supersedes, brain) : undefined;
  if (old && status === "proposed" && old.status !== "proposed") handover(session, old, from);
  if (old?.supersededBy !== ref) return { fields: {}, changes: [] };
  const open = await openItem(session.workspace, old);
  const { until, isLater } = handover(session, open.item, from);
  if (isLater && old.decisions.some((made) => made.status === "superseded")) {
    const message = `${ref} has already replaced ${old.ref}, so it cannot be dated in the future.`;
    throw new AcervoError("conflict", message, "Give today's date or an earlier one.");
  }
  const changes =
    isLater || !canBecome(old, "superseded")
      ? editItem(open, { fields: { until } })
      : await recordDecision(session, open, {
          status: "superseded",
          edit: { fields: { until, pinned: undefined } },
        });
  return { fields: { startsAt: isLater ? until : undefined }, changes };
}
