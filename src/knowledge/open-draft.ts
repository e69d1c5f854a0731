import type { StoredItem } from "../records/item.js";
import { type OpenItem, openItem } from "../records/item-edits.js";
import { readArticle } from "../sources/article-file.js";
import { decodeText } from "../text/decode.js";
import type { Workspace } from "../workspace/workspace.js";

/** An article as its own file has it, whatever was last published. */
export async function openDraft(workspace: Workspace, article: StoredItem): Promise<OpenItem> {
  const { bytes, item } = await openItem(workspace, article);
  const { path, brain, ref } = item;
  const name = path.split("/").slice(3).join("/");
  const modified = Date.parse(item.created);
  const draft = readArticle({ path, brain, name, text: decodeText(bytes), modified });
  return { ...draft, item: { ...draft.item, ref }, bytes };
}
