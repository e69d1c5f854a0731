import type { Session } from "../../core/access/session.js";
import { fingerprintOf } from "../../core/items/gist.js";
import type { Citation, ItemType, StoredItem } from "../../core/items/item.js";
import { findExactly } from "../../core/items/lookup.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { decodeText } from "../../text/decode.js";
import { labelsChangedBy } from "../notes/note-proposal.js";
import { keepVersion } from "../notes/version-files.js";
import { EvidenceCheck, markOf, needsReview, quoteMarkOf } from "./evidence-check.js";
import { dateOf } from "./handover.js";
import { type OpenItem, openItem, unsettledError } from "./item-edits.js";
import { editWithLinks } from "./moved-links.js";
import { newRecord } from "./new-record.js";
import { removalOf } from "./remove.js";
import {
  decisionFields,
  successionFields,
  supersede,
  transition,
  type Verdict,
} from "./transitions.js";

/** What a person's yes changes, and the file that then holds the outcome. */
export interface Outcome {
  changes: Change[];
  path?: string;
  /** The item as it was last, if its file is deleted. */
  deleted?: StoredItem;
}

type Acceptance = (session: Session, open: OpenItem, verdict: Verdict) => Promise<Outcome>;

/** The record's evidence once a person has seen what changed in it. Undefined if nothing did. */
export async function reviewedEvidence(
  session: Session,
  item: StoredItem,
): Promise<Citation[] | undefined> {
  const checked = await new EvidenceCheck(session).of(item);
  if (!checked.some(needsReview)) return undefined;
  return checked.map((one) => {
    if (!needsReview(one)) return one.citation;
    // A source that lost the quote, or is gone, stays marked as such. It only leaves the inbox.
    if (!one.source || one.citation.quote) return { ...one.citation, reviewed: quoteMarkOf(one) };
    return {
      ...one.citation,
      fingerprint: markOf(one),
      bearing: one.bearing,
      seal: undefined,
      reviewed: undefined,
    };
  });
}

const plain: Acceptance = async (session, open, verdict) => ({
  changes: await transition(session, open, verdict),
});

const claim: Acceptance = async (session, open, verdict) => {
  const { item } = open;
  const evidence = await reviewedEvidence(session, item);
  const replaces = item.status === "proposed" || item.startsAt ? item.supersedes : undefined;
  const successor = { ...item, from: dateOf(item) };
  const fields = {
    ...verdict.edit?.fields,
    ...(evidence && { evidence }),
    ...(await successionFields(session, replaces, successor)),
  };
  const own = await transition(session, open, { ...verdict, edit: { fields } });
  const retired = replaces ? await supersede(session, replaces, successor) : [];
  return { changes: [...own, ...retired] };
};

/** Acervo never carries an action out. It leaves a task for the account that would. */
const action: Acceptance = async (session, open, verdict) => {
  const { ref, brain, title, text, kind, provider, account, target, payload, evidence } = open.item;
  const json = payload === undefined ? undefined : JSON.stringify(payload);
  const fields = { action: ref, kind, provider, account, target, payload: json, evidence };
  const task = await newRecord(session, {
    type: "task",
    brain,
    status: "open",
    title,
    text,
    fields,
  });
  const own = await transition(session, open, { ...verdict, edit: { fields: { task: task.ref } } });
  return { changes: [...own, task.change] };
};

const proposal: Acceptance = async (session, open, verdict) => {
  if (open.item.kind !== "remove") {
    const { carryOut } = await import("../graph/consolidate/carry-out.js");
    return { changes: await carryOut(session, open, verdict) };
  }
  const own = await transition(session, open, verdict);
  const { target: ref, brain } = open.item;
  const target = ref && (await findExactly(session, ref, brain));
  return { changes: target ? [...own, ...(await removalOf(session, target, open.item.ref))] : own };
};

/** An agent's edit of a note waits as a copy, which a yes folds into the original. */
const note: Acceptance = async (session, open, verdict) => {
  const { supersedes, brain, text, path } = open.item;
  const found = supersedes ? await findExactly(session, supersedes, brain) : undefined;
  const accepted = await plain(session, open, verdict);
  if (found?.type !== "note" || found.path === path) return accepted;
  const original = await openItem(session.workspace, found);
  if (original.item.fault) throw unsettledError(original.item);
  if (open.base && open.base !== fingerprintOf(original.item.text)) {
    throw new AcervoError(
      "conflict",
      `${found.ref} has been edited since this version of it was proposed.`,
      `Copy what you want from ${open.item.ref} into the note, and reject that version.`,
    );
  }
  const edit = {
    plain: labelsChangedBy(open, original),
    fields: { created: original.item.created, updated: new Date().toISOString() },
    text,
  };
  // The original may itself be waiting, and the yes is to the note as it now reads.
  const decided =
    original.item.status === verdict.status ? {} : await decisionFields(session, original, verdict);
  const folded = await editWithLinks(session, original, {
    ...edit,
    fields: { ...edit.fields, ...decided },
  });
  const { documents } = session.workspace.engine;
  const kept = await keepVersion(documents, found, decodeText(original.bytes), open.item.author);
  // The proposed version may link to its own note, and is about to go.
  const changes = [...kept, ...folded.changes.filter((change) => change.path !== path)];
  return { changes: [...changes, { kind: "remove", path }], path: folded.path };
};

export const acceptances: Record<ItemType, Acceptance> = {
  memory: claim,
  fact: claim,
  action,
  task: plain,
  lesson: plain,
  run: plain,
  proposal,
  note,
  article: plain,
  conversation: plain,
  file: plain,
};
