import { isPersonal } from "../../core/access/brain-owner.js";
import { visibleBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { ARTICLE_BYTES, publishedPath } from "../../core/formats/article-file.js";
import { Fields, iso } from "../../core/formats/front-matter-fields.js";
import { readNote } from "../../core/formats/note-file.js";
import { ownFields } from "../../core/formats/note-key.js";
import { contentHash, withOwnFields, withRoom } from "../../core/formats/note-text.js";
import type { StoredItem } from "../../core/items/item.js";
import { idOf } from "../../core/items/refs.js";
import type { Change, Documents } from "../../storage/engine.js";
import { brainFolder, isMarkdown, VERSIONS_FOLDER } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";

// What a replacement took out of a note or article is kept in files that are never indexed.

type Owner = Pick<StoredItem, "brain" | "ref">;

export interface Version {
  id: string;
  title: string;
  text: string;
  author: string;
  /** When it stopped being the text of its note or article, and who replaced it. */
  replaced: string;
  replacedBy: string;
}

export const versionsFolder = ({ brain, ref }: Owner) =>
  `${brainFolder(brain)}/${VERSIONS_FOLDER}/${idOf(ref)}`;

/** Ids are times, and so sort by age. */
const idAt = (time: number) => iso(time).replace(/\D/g, "");

export const versionId = (path: string) => path.slice(path.lastIndexOf("/") + 1, -".md".length);

/** The changes that keep what a file says now. An article's published text is kept too. */
export async function keepVersion(
  documents: Documents,
  item: Pick<StoredItem, "brain" | "ref" | "title" | "author" | "hasDraft">,
  text: string,
  replacedBy: string,
): Promise<Change[]> {
  const copy = item.hasDraft && (await documents.read(publishedPath(item), ARTICLE_BYTES));
  const texts = copy ? [decodeText(copy.bytes), text] : [text];
  const own = { title: item.title, author: item.author, replaced: iso(Date.now()), replacedBy };
  const changes: Change[] = [];
  let time = Date.now();
  for (const kept of new Map(texts.map((one) => [contentHash(one), one])).values()) {
    const pathAt = () => `${versionsFolder(item)}/${idAt(time)}.md`;
    while (await documents.stamp(pathAt())) time++;
    const content = withOwnFields(withRoom(kept).markdown, own);
    changes.push({ kind: "write", path: pathAt(), content });
    time++;
  }
  return changes;
}

/** Newest first. Those from its time in a personal brain stay there, for that person alone. */
export async function versionPaths(session: Session, item: Owner): Promise<string[]> {
  const { documents } = session.workspace.engine;
  const own = (await visibleBrains(session)).map(({ name }) => name).filter(isPersonal);
  const paths: string[] = [];
  for (const brain of new Set([item.brain, ...own])) {
    paths.push(...(await documents.list(versionsFolder({ brain, ref: item.ref }))));
  }
  return paths.filter(isMarkdown).sort((a, b) => (versionId(a) < versionId(b) ? 1 : -1));
}

export async function readVersion(documents: Documents, path: string) {
  const file = await documents.read(path, ARTICLE_BYTES);
  if (!file) return undefined;
  const markdown = decodeText(file.bytes);
  const own = new Fields(ownFields(markdown));
  const name = `${own.text("title") ?? versionId(path)}.md`;
  const place = { path, brain: "", name: name.replaceAll("/", "-"), modified: file.modified };
  const { title, text, author } = readNote({ ...place, text: markdown }).item;
  const replaced = own.date("replaced") ?? iso(file.modified);
  const replacedBy = own.text("replacedBy") ?? author;
  const version: Version = { id: versionId(path), title, text, author, replaced, replacedBy };
  return { version, markdown };
}
