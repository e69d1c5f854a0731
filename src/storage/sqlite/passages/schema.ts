import type { Connection } from "../connection.js";

// Terms arrive already split and stemmed, and scores come from `postings`, not from bm25().
// `slots` and `sketches` are mirrored in memory. Each row is a block of passages. Their places are
// blanked and reused, so a mirror catches up by reading the blocks with a later `sequence`.
export const passageSchema = `
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY, item INTEGER NOT NULL, position INTEGER NOT NULL, digest TEXT NOT NULL,
    content TEXT NOT NULL, at INTEGER NOT NULL, length INTEGER NOT NULL, message TEXT, speaker TEXT,
    firstLine INTEGER, lastLine INTEGER, reach INTEGER NOT NULL, lead TEXT NOT NULL,
    text TEXT NOT NULL
  );
  CREATE INDEX passages_item ON passages (item, position);
  CREATE INDEX passages_message ON passages (item, message) WHERE message IS NOT NULL;
  CREATE INDEX passages_content ON passages (content);
  CREATE TABLE free_passage_ids (id INTEGER PRIMARY KEY);
  CREATE VIRTUAL TABLE passage_terms USING fts5 (terms, tokenize = 'ascii', columnsize = 0);
  INSERT INTO passage_terms (passage_terms, rank) VALUES ('secure-delete', 1);
  CREATE VIRTUAL TABLE postings USING fts5vocab (passage_terms, 'instance');

  CREATE TABLE slots (id INTEGER PRIMARY KEY, sequence INTEGER NOT NULL, data BLOB NOT NULL);
  CREATE INDEX slots_sequence ON slots (sequence);
  CREATE TABLE sketches (id INTEGER PRIMARY KEY, sequence INTEGER NOT NULL, data BLOB NOT NULL);
  CREATE INDEX sketches_sequence ON sketches (sequence);

  CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY, content TEXT NOT NULL UNIQUE, data BLOB NOT NULL);
  CREATE TABLE backlog (
    id INTEGER PRIMARY KEY, isWindow INTEGER NOT NULL, at INTEGER NOT NULL, claimed INTEGER NOT NULL
  );
  CREATE INDEX backlog_order ON backlog (isWindow, at DESC);

  CREATE TABLE IF NOT EXISTS passage_state (
    sequence INTEGER NOT NULL, epoch INTEGER NOT NULL, model TEXT, width INTEGER NOT NULL,
    rebuilding INTEGER NOT NULL, centredOn INTEGER NOT NULL, centre BLOB
  );
  INSERT INTO passage_state SELECT 0, 0, NULL, 0, 0, 0, NULL WHERE NOT EXISTS (SELECT 1 FROM passage_state);
`;

export interface PassageState {
  /** Rises with every transaction that changes a passage, its item or its vector. */
  sequence: number;
  /** Rises when the mirrors must be read anew. */
  epoch: number;
  model: string | null;
  width: number;
  /** Set from a change of model until the backlog is empty. */
  rebuilding: number;
  /** How many vectors `centre` is the mean of. */
  centredOn: number;
  centre: Uint8Array | null;
}

export function readState(connection: Connection): PassageState {
  const [state] = connection.all<PassageState>("SELECT * FROM passage_state");
  if (!state) throw new Error("The index has lost its passage state.");
  return state;
}

export function nextSequence(connection: Connection): number {
  connection.prepare("UPDATE passage_state SET sequence = sequence + 1").run();
  return connection.value<number>("SELECT sequence FROM passage_state") ?? 0;
}
