import type { Page } from "../content/records/list.js";
import { relate } from "../content/related/relate.js";
import { earlierOnPoint, type Related } from "../content/related/relations.js";
import { operation } from "../core/access/operation.js";
import type { Session } from "../core/access/session.js";
import type { Item } from "../core/items/item.js";
import { requireItem } from "../core/items/lookup.js";
import { statementTypes } from "../core/items/statements.js";
import { refInput } from "../core/workspace/input.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { sharedRounds } from "../shared-rounds.js";
import { embedBacklog, ModelFault, readyModel } from "./backlog.js";

/** As many as a caller has time for. `sync` and the servers work off more. */
const MOST_EMBEDDED = 16;
const MOST_RELATED = 50;
const MOST_RELATED_SERVED = 8;

const rounds = new WeakMap<Workspace, ReturnType<typeof sharedRounds<void>>>();

/** Calls that come together would each work out the same relations. */
function inRound(workspace: Workspace) {
  const own = rounds.get(workspace) ?? sharedRounds<void>();
  rounds.set(workspace, own);
  return own;
}

async function embedNewest(session: Session): Promise<void> {
  if (session.workspace.isBusy) return;
  const embedder = await session.workspace.embedderAtHand();
  for (const part of session.workspace.parts) {
    if (!embedder || !part.engine.exists() || !(await part.engine.passages.hasBacklog())) continue;
    const items = (await session.storeIn(part).items())
      .select("id")
      .where("type", "in", statementTypes);
    const { newest } = await part.engine.passages.survey({ inForceIn: [], items }, MOST_EMBEDDED);
    if (newest.length > 0)
      await embedBacklog(part, await readyModel(part, embedder), { among: newest });
  }
}

export async function relateFew({ workspace, actor }: Session): Promise<void> {
  if (workspace.isBusy) return;
  const most = workspace.shared.isServed ? MOST_RELATED_SERVED : MOST_RELATED;
  const brain = actor.endUser?.brain;
  await inRound(workspace.background)(brain ?? "", () => relate(workspace, { most, brain }));
}

/** Relates the newest statements by meaning, without waiting for `sync`. Without the model, by words. */
export async function relateAtOnce(session: Session): Promise<void> {
  await embedNewest(session).catch((error: unknown) => {
    if (!(error instanceof ModelFault)) throw error;
  });
  await relateFew(session);
}

export type RelatedRecord = Related & Pick<Item, "title" | "text" | "status" | "at">;

export const listRelated = operation({
  input: refInput,
  access: { agentsToo: "read" },
  async run(session, input): Promise<Page<RelatedRecord>> {
    const own = await requireItem(session, input.ref, statementTypes);
    await relateAtOnce(session);
    const earlier = await earlierOnPoint(session, own);
    const items = earlier.map(({ item: { ref, title, text, status, at }, relation }) => ({
      ref,
      relation,
      title,
      text,
      status,
      at,
    }));
    return { items, total: items.length };
  },
});
