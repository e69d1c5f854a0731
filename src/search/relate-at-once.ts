import { relate } from "../content/related/relate.js";
import type { Session } from "../core/access/session.js";
import { statementTypes } from "../core/items/statements.js";
import { embedBacklog, ModelFault, readyModel } from "./backlog.js";

/** As many as a caller has time for. `sync` and the servers work off more. */
const MOST_EMBEDDED = 16;
const MOST_RELATED = 50;

async function embedNewest(session: Session): Promise<void> {
  const embedder = await session.workspace.embedderAtHand();
  for (const part of session.workspace.parts) {
    if (!embedder || !part.engine.exists()) continue;
    const items = (await session.storeIn(part).items())
      .select("id")
      .where("type", "in", statementTypes);
    const { newest } = await part.engine.passages.survey({ inForceIn: [], items }, MOST_EMBEDDED);
    if (newest.length > 0)
      await embedBacklog(part, await readyModel(part, embedder), { among: newest });
  }
}

/** Relates the newest statements by meaning, without waiting for `sync`. Without the model, by words. */
export async function relateAtOnce(session: Session): Promise<void> {
  await embedNewest(session).catch((error: unknown) => {
    if (!(error instanceof ModelFault)) throw error;
  });
  await relate(session.workspace, MOST_RELATED);
}
