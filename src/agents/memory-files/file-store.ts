import * as z from "zod";
import { editItem, openItem } from "../../content/records/item-edits.js";
import { newRecord } from "../../content/records/new-record.js";
import type { ScopedStore } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import { callersPlace, keptIn } from "../../core/access/store-scope.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import type { StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { projectOf } from "../../core/workspace/project.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { folderOf, storeOf } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { slugify } from "../../text/file-names.js";
import { mask, unmask } from "../../text/secrets/mask.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { requireMemoryOn, whichAgent } from "../store/store.js";
import { ROOT } from "./command.js";

// A file is a memory whose title is its path. That path never names anything on disk.

const CATEGORY = "files";
/** Margins go into the front matter, which must stay small. */
const MARGIN_LENGTH = 1000;

export interface MemoryFile {
  path: string;
  bytes: number;
  read(): Promise<string>;
  write(text: string): Promise<Change[]>;
  move(to: string): Promise<Change[]>;
  remove(): Change;
}

export interface FileStore {
  /** Of two with one path, as after an import, the project's own and then the newer comes first. */
  files: MemoryFile[];
  create(path: string, text: string): Promise<Change[]>;
}

const marginsField = z.tuple([z.string(), z.string()]).catch(["", "\n"]);

/** A memory's text is trimmed, but a file's line numbers and edits depend on its very ends. */
function split(whole: string) {
  if (Buffer.byteLength(whole) > limits.recordBytes) {
    throw new AcervoError(
      "invalid_input",
      `The file would be over the limit of ${limits.recordBytes / 1e6} MB.`,
      "Split it into several files. Nothing was changed.",
    );
  }
  const before = /^\n*/.exec(whole)?.[0] ?? "";
  const text = whole.slice(before.length).trimEnd();
  const after = whole.slice(before.length + text.length);
  if (Math.max(before.length, after.length) > MARGIN_LENGTH) {
    throw new AcervoError(
      "invalid_input",
      `The file would start or end with over ${MARGIN_LENGTH} characters of white space.`,
      "Leave those out. Nothing was changed.",
    );
  }
  return { text, margins: before === "" && after === "\n" ? undefined : [before, after] };
}

function asFile(workspace: Workspace, item: StoredItem): MemoryFile {
  const open = () => openItem(workspace, item);
  async function asTyped() {
    const opened = await open();
    const { data } = parseMarkdown(decodeText(opened.bytes));
    const [before, after] = marginsField.parse(data.margins);
    return before + opened.item.text + after;
  }
  return {
    path: item.title,
    bytes: Buffer.byteLength(`${item.text}\n`),
    read: async () => mask(await asTyped()),
    async write(whole) {
      const { text, margins } = split(unmask(whole, await asTyped()));
      return editItem(await open(), { text, fields: { margins, updated: iso(Date.now()) } });
    },
    async move(title) {
      const path = `${folderOf(item.path)}/${slugify(title)}-${idOf(item.ref)}.md`;
      return editItem(await open(), { path, fields: { title } });
    },
    remove: () => ({ kind: "remove", path: item.path }),
  };
}

/** An end user's files are in their brain, and the same for all of the application's agents. */
async function homeOfFiles(session: Session) {
  if (session.actor.endUser) {
    const { brain, setUp } = await destinationOf(session);
    return { brain: brain.name, place: {}, setUp };
  }
  const agent = whichAgent(session, undefined);
  await requireMemoryOn(session, agent);
  return { brain: storeOf(agent), place: await callersPlace(session), setUp: [] };
}

/** The files of the calling agent in its project and brain. */
export async function openFiles(session: Session, store: ScopedStore): Promise<FileStore> {
  const { brain, place, setUp } = await homeOfFiles(session);
  const files = (await store.items(brain))
    .where("type", "=", "memory")
    .where("status", "=", "confirmed")
    .where(keptIn(place, (await projectOf(session))?.names))
    .where("title", "like", `${ROOT}/%`)
    .orderBy("project", (order) => order.asc().nullsLast())
    .orderBy("created", "desc");
  return {
    files: (await readItems(files)).map((item) => asFile(session.workspace, item)),
    async create(title, whole) {
      const { text, margins } = split(whole);
      const { change } = await newRecord(session, {
        type: "memory",
        brain,
        category: CATEGORY,
        status: "confirmed",
        title,
        text,
        fields: { ...place, margins },
      });
      return [...setUp, change];
    },
  };
}
