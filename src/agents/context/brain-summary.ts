import type { Session } from "../../core/access/session.js";
import { keptSummary } from "../../core/indexing/kept-summary.js";
import { type ItemQuery, readItems } from "../../core/items/lookup.js";
import { hasOwnTitle } from "../../core/items/titles.js";

/** The newest entries stand for the brain, so that a large one costs no more than a small one. */
const SAMPLE = 200;
const TITLED_SAMPLE = 12;
const MOST_LABELS = 5;
const MOST_TITLES = 3;
const LONGEST = 60;

/** A name, and a file that has it. */
interface Mention {
  name: string;
  path: string;
}

function commonest(mentions: Mention[]): Mention[] {
  const counted = new Map<string, { mention: Mention; count: number }>();
  for (const mention of mentions.filter(({ name }) => name !== "")) {
    counted.set(mention.name, { mention, count: (counted.get(mention.name)?.count ?? 0) + 1 });
  }
  return [...counted.values()]
    .sort((a, b) => b.count - a.count || (a.mention.name < b.mention.name ? -1 : 1))
    .slice(0, MOST_LABELS)
    .map(({ mention }) => mention);
}

/** The ids are chosen in one brain and then looked up in `all`, so that no other row is read whole. */
export async function newestInForce(inBrain: ItemQuery, all: ItemQuery) {
  const newest = inBrain
    .select("id")
    .where("type", "in", ["memory", "fact", "note", "article"])
    .where("status", "in", ["confirmed", "accepted", "published"])
    .where("inForce", "=", 1)
    .orderBy("created", "desc")
    .limit(SAMPLE);
  return all
    .select(["id", "type", "title", "category", "path"])
    .where("id", "in", newest)
    .orderBy("created", "desc")
    .orderBy("path")
    .execute();
}

/** A title that is only the start of a record's text would be the entry itself. */
async function titlesOf(all: ItemQuery, rows: Awaited<ReturnType<typeof newestInForce>>) {
  const records = rows.filter(({ type }) => type === "memory" || type === "fact");
  const ids = records.slice(0, TITLED_SAMPLE).map(({ id }) => id);
  const read = ids.length > 0 ? await readItems(all.where("id", "in", ids)) : [];
  const titled = read.filter(hasOwnTitle);
  return rows
    .filter((row) => !records.includes(row) || titled.some(({ path }) => path === row.path))
    .slice(0, MOST_TITLES)
    .map(({ title, path }) => ({ name: title, path }));
}

async function mentionsOf(
  { workspace, store }: Session,
  brain: string,
): Promise<Record<string, Mention[]>> {
  const all = await store.items();
  const rows = await newestInForce(await store.items(brain), all);
  if (rows.length === 0) return {};
  const paths = new Map(rows.map(({ id, path }) => [id, path]));
  const labels = await workspace.db
    .selectFrom("labels")
    .selectAll()
    .where("item", "in", [...paths.keys()])
    .execute();
  const tags = labels.filter(({ kind }) => kind === "tag");
  return {
    Categories: commonest(rows.map(({ category, path }) => ({ name: category, path }))),
    Tags: commonest(tags.map(({ value, item }) => ({ name: value, path: paths.get(item) ?? "" }))),
    Titles: await titlesOf(all, rows),
  };
}

function short({ name }: Mention): string {
  const characters = [...name];
  return characters.length > LONGEST ? `${characters.slice(0, LONGEST).join("")}…` : name;
}

/** What a brain is about: in a model's words if nothing has changed since, or else from titles. */
export async function brainSummary(session: Session, brain: string): Promise<string> {
  const { workspace } = session;
  const kept = await keptSummary(workspace.db, brain);
  if (kept?.text && !(await workspace.recheck(kept.paths))) return kept.text;
  const lists = Object.entries(await mentionsOf(session, brain));
  // In a large workspace, an edit by hand may not have been noticed yet.
  const paths = lists.flatMap(([, mentions]) => mentions.map(({ path }) => path));
  if (await workspace.recheck(paths)) return brainSummary(session, brain);
  return lists
    .filter(([, mentions]) => mentions.length > 0)
    .map(([label, mentions]) => `${label}: ${mentions.map(short).join("; ")}.`)
    .join(" ");
}
