import type * as z from "zod";
import { mayReview } from "../../core/access/brain-rights.js";
import type { Session } from "../../core/access/session.js";
import { trusts } from "../../core/access/trust.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { renderMessages } from "../../core/formats/message-markdown.js";
import { openForAppending } from "../../core/indexing/appended.js";
import type { Item, Message, StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { newId } from "../../core/items/refs.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { decodeText } from "../../text/decode.js";
import { slugify } from "../../text/file-names.js";
import { parseMarkdown, renderMarkdown } from "../../text/yaml/front-matter.js";
import { editItem, folderFor, freePath, type OpenItem, openItem } from "../records/item-edits.js";
import { present } from "../records/present.js";
import { type conversationInput, prepareConversation, requireRoom } from "./conversation-input.js";
import { newMessages } from "./conversation-repeats.js";

/** `added` counts the messages that were new. */
export type SavedConversation = Item & { added: number; redacted?: number };

function requireOpen(author: string, item: StoredItem, trusted: boolean, changes: boolean): void {
  const isOwn = item.author === author;
  const mayRead = isOwn || item.status === "confirmed";
  const mayChange = item.status === "confirmed" ? trusted : isOwn && item.status === "proposed";
  if (changes ? mayChange : mayRead) return;
  throw new AcervoError(
    "not_permitted",
    `This agent cannot add to ${item.ref}, which is not a pending one of its own.`,
    { step: "trust-agent", advice: "Use another id, or ask a person to trust this agent." },
  );
}

function append(open: OpenItem, messages: Message[], fields: Record<string, unknown>): Change[] {
  if (messages.length === 0) return editItem(open, { fields });
  const { body } = parseMarkdown(decodeText(open.bytes));
  return editItem(open, { fields, text: `${body.trimEnd()}\n\n${renderMessages(messages)}` });
}

/** `fresh` are the messages that were new. */
export async function storeConversation(
  session: Session,
  input: z.output<typeof conversationInput>,
): Promise<{ saved: SavedConversation; fresh: Message[] }> {
  const { workspace, agent } = session;
  const now = Date.now();
  const { id, title, messages, redacted } = prepareConversation(input, now, session.timeZone);
  const author = await session.author();

  const { item, added } = await session.store.write(async ({ store, save }) => {
    const { brain, setUp } = await destinationOf(session);
    const isLetIn = agent === undefined || (await trusts(session, brain));
    const trusted = isLetIn && (await mayReview(session, brain.name));
    const keep = async (path: string, changes: Change[], added: Message[]) => {
      for (const change of changes) {
        if (change.kind === "write") requireRoom(id, Buffer.byteLength(change.content));
      }
      await save([...setUp, ...changes]);
      return { item: await store.itemAt(path), added };
    };
    const items = await store.itemsForChecks();
    const [earlier] = await readItems(
      items.where("claim", "=", `${brain.name}/conversation:${id}`).orderBy("clash"),
    );
    const isRetitled = title !== undefined && title !== earlier?.title;
    const { documents } = workspace.engine;
    const end =
      earlier && !isRetitled && (await openForAppending(store.db, documents, earlier, messages));
    if (earlier && end) {
      if (agent !== undefined) requireOpen(author, earlier, trusted, false);
      const fresh = newMessages(end.messages, messages, input.messages);
      if (fresh.length === 0) return { item: earlier, added: [] };
      if (agent !== undefined) requireOpen(author, earlier, trusted, true);
      const change = end.change(fresh, iso(now));
      requireRoom(id, end.size + Buffer.byteLength(change.content));
      return keep(earlier.path, [change], fresh);
    }
    const open = earlier && (await openItem(workspace, earlier));
    // Whether a message is there must not be told to an agent that may not read it.
    if (open && agent !== undefined) requireOpen(author, open.item, trusted, false);
    const fresh = newMessages(open?.messages ?? [], messages, input.messages);

    if (!open) {
      const folder = folderFor(brain.name, "conversation");
      const path = await freePath(workspace, folder, slugify(id), newId());
      const status = trusted ? "confirmed" : "proposed";
      const fields = { id, title, author, status, created: iso(now), updated: iso(now) };
      const content = renderMarkdown(fields, `\n${renderMessages(fresh)}`);
      return keep(path, [{ kind: "write", path, content }], fresh);
    }
    const retitled = title !== undefined && title !== open.item.title;
    const changes = retitled || fresh.length > 0;
    if (!changes) return { item: open.item, added: [] };
    if (agent !== undefined) requireOpen(author, open.item, trusted, true);
    const fields = { ...(retitled && { title }), updated: iso(now) };
    return keep(open.item.path, append(open, fresh, fields), fresh);
  });
  const counts = { added: added.length, ...(redacted > 0 && { redacted }) };
  return { saved: { ...(await present(session, item)), ...counts }, fresh: added };
}
