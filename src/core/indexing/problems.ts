import type { Database } from "../../storage/tables.js";

export interface IndexProblem {
  path: string;
  problem: string;
}

/** The files that could not be read cleanly, or that share their id with another. */
export async function indexProblems(db: Database): Promise<IndexProblem[]> {
  const unread = await db
    .selectFrom("documents")
    .select(["path", "problem"])
    .where("problem", "is not", null)
    .$narrowType<{ problem: string }>()
    .execute();
  const copies = await db
    .selectFrom("items as copy")
    .innerJoin("items as holder", "holder.claim", "copy.claim")
    .select(["copy.path", "copy.status", "holder.path as other"])
    .where("copy.clash", "=", 1)
    .where("holder.clash", "=", 0)
    .execute();
  const clashes = copies.map(({ path, status, other }) => ({
    path,
    problem: `It shares its id with ${other}. ${
      status === "unsettled"
        ? "It is out of force until it is deleted, or settled in review."
        : "Delete one of them, or remove the id from the copy."
    }`,
  }));
  const named = new Set(clashes.map(({ path }) => path));
  return [...unread.filter(({ path }) => !named.has(path)), ...clashes]
    .map(({ path, problem }) => ({ path, problem }))
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}
