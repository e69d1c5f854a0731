import { createHash } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import type { Embedder } from "../../src/index.js";
import { createEmbedder, DEFAULT_MODEL } from "../../src/models/embeddings.js";

/** The default model, with every vector kept in `folder`. `release` ends it; workspaces share it. */
export function cachedEmbedder(folder: string): Embedder & { release(): Promise<void> } {
  const model = createEmbedder({ provider: "local", model: DEFAULT_MODEL });
  const db = new DatabaseSync(join(folder, "embeddings.db"));
  db.exec(`PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB)`);
  const select = db.prepare("SELECT vector FROM vectors WHERE key = ?");
  const insert = db.prepare("INSERT OR REPLACE INTO vectors VALUES (?, ?)");
  const keyOf = (text: string) => createHash("sha256").update(`${model.id}\n${text}`).digest("hex");

  function read(text: string): Float32Array | undefined {
    const row: { vector: Uint8Array } | undefined = select.get(keyOf(text));
    return row && new Float32Array(Uint8Array.from(row.vector).buffer);
  }

  function keep(text: string, vector: Float32Array): Float32Array {
    insert.run(keyOf(text), new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength));
    return vector;
  }

  return {
    id: model.id,
    // The default model embeds queries and passages alike.
    embedQuery: async (text) => read(text) ?? keep(text, await model.embedQuery(text)),
    async embedPassages(texts) {
      const missing = texts.filter((text) => !read(text));
      const made = await model.embedPassages(missing);
      for (const [at, vector] of made.entries()) keep(missing[at] ?? "", vector);
      return texts.flatMap((text) => read(text) ?? []);
    },
    async release() {
      await model.close?.();
      db.close();
    },
  };
}
