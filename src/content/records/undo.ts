import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { type Status, type StoredItem, statuses } from "../../core/items/item.js";
import { canBecome, isInForce } from "../../core/items/life-cycles.js";
import { findExactly, requireItem } from "../../core/items/lookup.js";
import { refField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { settle, settleProject } from "./decide.js";
import { foldedReason, repeatedBy } from "./folded.js";
import { type OpenItem, openItem, unsettledError } from "./item-edits.js";
import type { Saved } from "./present.js";
import { recordDecision, release } from "./transitions.js";

const UNDONE = "The decision before was undone.";

/** The status that its last decision took it from. A trusted agent's replacement had none, and waits. */
function statusBefore(item: StoredItem): Status | undefined {
  const [last, earlier] = item.decisions.toReversed();
  if (!last)
    return item.supersedes && isInForce(item) && item.author.startsWith("agent:")
      ? "proposed"
      : undefined;
  if (item.status === "proposed" || last.reason === UNDONE) return undefined;
  if (earlier && earlier.status !== item.status) return earlier.status;
  return statuses.find((status) => canBecome({ type: item.type, status }, item.status));
}

async function reopen(session: Session, item: StoredItem, status: Status, fields = {}) {
  const open = await openItem(session.workspace, item);
  return recordDecision(session, open, { status, reason: UNDONE, edit: { fields } });
}

/** What the decision did to other records, taken back. */
async function consequences(session: Session, item: StoredItem): Promise<Change[]> {
  const changes = await release(session, item);
  const reasons = [foldedReason(item.ref), `Replaced by ${item.ref}.`];
  const fellWithIt = (one: StoredItem) =>
    one.status === "rejected" && reasons.includes(one.decisions.at(-1)?.reason ?? "");
  const replaced = item.supersedes && (await findExactly(session, item.supersedes, item.brain));
  const repeats = (await repeatedBy(session, [item], fellWithIt)).get(item.ref) ?? [];
  for (const one of [...repeats, ...(replaced && fellWithIt(replaced) ? [replaced] : [])]) {
    changes.push(...(await reopen(session, one, "proposed")));
  }
  const task = item.task && (await findExactly(session, item.task, item.brain));
  if (task && task.status === "open") changes.push(...(await reopen(session, task, "dismissed")));
  return changes;
}

async function undoing(session: Session, { item }: OpenItem) {
  if (item.fault) throw unsettledError(item);
  const status = statusBefore(item);
  if (!status) {
    const message = `${item.ref} is ${item.status}, and has no decision to undo.`;
    throw new AcervoError("conflict", message, { step: "review" });
  }
  if (status !== "proposed") return { changes: await reopen(session, item, status) };
  const cleared = { pinned: undefined, startsAt: undefined, beside: undefined, task: undefined };
  return {
    changes: [
      ...(await reopen(session, item, status, cleared)),
      ...(await consequences(session, item)),
    ],
  };
}

/** Takes back the last decision on an item. For one that was superseded, that is its successor's taking effect. */
export const undoDecision = operation({
  input: z.strictObject({ ref: refField }),
  access: { onlyPeople: "write", to: "undo a decision" },
  async run(session, input): Promise<Saved> {
    const reopened = await settleProject(session, input.ref, undefined);
    if (reopened) return reopened;
    const named = await requireItem(session, input.ref);
    if (named.type === "proposal" && named.status === "applied") {
      const { undoProposal } = await import("../graph/consolidate/carry-out.js");
      return undoProposal(session, { ref: named.ref });
    }
    const successor =
      named.status === "superseded" &&
      named.supersededBy &&
      (await findExactly(session, named.supersededBy, named.brain));
    if (
      named.status === "superseded" &&
      !(successor && isInForce(successor) && successor.supersedes === named.ref)
    ) {
      const message = `${named.ref} was superseded by ${named.supersededBy}, which has changed since or took it in by a merge.`;
      throw new AcervoError("conflict", message, "Undo that first, or add the text again.");
    }
    const { ref } = successor || named;
    return settle(session, { ref, seen: {} }, (open) => undoing(session, open));
  },
});
