import type { Acervo } from "./acervo.js";
import { sessionOf } from "./acervo.js";

/**
 * The secret that all servers of a database share, which is `fresh` if this one is the first to ask.
 * Undefined for a folder.
 */
export async function sharedSecret(acervo: Acervo, path: string, fresh: string) {
  const { engine } = sessionOf(acervo).workspace;
  if (!engine.database) return undefined;
  return engine.transact(async (tx) => {
    const kept = await engine.documents.read(path);
    if (kept) return Buffer.from(kept.bytes).toString();
    await tx.apply([{ kind: "write", path, content: fresh }]);
    return fresh;
  });
}
