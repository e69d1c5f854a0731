import { posix } from "node:path";
import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { StoredItem } from "../../core/items/item.js";
import { requireItem } from "../../core/items/lookup.js";
import { refField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Documents } from "../../storage/engine.js";
import { brainFolder, isMarkdown, VERSIONS_FOLDER } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { folderFor } from "../records/item-edits.js";
import { FileFinder, pathKey } from "./attachment-links.js";

/** The folders of a brain whose files may link to an attachment. */
const LINKING = ["notes", "articles", "published", VERSIONS_FOLDER, "memories", "facts"];

type Linking = Pick<StoredItem, "brain" | "type" | "path">;

/** Only what the listing holds is found, which leaves out hidden files and symbolic links. */
export async function attachmentsNear(documents: Documents, { brain, type }: Linking) {
  const paths = await documents.list(folderFor(brain, type));
  return new FileFinder(paths.filter((path) => !isMarkdown(path)));
}

async function textAt(documents: Documents, path: string): Promise<string> {
  return decodeText((await documents.read(path))?.bytes ?? new Uint8Array());
}

/** The attachments of an item, given the paths of its file and of its other versions. */
export async function attachmentsOf(documents: Documents, item: Linking, paths: string[]) {
  const finder = await attachmentsNear(documents, item);
  const files = new Set<string>();
  for (const path of paths) {
    for (const [file, another] of finder.linkedIn(item.path, await textAt(documents, path))) {
      if (file && !another) files.add(file);
    }
  }
  return { finder, files };
}

/** Those that nothing else in the brain uses, the `ignored` files aside. In doubt, it is used. */
export async function attachmentsOnlyOf(
  documents: Documents,
  item: Linking,
  paths: string[],
  ignored: string[] = [],
) {
  const { finder, files } = await attachmentsOf(documents, item, paths);
  for (const folder of LINKING) {
    if (files.size === 0) break;
    for (const path of await documents.list(`${brainFolder(item.brain)}/${folder}`)) {
      if (!isMarkdown(path) || paths.includes(path) || ignored.includes(path)) continue;
      const text = await textAt(documents, path);
      for (const file of finder.linkedIn(path, text).flat()) files.delete(file);
      // Front matter names files without a link, as in `cover: logo.png`.
      const head = pathKey(text.slice(0, text.length - parseMarkdown(text).body.length));
      for (const file of files)
        if (head.includes(pathKey(posix.basename(file)))) files.delete(file);
    }
  }
  return [...files];
}

export const readAttachment = operation({
  input: z.strictObject({ ref: refField, link: refField }),
  access: { onlyPeople: "read", to: "open an attachment" },
  async run(session, { ref, link }): Promise<{ name: string; bytes: Uint8Array }> {
    const { documents } = session.workspace.engine;
    const item = await requireItem(session, ref, ["note", "article"]);
    const [path] = (await attachmentsNear(documents, item)).meant(item.path, link);
    const document = path && (await documents.read(path, limits.attachmentBytes));
    if (path && document) return { name: posix.basename(path), bytes: document.bytes };
    const hint = "Import the folder that holds both the note and the file.";
    throw new AcervoError("not_found", `${item.ref} has no attachment "${link}".`, hint);
  },
});
