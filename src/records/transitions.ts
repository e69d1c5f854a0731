import { AcervoError } from "../errors.js";
import type { Change } from "../storage/engine.js";
import { redactInput } from "../workspace/redact-input.js";
import { authorOf, type Session } from "../workspace/session.js";
import type { Status, StoredItem } from "./item.js";
import { type Edit, editItem, type OpenItem, openItem } from "./item-edits.js";
import { canBecome, lifeCycles } from "./life-cycles.js";
import { findExactly } from "./lookup.js";

export interface Verdict {
  status: Status;
  reason?: string | undefined;
  /** What else changes with it. */
  edit?: Edit;
}

/** The changes that record a decision, whether or not the life cycle has a step for it. */
export async function recordDecision(
  session: Session,
  open: OpenItem,
  { status, reason, edit }: Verdict,
): Promise<Change[]> {
  const decision = {
    status,
    by: await authorOf(session),
    at: new Date().toISOString(),
    reason: reason ? redactInput(session, reason).value : undefined,
  };
  const decisions = [...open.item.decisions, decision];
  return editItem(open, { ...edit, fields: { status, ...edit?.fields, decisions } });
}

export function requireStep(item: StoredItem, status: Status): void {
  if (canBecome(item, status)) return;
  const next = lifeCycles[item.type].next[item.status];
  const last = item.decisions.at(-1);
  const standing = `${item.status}${last ? ` (by ${last.by}, ${last.at.slice(0, 10)})` : ""}`;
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
  requireStep(open.item, verdict.status);
  return recordDecision(session, open, verdict);
}

/** Two records may not replace the same one: the person has seen neither as a rival of the other. */
export function requireReplaceable(old: StoredItem): void {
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

/** The field by which a memory takes over the pin of the one that it replaces, if that has one. */
export async function inheritedPin(
  session: Session,
  ref: string | undefined,
  { type, brain }: Pick<StoredItem, "type" | "brain">,
): Promise<{ pinned: true } | undefined> {
  const old = ref && type === "memory" ? await findExactly(session, ref, brain) : undefined;
  return old?.pinned && canBecome(old, "superseded") ? { pinned: true } : undefined;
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
  if (open.item.supersededBy === successor.ref) return [];
  requireReplaceable(open.item);
  if (open.item.status === "proposed") {
    return transition(session, open, {
      status: "rejected",
      reason: `Replaced by ${successor.ref}.`,
    });
  }
  const fields = { supersededBy: successor.ref, until: successor.from, pinned: undefined };
  return transition(session, open, { status: "superseded", edit: { fields } });
}
