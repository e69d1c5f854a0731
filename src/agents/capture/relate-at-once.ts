import { relate } from "../../content/related/relate.js";
import type { Session } from "../../core/access/session.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import weights from "../../models/classifiers/lasting-weights.json" with { type: "json" };
import { modelState } from "../../models/embeddings.js";
import { modelAtHand } from "./statements.js";

/** As many as a hook has time for. `sync` and the servers work off more. */
const MOST_EMBEDDED = 16;
const MOST_RELATED = 50;

/** While the model is loaded, finds what new proposals may replace, so that the next chat is told with no `sync`. */
export async function relateAtOnce(session: Session): Promise<void> {
  const { workspace } = session;
  const embedder = await modelAtHand(workspace);
  if (embedder) {
    const { embedBacklog, readyModel } = await import("../../search/backlog.js");
    for (const part of workspace.parts) {
      const model = await readyModel(part, embedder);
      const items = (await session.storeIn(part).items())
        .select("id")
        .where("type", "in", ["memory", "fact"]);
      const { newest } = await part.engine.passages.survey({ inForceIn: [], items }, MOST_EMBEDDED);
      await embedBacklog(part, model, { among: newest });
    }
  }
  await relate(workspace, MOST_RELATED);
}
