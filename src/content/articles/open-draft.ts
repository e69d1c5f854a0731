import { readArticle } from "../../core/formats/article-file.js";
import type { StoredItem } from "../../core/items/item.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { decodeText } from "../../text/decode.js";
import { type OpenItem, openItem } from "../records/item-edits.js";

/** An article as its own file has it, whatever was last published. */
export async function openDraft(workspace: Workspace, article: StoredItem): Promise<OpenItem> {
  const { bytes, item } = await openItem(workspace, article);
  const { path, brain, ref } = item;
  const name = path.split("/").slice(3).join("/");
  const modified = Date.parse(item.created);
  const draft = readArticle({ path, brain, name, text: decodeText(bytes), modified });
  return { ...draft, item: { ...draft.item, ref }, bytes };
}
