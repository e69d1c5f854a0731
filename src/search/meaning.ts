import type { Workspace } from "../core/workspace/workspace.js";
import type { Embedder } from "../models/embedder.js";
import type { Backlog, PassageFilter, PassageQuery } from "../storage/passage-index.js";
import {
  asEmbedder,
  embedBacklog,
  embedQuery,
  ModelFault,
  type ReadyModel,
  withProgress,
} from "./backlog.js";
import { embedTogether } from "./embed-together.js";
import type { Parts } from "./search-parts.js";

/** A search embeds a backlog up to this size whole, starting no batch after the time is up. */
const SMALL_BACKLOG = 1000;
const CATCH_UP_MS = 20_000;
/** Of a larger one it embeds only the newest, so that what was just written is found. */
const NEWEST_FEW = 32;
/** As many as take no longer than a search. A server leaves more to the background. */
const HANDFUL = 8;

interface Prepared {
  meaning?: PassageQuery["meaning"];
  /** Set if the model could not be had. */
  failed?: true;
  warnings: string[];
}

/** The passages and windows that a search embeds before it goes on. */
function shareOf({ shared, isBusy }: Workspace, backlog: Backlog): number[] {
  const most = shared.isServed ? HANDFUL : SMALL_BACKLOG;
  const ofLarge = shared.isKeptCurrent ? 0 : NEWEST_FEW;
  const share = (ids: number[], all: number) => (all > most ? ids.slice(0, ofLarge) : ids);
  if (isBusy) return [];
  return [
    ...share(backlog.newest, backlog.pending),
    ...share(backlog.newestWindows, backlog.pending + backlog.pendingWindows),
  ];
}

async function embedNow(workspace: Workspace, model: ReadyModel, ids: number[]): Promise<void> {
  const job = { among: ids, deadline: Date.now() + CATCH_UP_MS };
  if (ids.length <= HANDFUL) return embedBacklog(workspace, model, job);
  const embedAll = () =>
    ids.length <= NEWEST_FEW
      ? embedBacklog(workspace, model, job)
      : withProgress(workspace, ids.length, (onStored) =>
          embedBacklog(workspace, model, { ...job, onStored }),
        );
  if (!workspace.shared.isKeptCurrent) return embedAll();
  if (await asEmbedder(workspace, embedAll)) return;
  await embedBacklog(workspace, model, { among: ids.slice(0, HANDFUL) });
}

async function catchUp(workspace: Workspace, model: ReadyModel, filter: PassageFilter) {
  const { passages } = workspace.engine;
  const backlog = await passages.survey(filter, SMALL_BACKLOG);
  const among = shareOf(workspace, backlog);
  await embedTogether(workspace, among, (ids) => embedNow(workspace, model, ids));
  const { pending, pendingWindows } = among.length > 0 ? await passages.survey(filter, 0) : backlog;
  if (pending > 0) {
    return [
      `Passages that have no vector yet are found by their words alone: ${pending.toLocaleString("en")} so far. The next sync embeds them.`,
    ];
  }
  if (pendingWindows === 0) return [];
  return [
    "So far, only the starts of some long passages are found by meaning. The next sync embeds the rest.",
  ];
}

const hasAnswered = new WeakSet<Embedder>();

/** Embeds a query, and first what a search under `filter` would otherwise miss. */
export async function prepareMeaning(
  workspace: Workspace,
  embedder: Embedder,
  query: string,
  filter: PassageFilter,
): Promise<Prepared> {
  // With nothing to search, the model is not worth a download.
  const { passages } = workspace.engine;
  if (!hasAnswered.has(embedder) && !(await passages.admitsAny(filter))) return { warnings: [] };
  try {
    const [hasBacklog, { model, vector, isNew }] = await Promise.all([
      passages.hasBacklog(),
      embedQuery(workspace, embedder, query),
    ]);
    hasAnswered.add(embedder);
    const warnings = hasBacklog || isNew ? await catchUp(workspace, model, filter) : [];
    return { meaning: { model: model.id, vector }, warnings };
  } catch (error) {
    if (!(error instanceof ModelFault)) throw error;
    const warning = `The embedding model is not available, so this search used keywords only. ${error.message}`;
    return { failed: true, warnings: [warning] };
  }
}

export async function prepareParts(
  [shared, device]: Parts,
  embedder: Embedder,
  query: string,
): Promise<Prepared> {
  const first = await prepareMeaning(shared.workspace, embedder, query, shared.filter);
  if (!device || first.failed) return first;
  const second = await prepareMeaning(device.workspace, embedder, query, device.filter);
  if (second.failed) return second;
  return { ...first, ...second, warnings: [...first.warnings, ...second.warnings] };
}
