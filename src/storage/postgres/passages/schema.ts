// Each server mirrors `slot`, `vector` and `sketch` in memory, and catches up by reading the passages
// and the freed ids with a later `sequence`. Ids are reused, which keeps that mirror dense.
// `passage_vectors` gets its width when a model is first used.
export const passageSchema = `
  CREATE TABLE passages (
    id integer PRIMARY KEY, item integer NOT NULL, position integer NOT NULL,
    sequence bigint NOT NULL, at double precision NOT NULL, claimed double precision NOT NULL DEFAULT 0,
    vector integer, length integer NOT NULL, first_line integer, last_line integer,
    reach double precision NOT NULL, slot bytea NOT NULL, digest text NOT NULL,
    content text COLLATE "C" NOT NULL, message text, speaker text, lead text NOT NULL,
    text text NOT NULL
  );
  CREATE INDEX passages_item ON passages (item, position);
  CREATE INDEX passages_sequence ON passages (sequence);
  CREATE INDEX passages_content ON passages (content);
  CREATE INDEX passages_backlog ON passages (at) WHERE vector IS NULL;
  CREATE TABLE free_passage_ids (id integer PRIMARY KEY, sequence bigint NOT NULL);
  CREATE INDEX free_passage_ids_sequence ON free_passage_ids (sequence);

  CREATE TABLE passage_terms (id integer PRIMARY KEY, terms tsvector NOT NULL);
  CREATE INDEX passage_terms_gin ON passage_terms USING gin (terms)
    WITH (gin_pending_list_limit = 512);

  CREATE TABLE passage_vectors (
    id integer PRIMARY KEY, content text COLLATE "C" NOT NULL UNIQUE,
    embedding halfvec NOT NULL
  );
  CREATE TABLE free_vector_ids (id integer PRIMARY KEY);

  CREATE TABLE passage_state (
    sequence bigint NOT NULL, epoch integer NOT NULL, model text, width integer NOT NULL,
    rebuilding boolean NOT NULL
  );
  INSERT INTO passage_state VALUES (0, 0, NULL, 0, false);
`;
