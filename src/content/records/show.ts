import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import type { Lines } from "../../core/items/file-ref.js";
import { requireStepAt } from "../../core/items/find-step.js";
import {
  type Item,
  type ItemType,
  itemTypes,
  type Message,
  type StoredItem,
} from "../../core/items/item.js";
import { findItem } from "../../core/items/lookup.js";
import { splitRef } from "../../core/items/refs.js";
import { isStatement } from "../../core/items/statements.js";
import { titleFrom } from "../../core/items/titles.js";
import { refField, refInput } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { type Related, relatedTo } from "../related/relations.js";
import { openProjectFile } from "./cited-file.js";
import { findMessage } from "./find-message.js";
import { openRef } from "./item-edits.js";
import { backlinksOf, type Link } from "./links.js";
import { present } from "./present.js";
import { affectedBy, presentVersioned } from "./review-version.js";

export type ShownItem = Item & {
  /** What replaced what, oldest first, if this record is part of such a chain. */
  chain?: Pick<Item, "ref" | "title" | "status" | "at">[];
  /** For a memory or fact, the earlier records on its point. */
  related?: Related[];
  /** For a person, what a yes would supersede or remove. */
  affects?: Pick<Item, "ref" | "title" | "text">;
  messages?: Message[];
  /** What links to or cites a note or article. */
  backlinks?: Link[];
};

/** A message, or a file or some of its lines. */
export interface Excerpt {
  ref: string;
  type: "message" | "file" | "step";
  title: string;
  text: string;
  path: string;
  brain?: string;
  at?: string;
  speaker?: string;
  summarizes?: string[] | undefined;
  lines?: Lines | undefined;
  page?: number;
}

export type Shown = ShownItem | Excerpt;

async function follow(
  session: Session,
  from: StoredItem,
  key: "supersedes" | "supersededBy",
): Promise<StoredItem[]> {
  const seen = new Map([[from.ref, from]]);
  for (let ref = from[key]; ref && !seen.has(ref); ) {
    const item: StoredItem | undefined = await findItem(session, ref);
    if (item) seen.set(ref, item);
    ref = item?.[key];
  }
  return [...seen.values()].slice(1);
}

async function openWhole(
  session: Session,
  ref: string,
  types?: readonly ItemType[],
): Promise<ShownItem> {
  const { item, messages } = await openRef(session, ref, types);
  const earlier = await follow(session, item, "supersedes");
  const versions = [...earlier.reverse(), item, ...(await follow(session, item, "supersededBy"))];
  const chain = versions.map(({ ref, title, status, at }) => ({ ref, title, status, at }));
  const [shown = await present(session, item)] = await presentVersioned(session, [item]);
  const affected = session.agent === undefined && (await affectedBy(session, item));
  return {
    ...shown,
    ...(affected && { affects: { ref: affected.ref, title: affected.title, text: affected.text } }),
    ...(chain.length > 1 && { chain }),
    ...(isStatement(item) && { related: await relatedTo(session, item) }),
    ...(messages && { messages }),
    ...(["note", "article"].includes(item.type) && { backlinks: await backlinksOf(session, item) }),
  };
}

export const showItem = operation({
  input: z.strictObject({ ref: refField, types: z.array(z.enum(itemTypes)).optional() }),
  access: { agentsToo: "read" },
  run: (session, { ref, types }) => openWhole(session, ref, types),
});

/** Opens whatever a ref names. */
export const showRef = operation({
  input: refInput,
  access: { agentsToo: "read" },
  async run(session, { ref }): Promise<Shown> {
    const { type, id } = splitRef(ref);
    if (type === "step") {
      const { run, step, ref, text } = await requireStepAt(session, id);
      const title = `Step ${step.number} of ${run.ref}${step.failed ? ", which failed" : ""}`;
      return { ref, type, brain: run.brain, title, text, at: step.at, path: run.path };
    }
    if (type === "file") {
      const { root: _, file: __, ...file } = await openProjectFile(session, id);
      return { type, title: file.path, ...file };
    }
    const found = type === "msg" || !type ? await findMessage(session, id) : undefined;
    if (found) {
      const { brain, path } = found.conversation;
      const { speaker, at, text, summarizes } = found.message;
      return {
        ref: `msg:${id}`,
        type: "message",
        brain,
        title: titleFrom(text),
        text,
        speaker,
        ...(summarizes && { summarizes }),
        at,
        path,
      };
    }
    if (type !== "msg") return openWhole(session, ref);
    throw new AcervoError("not_found", `There is no stored message "${ref}".`, {
      step: "find",
      subject: "conversations",
      advice: "A message's ref is msg:CONVERSATION/MESSAGE.",
    });
  },
});
