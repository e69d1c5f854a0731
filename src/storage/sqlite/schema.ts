import { parseIds } from "../scoring/id-list.js";
import type { Connection } from "./connection.js";
import { passageSchema } from "./passages/schema.js";
import { widened } from "./passages/vector-codes.js";

/** Raise it when a table, or what indexing puts in one, changes. The index then rebuilds itself. */
const INDEX_VERSION = 8;
/** Vectors take hours to make, so they outlast an upgrade. */
const VECTORS_SINCE = 6;
const WIDE_SINCE = 8;
const VECTOR_TABLES = ["vectors", "passage_state"];

const schema = `
  CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  CREATE TABLE documents (
    path TEXT PRIMARY KEY, folder TEXT NOT NULL, stamp TEXT NOT NULL, digest TEXT NOT NULL,
    problem TEXT
  ) WITHOUT ROWID;
  CREATE INDEX documents_folder ON documents (folder, stamp);
  CREATE INDEX documents_problem ON documents (path) WHERE problem IS NOT NULL;
  CREATE TABLE folder_stamps (path TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

  CREATE TABLE brains (
    name TEXT PRIMARY KEY, owner TEXT, description TEXT NOT NULL, recall TEXT NOT NULL,
    trusted TEXT NOT NULL, rights TEXT NOT NULL
  ) WITHOUT ROWID;

  CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, ref TEXT NOT NULL,
    claim TEXT NOT NULL, clash INTEGER NOT NULL, type TEXT NOT NULL, brain TEXT NOT NULL,
    status TEXT NOT NULL, inForce INTEGER NOT NULL, author TEXT NOT NULL, title TEXT NOT NULL,
    category TEXT NOT NULL, kind TEXT, scope TEXT, subject TEXT, project TEXT, confidence REAL,
    pinned INTEGER NOT NULL, at INTEGER NOT NULL, created INTEGER NOT NULL,
    validFrom INTEGER, validUntil INTEGER, expires INTEGER,
    gist TEXT NOT NULL, titledGist TEXT NOT NULL,
    fingerprint TEXT NOT NULL, data TEXT NOT NULL
  );
  CREATE INDEX items_ref ON items (ref, brain);
  CREATE INDEX items_claim ON items (claim);
  CREATE INDEX items_clash ON items (clash) WHERE clash = 1;
  CREATE INDEX items_listing ON items (brain, type, status, created);
  CREATE INDEX items_status ON items (status, author);
  CREATE INDEX items_pinned ON items (pinned) WHERE pinned = 1;
  CREATE INDEX items_expires ON items (expires) WHERE expires IS NOT NULL;
  CREATE INDEX items_gist ON items (gist, brain);
  CREATE INDEX items_titled_gist ON items (titledGist, brain);

  CREATE TABLE folders (
    id TEXT PRIMARY KEY, brain TEXT NOT NULL, path TEXT NOT NULL, auto INTEGER NOT NULL,
    unread INTEGER NOT NULL, identity TEXT NOT NULL, holder TEXT NOT NULL,
    heldUntil INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE TABLE files (
    folder TEXT NOT NULL, name TEXT NOT NULL, stamp TEXT NOT NULL, digest TEXT NOT NULL,
    skipped TEXT, failed INTEGER NOT NULL, passages INTEGER NOT NULL, PRIMARY KEY (folder, name)
  ) WITHOUT ROWID;

  CREATE TABLE labels (
    item INTEGER NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, value, item)
  ) WITHOUT ROWID;
  CREATE INDEX labels_item ON labels (item);

  CREATE TABLE links (
    item INTEGER NOT NULL, kind TEXT NOT NULL, target TEXT NOT NULL, fingerprint TEXT
  );
  CREATE INDEX links_item ON links (item);
  CREATE INDEX links_target ON links (target);

  CREATE TABLE statements (
    item INTEGER PRIMARY KEY, ref TEXT NOT NULL, stated INTEGER NOT NULL, basis TEXT NOT NULL,
    pending INTEGER NOT NULL, model TEXT NOT NULL, chatter REAL
  );
  CREATE INDEX statements_ref ON statements (ref);
  CREATE INDEX statements_state ON statements (pending, model, stated);
  CREATE TABLE relations (
    newer TEXT NOT NULL, older TEXT NOT NULL, relation TEXT, chance REAL NOT NULL,
    sure INTEGER NOT NULL, PRIMARY KEY (newer, older)
  ) WITHOUT ROWID;
  CREATE INDEX relations_older ON relations (older);
`;

export function schemaIsCurrent(connection: Connection): boolean {
  return connection.value("PRAGMA user_version") === INDEX_VERSION;
}

function widenVectors(connection: Connection): void {
  const update = connection.prepare("UPDATE vectors SET data = ? WHERE id = ?");
  for (const id of parseIds(connection.value("SELECT group_concat(id) FROM vectors"))) {
    const data = connection.value<Uint8Array>("SELECT data FROM vectors WHERE id = ?", id);
    if (data) update.run(widened(data), id);
  }
}

/** Replaces all but the vectors with empty tables, unless another process just did. */
export function installSchema(connection: Connection): void {
  connection.exec("BEGIN IMMEDIATE");
  try {
    if (!schemaIsCurrent(connection)) {
      const was = connection.value<number>("PRAGMA user_version") ?? 0;
      // Virtual tables go first, and take their own shadow tables with them.
      const tables = connection.all<{ name: string }>(
        `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'
         ORDER BY sql LIKE 'CREATE VIRTUAL%' DESC`,
      );
      const keepsVectors = VECTORS_SINCE <= was && was < INDEX_VERSION;
      for (const { name } of tables) {
        if (keepsVectors && VECTOR_TABLES.includes(name)) continue;
        connection.exec(`DROP TABLE IF EXISTS "${name.replaceAll('"', '""')}"`);
      }
      if (keepsVectors && was < WIDE_SINCE) widenVectors(connection);
      connection.exec(`${schema} ${passageSchema} PRAGMA user_version = ${INDEX_VERSION};`);
    }
    connection.exec("COMMIT");
  } finally {
    connection.rollBack();
  }
}
