import { inTheWay, overLimit } from "../document-faults.js";
import type { Change, Documents } from "../engine.js";
import { folderOf, INDEXED_ROOTS, isIndexed, pathsBelow, USER_PATHS } from "../layout.js";
import type { Query } from "./connection.js";

/** A file, or all in a folder, given `within(path)` as the first three values. */
const WITHIN = "(path = $1 OR (path > $2 AND path < $3))";

const SIZE = "(octet_length(content) + octet_length(tail))";
const WHOLE = "(overlay(content PLACING opening FROM 1) || tail)";
/** A shorter file is as quickly written whole. A longer one is when its tail has grown to this. */
const LONGEST_TAIL = 16_384;

function within(path: string): string[] {
  const { from, before } = pathsBelow(path);
  return [path, from, before];
}

function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [folder, ...foldersAbove(folder)] : [];
}

const isHidden = (rest: string) => rest.includes("/.");

interface StoredRow {
  content: Buffer | null;
  size: number;
  stamp: string;
  modified: number;
}

export function storedDocuments(query: Query): Documents {
  return {
    async read(path, maxBytes = Number.POSITIVE_INFINITY) {
      const { rows } = await query<StoredRow>(
        `SELECT stamp, modified, ${SIZE} AS size,
           CASE WHEN ${SIZE} <= $2::float8 THEN ${WHOLE} END AS content
         FROM stored WHERE path = $1`,
        [path, maxBytes],
      );
      if (!rows[0]) return undefined;
      const { content, size, stamp, modified } = rows[0];
      if (!content) throw overLimit(size, maxBytes);
      return { bytes: content, stamp, modified };
    },
    async opening(path, length) {
      const { rows } = await query<{ bytes: Buffer; size: number; stamp: string }>(
        `SELECT overlay(substring(content FOR $2) PLACING opening FROM 1) AS bytes, ${SIZE} AS size, stamp
         FROM stored WHERE path = $1`,
        [path, length],
      );
      return rows[0];
    },
    // A folder exists while it holds a file, and that file's stamp stands for it.
    async stamp(path) {
      const { rows } = await query<{ stamp: string }>(
        `(SELECT stamp FROM stored WHERE path = $1) UNION ALL
         (SELECT stamp FROM stored WHERE path > $2 AND path < $3 ORDER BY path LIMIT 1) LIMIT 1`,
        within(path),
      );
      return rows[0]?.stamp;
    },
    async list(path) {
      const sql = `SELECT path FROM stored WHERE ${WITHIN} ORDER BY path`;
      const { rows } = await query<{ path: string }>(sql, within(path));
      return rows.map((row) => row.path).filter((found) => !isHidden(found.slice(path.length)));
    },
    async locate(paths) {
      const sql = "SELECT path FROM stored WHERE path = any($1)";
      const stored = new Set(
        (await query<{ path: string }>(sql, [paths])).rows.map((row) => row.path),
      );
      return paths.filter((path) => stored.has(path));
    },
  };
}

/** As on a disk, nothing is both a file and a folder. `mayReplace` allows a file at the path. */
async function requireRoom(query: Query, path: string, mayReplace: boolean): Promise<void> {
  if (path.split("/").some((part) => ["", ".", ".."].includes(part))) {
    throw new Error(`${path} is outside the workspace.`);
  }
  const { from, before } = pathsBelow(path);
  const { rows } = await query(
    `(SELECT path FROM stored WHERE path = any($1)) UNION ALL
     (SELECT path FROM stored WHERE path > $2 AND path < $3 ORDER BY path LIMIT 1)`,
    [[...foldersAbove(path), ...(mayReplace ? [] : [path])], from, before],
  );
  if (rows.length > 0) throw inTheWay(path);
}

async function applyChange(query: Query, change: Change): Promise<void> {
  if (change.kind === "remove") {
    await query(`DELETE FROM stored WHERE ${WITHIN}`, within(change.path));
  } else if (change.kind === "write") {
    await requireRoom(query, change.path, true);
    await query(
      `INSERT INTO stored (path, content, modified) VALUES ($1, $2, $3) ON CONFLICT (path)
       DO UPDATE SET content = excluded.content, opening = '', tail = '',
         modified = excluded.modified, stamp = DEFAULT`,
      [change.path, Buffer.from(change.content), change.modified ?? Date.now()],
    );
  } else if (change.kind === "append") {
    const { rows } = await query<{ folds: boolean }>(
      `UPDATE stored SET opening = $2, tail = tail || $3, modified = $4, stamp = DEFAULT WHERE path = $1
       RETURNING octet_length(content) < ${LONGEST_TAIL} OR octet_length(tail) > ${LONGEST_TAIL} AS folds`,
      [change.path, Buffer.from(change.opening), Buffer.from(change.content), Date.now()],
    );
    const fold = `UPDATE stored SET content = ${WHOLE}, opening = '', tail = '' WHERE path = $1`;
    if (rows[0]?.folds) await query(fold, [change.path]);
  } else if (change.to !== change.path) {
    await requireRoom(query, change.to, false);
    await query(
      `UPDATE stored SET path = $4 || substr(path, length($1) + 1), stamp = DEFAULT WHERE ${WITHIN}`,
      [...within(change.path), change.to],
    );
  }
}

/** All or nothing, even if the caller catches a refusal and goes on with its transaction. */
export async function applyChanges(query: Query, changes: Change[]): Promise<void> {
  const several = changes.length > 1;
  if (several) await query("SAVEPOINT changes");
  try {
    for (const change of changes) await applyChange(query, change);
  } catch (error) {
    if (several) await query("ROLLBACK TO changes");
    throw error;
  }
  if (several) await query("RELEASE changes");
}

/** Compares every document with the index, in one snapshot. */
export async function unindexedPaths(query: Query, withUsers: boolean): Promise<string[]> {
  const others = (table: string) =>
    `(SELECT path, stamp FROM ${table} WHERE path < '${USER_PATHS.from}' OR path >= '${USER_PATHS.before}') AS ${table}`;
  const [stored, indexed] = ["stored", "documents"].map((table) =>
    withUsers ? table : others(table),
  );
  const { rows } = await query<{ path: string }>(
    `SELECT path FROM ${stored} FULL JOIN ${indexed} USING (path)
     WHERE stored.stamp IS DISTINCT FROM documents.stamp AND split_part(path, '/', 1) = any($1)
     ORDER BY path`,
    [INDEXED_ROOTS],
  );
  return rows.map((row) => row.path).filter((path) => isIndexed(path) && !isHidden(path));
}
