import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import * as z from "zod";
import { AcervoError } from "../errors.js";
import { limits } from "../limits.js";
import { folderFor } from "../records/item-edits.js";
import { requireItem } from "../records/lookup.js";
import { folderOf, isMarkdown } from "../storage/layout.js";
import { refField } from "../workspace/input.js";
import { operation } from "../workspace/operation.js";

export const readAttachment = operation({
  input: z.strictObject({ ref: refField, link: refField }),
  onlyPeople: "open an attachment",
  access: "read",
  async run(session, { ref, link }): Promise<{ name: string; bytes: Uint8Array }> {
    const { documents } = session.workspace.engine;
    const item = await requireItem(session, ref, ["note", "article"]);
    const top = posix.normalize(
      folderFor(item.brain, item.type === "note" ? "note" : "article", ""),
    );
    // Only what the listing holds is read, which leaves out hidden files and symbolic links.
    const files = (await documents.list(top)).filter((path) => !isMarkdown(path));
    const targets = [link, percentDecode(link.replace(/[?#].*/s, ""))];
    const beside = targets.map((target) => posix.join(folderOf(item.path), target));
    const path =
      files.find((file) => beside.includes(file)) ??
      // A wikilink names a file wherever it is.
      files.find((file) => targets.some((target) => file.endsWith(`/${target}`)));
    const document = path && (await documents.read(path, limits.attachmentBytes));
    if (path && document) return { name: posix.basename(path), bytes: document.bytes };
    const hint = "Import the folder that holds both the note and the file.";
    throw new AcervoError("not_found", `${item.ref} has no attachment "${link}".`, hint);
  },
});
