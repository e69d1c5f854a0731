import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { listedBrains } from "../../core/access/reach.js";
import type { Item } from "../../core/items/item.js";
import { limits } from "../../limits.js";
import { noteFolder } from "./note-names.js";

export interface NoteFolder {
  name: string;
  /** Its path below notes/. */
  category: string;
  /** The notes in it and below it. */
  total: number;
  folders: NoteFolder[];
  notes: (Pick<Item, "ref" | "title" | "path"> & { status: string })[];
}

export interface NoteTree {
  /** One folder for each brain that has notes, under the brain's name. */
  items: NoteFolder[];
  total: number;
}

const treeInput = z.strictObject({ category: z.string().max(limits.refLength).optional() });

export const noteTree = operation({
  input: treeInput,
  access: { agentsToo: "read" },
  async run(session, { category = "" }): Promise<NoteTree> {
    const { folder: wanted } = noteFolder(session, category, "folder");
    const brains = (await listedBrains(session)).map(({ name }) => name);
    const rows = await (await session.store.items(brains))
      .select(["ref", "title", "path", "status", "brain", "category"])
      .where("type", "=", "note")
      .where("status", "in", ["confirmed", "proposed"])
      .execute();
    const { compare } = new Intl.Collator("en", { numeric: true });
    const shown = rows
      .filter((row) => !wanted || `${row.category}/`.startsWith(`${wanted}/`))
      .sort((a, b) => compare(a.path, b.path));
    const items: NoteFolder[] = [];
    const folders = new Map<string, NoteFolder>();
    for (const { brain, category: own, ...note } of shown) {
      const names = [brain, ...own.split("/").filter(Boolean)];
      let parent: NoteFolder | undefined;
      for (const [depth, name] of names.entries()) {
        const path = names.slice(1, depth + 1).join("/");
        let folder = folders.get(`${brain}/${path}`);
        if (!folder) {
          folder = { name, category: path, total: 0, folders: [], notes: [] };
          folders.set(`${brain}/${path}`, folder);
          (parent?.folders ?? items).push(folder);
        }
        folder.total++;
        parent = folder;
      }
      parent?.notes.push(note);
    }
    return { items, total: shown.length };
  },
});
