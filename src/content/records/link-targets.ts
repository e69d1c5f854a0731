import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { pathsOf } from "../../core/items/link-names.js";
import { inEachPart, readItems, toStored } from "../../core/items/lookup.js";
import type { Tables } from "../../storage/tables.js";
import { linkName } from "../../text/wikilink.js";

/** All that goes by a name in one brain, shortest path first. A wikilink stays within its brain. */
export async function namesakes(session: Session, brain: string, name: string) {
  const named = (await session.store.items())
    .innerJoin("labels", "labels.item", "items.id")
    .where("labels.kind", "=", "name")
    .where("labels.value", "=", name);
  return (await readItems(named))
    .filter((item) => item.brain === brain && item.status !== "rejected")
    .sort((a, b) => a.path.length - b.path.length || (a.path < b.path ? -1 : 1));
}

/** The one in the linking file's folder or the nearest above it, or else the first. */
export function meant(items: StoredItem[], name: string, from: string): StoredItem | undefined {
  if (items.length < 2) return items[0];
  const folders = from.split("/");
  while (folders.pop() !== undefined) {
    const path = `${linkName(folders.join("/"))}/${name}`;
    const near = items.find((item) => pathsOf(item).map(linkName).includes(path));
    if (near) return near;
  }
  return items[0];
}

/** The links, from what the caller may read, to these targets or to any that starts with `prefix`. */
export async function linksTo(
  session: Session,
  targets: string[],
  prefix: string,
  order: "path" | "created" = "path",
) {
  const rows = await inEachPart(session, async (store) =>
    (await store.items())
      .innerJoin("links", "links.item", "items.id")
      .select(["ref", "data", "links.kind", "target"])
      .where((eb) =>
        eb("target", "in", targets).or(
          eb("target", ">", prefix).and("target", "<", `${prefix}\u{10FFFF}`),
        ),
      )
      .orderBy(order)
      .orderBy("links.kind")
      .execute(),
  );
  return rows.map(({ kind, target, ...row }) => ({ kind, target, from: toStored(row) }));
}

/** The items with such a link, for a change to its target, which they must follow. */
export async function pointingAt({ store }: Session, kind: Tables["links"]["kind"], to: string[]) {
  const links = store.db.selectFrom("links").select("item").where("kind", "=", kind);
  const items = (await store.itemsForChecks()).orderBy("path");
  return readItems(items.where("id", "in", links.where("target", "in", to)));
}
