import { posix } from "node:path";
import { formatAt } from "../../indexing/formats.js";
import { fingerprintOf } from "../../records/gist.js";
import type { StoredItem } from "../../records/item.js";
import { editItem, type OpenItem, openItem } from "../../records/item-edits.js";
import { linkName, namesOfPath } from "../../records/link-names.js";
import { meant, namesakes } from "../../records/link-targets.js";
import { selectItems, toStored } from "../../records/lookup.js";
import type { Change } from "../../storage/engine.js";
import { isMarkdown } from "../../storage/layout.js";
import { decodeText, encodeLike } from "../../text/decode.js";
import { findLinks } from "../../text/links.js";
import { asDestination, relativeTarget, replaceLinks } from "../../text/replace-links.js";
import { hiddenBrains } from "../../workspace/reach.js";
import type { Session } from "../../workspace/session.js";
import { isMovable } from "./plan.js";

/** The new path of each file that moves, by its old one. */
type Paths = ReadonlyMap<string, string>;

async function pointers(session: Session, kind: "wikilink" | "evidence", targets: string[]) {
  const pointing = session.workspace.db
    .selectFrom("links")
    .select("item")
    .where("kind", "=", kind)
    .where("target", "in", targets);
  const rows = await selectItems(session.workspace.db).where("id", "in", pointing).execute();
  const hidden = await hiddenBrains(session);
  return rows.map(toStored).filter(({ brain }) => !hidden.includes(brain));
}

async function relinked(session: Session, { item, bytes }: OpenItem, paths: Paths) {
  const text = decodeText(bytes);
  const after = (path: string) => paths.get(path) ?? path;
  const route = (to: string) =>
    asDestination(posix.relative(posix.dirname(`/${after(item.path)}`), `/${after(to)}`));
  const targets = new Map<string, { path: string; isOnly: boolean }>();
  for (const name of findLinks(text).map(linkName)) {
    const items = await namesakes(session, item.brain, name);
    const target = meant(items, name, item.path);
    if (target?.brain === item.brain && (paths.has(item.path) || paths.has(target.path)))
      targets.set(name, { path: target.path, isOnly: items.length === 1 });
  }
  const attached = new Map<string, string>();
  replaceLinks(text, {
    destination(written) {
      const link = relativeTarget(written)?.path;
      if (link && !isMarkdown(link) && !link.includes("\0") && paths.has(item.path))
        attached.set(link, posix.join(posix.dirname(item.path), link));
      return undefined;
    },
  });
  for (const [link, path] of attached) {
    const isInBrain = path.startsWith(`brains/${item.brain}/`);
    if (!isInBrain || !(await session.workspace.engine.documents.stamp(path)))
      attached.delete(link);
  }
  return replaceLinks(text, {
    destination(written) {
      const { path = "", fragment = "" } = relativeTarget(written) ?? {};
      const to = isMarkdown(path) ? targets.get(linkName(path))?.path : attached.get(path);
      return to && route(to) + fragment;
    },
    wikilink(written) {
      const name = linkName(written);
      const target = targets.get(name);
      if (!target) return undefined;
      const [was, now] = [namesOfPath(target.path), namesOfPath(after(target.path))];
      if (target.isOnly && (now.includes(name) || !was.includes(name))) return undefined;
      return after(target.path).split("/").slice(3).join("/").replace(/\.md$/i, "");
    },
  });
}

/**
 * The changes that move files within a brain, with links and evidence following. They are worked
 * out together because the files may link to each other, and must be saved as one change.
 */
export async function moveTogether(
  session: Session,
  moves: { item: StoredItem; to: string }[],
): Promise<Change[]> {
  const paths = new Map(moves.map(({ item, to }) => [item.path, to]));
  const files = new Map<string, OpenItem>();
  const edited = new Set(paths.keys());
  async function current(item: StoredItem): Promise<OpenItem> {
    const file = files.get(item.path) ?? (await openItem(session.workspace, item));
    files.set(item.path, file);
    return file;
  }
  for (const { item } of moves) {
    const { aliases = [] } = await current(item);
    const names = [...namesOfPath(item.path), ...[item.title, ...aliases].map(linkName)];
    for (const source of await pointers(session, "wikilink", names)) {
      if (source.brain === item.brain && isMovable(source.ref)) await current(source);
    }
  }
  for (const { item } of [...files.values()]) {
    const file = await current(item);
    const text = await relinked(session, file, paths);
    if (text === decodeText(file.bytes)) continue;
    const bytes = Buffer.from(encodeLike(text, file.bytes));
    files.set(item.path, { ...file, bytes });
    edited.add(item.path);
    const reread = formatAt(item.path)?.parse({ bytes, stamp: "", modified: 0 }).item.text ?? "";
    const [was, fingerprint] = [fingerprintOf(item.text), fingerprintOf(reread)];
    for (const record of await pointers(session, "evidence", [item.ref])) {
      const citing = await current(record);
      if (citing.problem || record.type === "proposal") continue;
      const evidence = citing.item.evidence.map((cited) =>
        cited.ref === item.ref && cited.fingerprint === was ? { ...cited, fingerprint } : cited,
      );
      const [change] = editItem(citing, { fields: { evidence } });
      if (change?.kind !== "write") continue;
      const next = { item: { ...citing.item, evidence }, bytes: Buffer.from(change.content) };
      files.set(record.path, { ...citing, ...next });
      edited.add(record.path);
    }
  }
  return [...files].flatMap(([path, file]): Change[] => {
    if (paths.has(path)) return editItem(file, { path: paths.get(path) });
    return edited.has(path) ? [{ kind: "write", path, content: file.bytes }] : [];
  });
}
