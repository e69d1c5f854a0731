import * as z from "zod";
import { openItem } from "../../content/records/item-edits.js";
import { type Page, pageFields } from "../../content/records/list.js";
import { presentAll } from "../../content/records/present.js";
import { asUser, userBrain, userFile } from "../../core/access/end-user.js";
import { operation } from "../../core/access/operation.js";
import { changeRoster, readRoster } from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import type { Item, Message } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { brainFolder, isMarkdown, USER_BRAINS } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";

export interface UserInfo {
  id: string;
  /** How many records and sources are held, whatever their status. */
  stored: number;
}

export interface UserExport {
  id: string;
  exported: string;
  /** Every record and source, whatever its status. */
  items: (Item & { messages?: Message[] })[];
  /** Every file as it is stored, which includes attachments and earlier versions. */
  files: { path: string; text?: string; base64?: string }[];
}

const userInput = z.strictObject({ id: z.string() });

async function itemsOf(owner: Session, id: string) {
  const items = await asUser(owner, id).store.items(userBrain(id));
  return items.where("type", "!=", "entities");
}

async function infoOf(owner: Session, id: string): Promise<UserInfo> {
  const { count } = await (await itemsOf(owner, id))
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow();
  return { id, stored: Number(count) };
}

/** Undefined if the file was lost or changed, until the user's next write brings it back. */
async function idIn({ workspace }: Session, brain: string): Promise<string | undefined> {
  const id = /^\{"id":(".+")\}$/.exec((await workspace.readText(userFile(brain))).trim())?.[1];
  return id && userBrain(JSON.parse(id)) === brain ? JSON.parse(id) : undefined;
}

export const listUsers = operation({
  input: z.strictObject({
    ...pageFields,
    id: z.string().describe("only the user with this exact id").optional(),
  }),
  access: { onlyPeople: "readUsers", to: "list an application's users" },
  async run(session, { limit, cursor = "", id: only }): Promise<Page<UserInfo>> {
    const all = session.store.db
      .selectFrom("brains")
      .where("name", ">=", USER_BRAINS.from)
      .where("name", "<", USER_BRAINS.before)
      .$if(only !== undefined, (some) => some.where("name", "=", userBrain(only ?? "")));
    const { total } = await all
      .select((eb) => eb.fn.countAll<number>().as("total"))
      .executeTakeFirstOrThrow();
    const rest = all.select("name").where("name", ">", USER_BRAINS.from + cursor);
    const rows = await rest
      .orderBy("name")
      .limit(limit + 1)
      .execute();
    const items: UserInfo[] = [];
    for (const { name } of rows.slice(0, limit)) {
      const id = await idIn(session, name);
      if (id === undefined)
        session.workspace.warn("A user is not listed, as their user.json is lost.");
      else items.push(await infoOf(session, id));
    }
    const last = rows.length > limit ? rows[limit - 1]?.name : undefined;
    return {
      items,
      total: Number(total),
      ...(last && { cursor: last.slice(USER_BRAINS.from.length) }),
    };
  },
});

export const exportUser = operation({
  input: userInput,
  access: { onlyPeople: "readUsers", to: "export a user" },
  async run(session, { id }): Promise<UserExport> {
    const { workspace } = session;
    const folder = brainFolder(userBrain(id));
    await workspace.refreshIn(folder);
    const stored = await readItems((await itemsOf(session, id)).orderBy("created").orderBy("path"));
    const items: UserExport["items"] = [];
    for (const item of await presentAll(asUser(session, id), stored)) {
      const open = item.type === "conversation" ? await openItem(workspace, item) : undefined;
      items.push({ ...item, ...(open && { messages: open.messages }) });
    }
    const files: UserExport["files"] = [];
    for (const whole of (await workspace.engine.documents.list(folder)).sort()) {
      const { bytes = new Uint8Array() } = (await workspace.engine.documents.read(whole)) ?? {};
      const isText =
        isMarkdown(whole) || /^[^/]+\.(json|yaml)$/.test(whole.slice(folder.length + 1));
      const content = isText
        ? { text: decodeText(bytes) }
        : { base64: Buffer.from(bytes).toString("base64") };
      files.push({ path: whole.slice(folder.length + 1), ...content });
    }
    return { id, exported: new Date().toISOString(), items, files };
  },
});

/** Their tokens go first, so that none of them writes again meanwhile. */
export const deleteUser = operation({
  input: userInput,
  access: { onlyPeople: "deleteUsers", to: "delete a user" },
  async run(session, { id }): Promise<UserInfo & { removed: boolean }> {
    const { workspace } = session;
    const path = brainFolder(userBrain(id));
    if (
      (await readRoster(workspace, { withEnded: true })).credentials.some(
        ({ userId }) => userId === id,
      )
    ) {
      await changeRoster(workspace, (roster) => {
        roster.credentials = roster.credentials.filter(({ userId }) => userId !== id);
      });
    }
    await workspace.refreshIn(path);
    const info = await infoOf(session, id);
    const removed = (await workspace.engine.documents.list(path)).length > 0;
    if (removed)
      await asUser(session, id).store.write(({ save }) => save([{ kind: "remove", path }]));
    return { ...info, removed };
  },
});
