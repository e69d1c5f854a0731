import * as z from "zod";
import { onlyProposes } from "../../core/access/brain-rights.js";
import { forgottenMark, isHistory } from "../../core/access/history-scope.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { publishedPath } from "../../core/formats/article-file.js";
import { forgetActivity } from "../../core/items/chat-activity.js";
import { itemTypes, type StoredItem } from "../../core/items/item.js";
import { isInForce } from "../../core/items/life-cycles.js";
import { requireItem, storeHolding } from "../../core/items/lookup.js";
import { refField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import type { Change } from "../../storage/engine.js";
import { ownerOf, staysOnDevice } from "../../storage/layout.js";
import { versionPaths } from "../notes/version-files.js";
import { markCopies } from "./copies.js";
import { openItem } from "./item-edits.js";
import { pointingAt } from "./link-targets.js";
import { newRecord } from "./new-record.js";
import { presentSaved, type Saved } from "./present.js";
import { reasonField } from "./record-input.js";
import { release, transition } from "./transitions.js";

/** For a person, the item that was deleted. For an agent, the proposal to delete it. */
export type Removed = Saved & {
  removed: boolean;
};

async function proposalsAbout(session: Session, target: StoredItem): Promise<StoredItem[]> {
  return (await pointingAt(session, "target", [target.ref]))
    .filter((item) => item.type === "proposal" && item.kind === "remove")
    .filter((item) => target.type !== "conversation" || item.brain === target.brain);
}

/** An agent's edits of a note are copies of its text, and must not outlive it. */
async function draftsOf(session: Session, note: StoredItem): Promise<StoredItem[]> {
  if (note.type !== "note") return [];
  const versions = await pointingAt(session, "supersedes", [note.ref]);
  return versions.filter((item) => item.type === "note" && !isInForce(item));
}

/** The other texts of a note or article, and the attachments that nothing else uses. */
async function belongingsOf(session: Session, item: StoredItem, drafts: string[]) {
  if (item.type !== "note" && item.type !== "article") return [];
  const texts = await versionPaths(session, item);
  if (item.type === "article" && item.status === "published") texts.push(publishedPath(item));
  // A link that nobody accepted does not make a file the note's own.
  if (item.type === "note" && !isInForce(item)) return texts;
  const { documents } = session.workspace.engine;
  const { attachmentsOnlyOf } = await import("../notes/attachment.js");
  return [...texts, ...(await attachmentsOnlyOf(documents, item, [item.path, ...texts], drafts))];
}

/** Deletes an item for good, which also answers every other proposal to do so. */
export async function removalOf(
  session: Session,
  item: StoredItem,
  applying?: string,
): Promise<Change[]> {
  const drafts = (await draftsOf(session, item)).map(({ path }) => path);
  const paths = new Set([item.path, ...drafts, ...(await belongingsOf(session, item, drafts))]);
  const changes: Change[] = [...paths].map((path) => ({ kind: "remove", path }));
  changes.push(...(await markCopies(session, item)));
  if (isHistory(item.brain) && staysOnDevice(item.path)) {
    changes.push({ kind: "write", path: forgottenMark(item.ref), content: "" });
  }
  if (item.startsAt) changes.push(...(await release(session, item)));
  for (const proposal of await proposalsAbout(session, item)) {
    if (proposal.status !== "proposed" || proposal.ref === applying) continue;
    changes.push(
      ...(await transition(session, await openItem(session.workspace, proposal), {
        status: "applied",
      })),
    );
  }
  return changes;
}

export const removeItem = operation({
  input: z.strictObject({
    ref: refField,
    types: z
      .array(z.enum(itemTypes))
      .default(["memory", "fact", "lesson", "run", "note", "article", "conversation"]),
    reason: reasonField,
  }),
  access: { agentsToo: "write" },
  async run(session, { ref, types, reason }): Promise<Removed> {
    let removed = session.agent === undefined || session.actor.endUser !== undefined;
    const why = redactInput(session, reason ?? "");
    const holder = await storeHolding(session, ref, types);
    const item = await holder.write(async ({ store, save }) => {
      const target = await requireItem(session, ref, types);
      if (ownerOf(target.brain) !== undefined) {
        // An agent drops its own memories freely. Lessons and runs are what it answers for.
        if (target.type !== "memory") session.requirePerson(`remove a ${target.type}`);
        removed = true;
      } else if (await onlyProposes(session, target.brain)) removed = false;
      if (removed) {
        await save(await removalOf(session, target));
        return target;
      }
      const author = await session.author();
      const earlier = (await proposalsAbout(session, target)).find(
        (made) =>
          made.author === author && made.brain === target.brain && made.status !== "applied",
      );
      if (earlier) return earlier;
      // The proposal outlives its target, so it holds none of the target's words.
      const { path, change } = await newRecord(session, {
        type: "proposal",
        brain: target.brain,
        status: "proposed",
        title: `Remove ${target.ref}`,
        text: why.value,
        fields: { kind: "remove", target: target.ref },
      });
      await save([change]);
      return store.itemAt(path);
    });
    if (removed && item.type === "run") forgetActivity(session.workspace, item.ref);
    return { ...(await presentSaved(session, item, removed ? 0 : why.count)), removed };
  },
});
