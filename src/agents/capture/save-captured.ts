import { mergeCitations } from "../../content/records/cite.js";
import { findMessage } from "../../content/records/find-message.js";
import { editItem, openItem } from "../../content/records/item-edits.js";
import { newRecord } from "../../content/records/new-record.js";
import { ASSISTANT_PARTITION, isHistory } from "../../core/access/history-scope.js";
import { DEFAULT_BRAIN } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { callersPlace, keptIn, type Place, storeScope } from "../../core/access/store-scope.js";
import { isCaptured, type Origin, prompterOf } from "../../core/items/captured.js";
import { fingerprintOf, gistOf, holdsQuote } from "../../core/items/gist.js";
import type { memoryKinds, StoredItem } from "../../core/items/item.js";
import { inEachPart, readItems } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { brainKey } from "../../core/workspace/brain-key.js";
import { packageOf } from "../../core/workspace/packages.js";
import { inProjectNamed, projectOf } from "../../core/workspace/project.js";
import { ownerOf, storeOf } from "../../storage/layout.js";
import { redact } from "../../text/secrets/secrets.js";
import { writeStore } from "../store/store.js";
import { ledgerChange, readLedger } from "./ledger.js";

export interface Capture {
  /** Whose chat it was. Only this agent reads the proposal until a person confirms it. */
  agent: string;
  text: string;
  /** `msg:CONVERSATION/MESSAGE`, in the chat history. Its chat decides the project. */
  message: string;
  quote: string;
  /** An archived chat knows whether it was headless or read outside content, and that has the last word. */
  origin: Origin;
  outside?: boolean | undefined;
  kind?: (typeof memoryKinds)[number] | undefined;
  tags?: string[] | undefined;
  /** The ref of the chat's run. */
  run?: string | undefined;
}

export type CaptureOutcome =
  /** `repeated`: it waits already, and now cites this message too. */
  | { outcome: "proposed" | "repeated"; ref: string }
  /** `known`: it is in force, or was rejected or forgotten. `off`: the agent has no memory here. */
  | { outcome: "known" | "misquoted" | "off" };

/** A rule that is said every day must not grow without end. */
const MOST_CITED = 10;

/** What once held and no longer does may be said again. */
const hasLapsed = ({ status }: StoredItem) => ["superseded", "stale", "reversed"].includes(status);

/** The records with these words in the project's brains, and in any agent's store for this place. */
async function withSameWords(session: Session, gist: string, place: Place) {
  const project = await projectOf(session);
  const linked = project?.brains ?? [DEFAULT_BRAIN];
  const brains = (place.forBrain ? [place.forBrain] : linked).map(brainKey);
  const inBrains = await readItems((await session.store.itemsForChecks()).where("gist", "=", gist));
  const inStores = (await session.device.itemsForChecks())
    .where("gist", "=", gist)
    .where("brain", "like", "agent:%")
    .where(keptIn(place, project?.names));
  return [
    ...inBrains.filter(({ brain }) => brains.includes(brainKey(brain))),
    ...(await readItems(inStores)),
  ].filter(({ type }) => type === "memory" || type === "fact");
}

/** Whether what the words were captured as has since been forgotten, or reworded and decided. */
async function wasSettled(session: Session, ref: string): Promise<boolean> {
  const [item] = await inEachPart(session, async (store) =>
    readItems((await store.itemsForChecks()).where("ref", "=", ref)),
  );
  return !item || !(hasLapsed(item) || item.status === "proposed");
}

/**
 * Saves what was found in a chat as a proposed memory, whatever trust the agent has. It is kept in
 * the agent's store, so it stays on this device and out of git until a person confirms it.
 */
export async function saveCaptured(caller: Session, capture: Capture): Promise<CaptureOutcome> {
  const { agent, quote, kind = "observation", tags, run } = capture;
  const found = await findMessage(caller, idOf(capture.message));
  const partition = found?.conversation.brain ?? "";
  const isArchived = isHistory(partition) && partition !== ASSISTANT_PARTITION;
  if (!found || !isArchived || !quote.trim() || !holdsQuote(found.message, quote)) {
    return { outcome: "misquoted" };
  }
  const { conversation, message } = found;
  const session = await inProjectNamed(caller.as({ agent }), conversation.project);
  if (!(await storeScope(session))) return { outcome: "off" };
  const { text } = redact(capture.text.trim());
  const gist = gistOf(text);
  const place = await callersPlace(session);
  const cited = { ref: capture.message, quote, fingerprint: fingerprintOf(message.text) };
  const origin = prompterOf(conversation) ?? capture.origin;
  const outside = capture.outside || conversation.outside || undefined;

  return writeStore(session, async ({ save }) => {
    const author = await session.author();
    const same = await withSameWords(session, gist, place);
    const isOwn = (item: StoredItem) => item.author === author;
    const waiting = same.find((one) => isOwn(one) && isCaptured(one) && one.status === "proposed");
    // What waits in another agent's store, or holds only there, tells this one nothing.
    const settles = (item: StoredItem) =>
      item.status === "rejected" ||
      (!hasLapsed(item) &&
        (isOwn(item) || (item.status !== "proposed" && ownerOf(item.brain) === undefined)));
    if (same.some((item) => item !== waiting && settles(item))) return { outcome: "known" };
    if (waiting) {
      const open = await openItem(session.workspace, waiting);
      const fields = {
        evidence: mergeCitations(open.item.evidence, [cited]).slice(-MOST_CITED),
        observed: [message.at, open.item.at].sort().at(-1),
        // The person's own word lifts the doubt about who wrote it.
        ...(origin === "person" && !outside && { captured: origin, outside: undefined, run }),
      };
      await save(editItem(open, { fields }));
      return { outcome: "repeated", ref: waiting.ref };
    }
    const ledger = await readLedger(session, partition);
    const earlier = ledger.captured[gist];
    if (earlier && (await wasSettled(session, earlier))) return { outcome: "known" };
    const { ref, change } = await newRecord(session, {
      type: "memory",
      brain: storeOf(agent),
      status: "proposed",
      text,
      fields: {
        kind,
        tags,
        // Only a hook is called from the folder that the chat was in.
        package: await packageOf(caller.purpose === "hook" ? caller : session, text),
        observed: message.at,
        evidence: [cited],
        captured: origin,
        outside,
        run,
        ...place,
      },
    });
    const captured = { ...ledger.captured, [gist]: ref };
    await save([change, ledgerChange(partition, { ...ledger, captured })]);
    return { outcome: "proposed", ref };
  });
}
