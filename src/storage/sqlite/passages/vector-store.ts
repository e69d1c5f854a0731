import { CLAIM_MS } from "../../passage-identity.js";
import type { Unembedded, VectorModel } from "../../passage-index.js";
import { SETTLED_CENTRE, sketchOf } from "../../scoring/sketches.js";
import type { Connection } from "../connection.js";
import { MirrorWriter } from "./mirror.js";
import { type PassageState, readState } from "./schema.js";
import { quantise, readCentre, restore } from "./vector-codes.js";

const ROWS_PER_READ = 2000;

interface StoredVector {
  id: number;
  data: Uint8Array;
}

/** The vectors, sketches and backlog, within one transaction. */
export class VectorStore {
  readonly #connection: Connection;
  readonly #sequence: () => number;
  readonly #sketches: MirrorWriter;
  /** Hashes of deleted passages. Their vectors last until the commit, as the text may come back. */
  readonly #released = new Set<string>();
  #known: PassageState | undefined;

  constructor(connection: Connection, sequence: () => number) {
    this.#connection = connection;
    this.#sequence = sequence;
    this.#sketches = new MirrorWriter(connection, "sketches");
  }

  /** Gives a new passage its cached vector, or puts it in the backlog. */
  attach(id: number, content: string, at: number, isWindow: boolean): void {
    const sql = "SELECT id, data FROM vectors WHERE content = ?";
    const [vector] = this.#state.model ? this.#connection.all<StoredVector>(sql, content) : [];
    if (vector) this.#sketch(id, vector);
    else this.#run("INSERT INTO backlog VALUES (?, ?, ?, 0)", id, Number(isWindow), at);
  }

  release(id: number, content: string): void {
    this.#sketches.blank(id);
    this.#run("DELETE FROM backlog WHERE id = ?", id);
    this.#released.add(content);
  }

  useModel({ id, width }: VectorModel): void {
    if (this.#state.model === id && this.#state.width === width) return;
    this.#sketches.clear();
    this.#connection.exec(
      "DELETE FROM vectors; REPLACE INTO backlog SELECT id, item = 0, at, 0 FROM passages",
    );
    this.#update(
      "rebuilding = model IS NOT NULL, model = ?, width = ?, centredOn = 0, centre = NULL",
      id,
      width,
    );
  }

  claim(limit: number, among: number[] | undefined): Unembedded[] {
    const now = Date.now();
    const [choice, parameter] = among
      ? ["id IN (SELECT value FROM json_each(?))", JSON.stringify(among)]
      : ["claimed < ?", now - CLAIM_MS];
    const claimed = this.#connection.all<{ id: number }>(
      `UPDATE backlog SET claimed = ? WHERE id IN
       (SELECT id FROM backlog WHERE ${choice} ORDER BY isWindow, at DESC LIMIT ?) RETURNING id`,
      ...[now, parameter, limit],
    );
    const rows = this.#connection.all<Omit<Unembedded, "parts"> & { parts: string }>(
      `SELECT item, reach, lead, text, parts FROM (
         SELECT iif(item = 0, position, passages.id) AS owner,
           json_group_array(json_array(content, iif(item = 0, reach, NULL))) AS parts
         FROM json_each(?) AS wanted CROSS JOIN passages ON passages.id = wanted.value GROUP BY 1
       ) CROSS JOIN passages ON id = owner`,
      JSON.stringify(claimed.map(({ id }) => id)),
    );
    return rows.map((row) => ({ ...row, parts: JSON.parse(row.parts) }));
  }

  store(model: VectorModel, vectors: Map<string, Float32Array>): number | undefined {
    if (this.#state.model !== model.id || this.#state.width !== model.width) return undefined;
    let stored = 0;
    for (const [content, vector] of vectors) {
      const waiting = this.#connection.all<{ id: number }>(
        "SELECT id FROM passages CROSS JOIN backlog USING (id) WHERE content = ?",
        content,
      );
      if (waiting.length === 0) continue;
      const data = quantise(vector);
      const row = this.#run("INSERT INTO vectors (content, data) VALUES (?, ?)", content, data);
      for (const { id } of waiting) {
        this.#sketch(id, { id: Number(row.lastInsertRowid), data });
        this.#run("DELETE FROM backlog WHERE id = ?", id);
      }
      stored += waiting.length;
    }
    this.#recentre();
    this.#run("UPDATE passage_state SET rebuilding = 0 WHERE NOT EXISTS (SELECT 1 FROM backlog)");
    return stored;
  }

  prune(): void {
    this.#run("DELETE FROM vectors WHERE content NOT IN (SELECT content FROM passages)");
  }

  finish(): void {
    this.#sketches.flush(this.#sequence);
    for (const content of this.#released) {
      this.#run(
        "DELETE FROM vectors WHERE content = ? AND NOT EXISTS (SELECT 1 FROM passages WHERE content = ?)",
        content,
        content,
      );
    }
  }

  get #state(): PassageState {
    this.#known ??= readState(this.#connection);
    return this.#known;
  }

  #run(sql: string, ...parameters: unknown[]) {
    return this.#connection.prepare(sql).run(...parameters);
  }

  #update(assignments: string, ...parameters: unknown[]): void {
    this.#run(`UPDATE passage_state SET epoch = epoch + 1, ${assignments}`, ...parameters);
    this.#known = undefined;
  }

  #sketch(id: number, vector: StoredVector): void {
    const centre = readCentre(this.#state.centre, this.#state.width);
    this.#sketches.set(id, sketchOf(vector.id, restore(vector.data), centre));
  }

  *#allVectors(): Generator<StoredVector & { content: string }> {
    for (let last = 0; ; ) {
      const rows = this.#connection.all<StoredVector & { content: string }>(
        `SELECT * FROM vectors WHERE id > ? ORDER BY id LIMIT ${ROWS_PER_READ}`,
        last,
      );
      yield* rows;
      if (rows.length < ROWS_PER_READ) return;
      last = rows.at(-1)?.id ?? 0;
    }
  }

  #recentre(): void {
    const { centredOn, width } = this.#state;
    if (centredOn >= SETTLED_CENTRE) return;
    const count = this.#connection.value<number>("SELECT count(*) FROM vectors") ?? 0;
    if (count <= 2 * centredOn) return;
    const centre = new Float32Array(width);
    for (const { data } of this.#allVectors()) {
      const vector = restore(data);
      for (let at = 0; at < width; at++) centre[at] = (centre[at] ?? 0) + (vector[at] ?? 0) / count;
    }
    this.#update("centredOn = ?, centre = ?", count, new Uint8Array(centre.buffer));
    for (const vector of this.#allVectors()) {
      const sql = "SELECT id FROM passages WHERE content = ?";
      for (const { id } of this.#connection.all<{ id: number }>(sql, vector.content)) {
        this.#sketch(id, vector);
      }
    }
  }
}
