import * as z from "zod";
import { type DistillSettings, describeDistilling } from "../agents/distill/settings.js";
import { describeFolders, type FolderInfo } from "../content/folders/folder-info.js";
import { type GraphStatus, graphStatus } from "../content/graph/graph-status.js";
import { countWaiting } from "../content/records/waiting.js";
import { operation } from "../core/access/operation.js";
import { named } from "../core/access/reach.js";
import type { Session } from "../core/access/session.js";
import { visibleProblems, visibleVectors } from "../core/indexing/visible-index.js";
import type { BrainType } from "../core/items/item.js";
import { linkedFolder, linksFor, projectOf } from "../core/workspace/project.js";
import { type ChatState, chatState } from "../models/chat-settings.js";
import { modelState } from "../models/embeddings.js";
import { FORMAT_VERSION } from "../storage/manifest.js";
import { type BrainInfo, countsByType, describeBrains } from "./brains/brain-info.js";

export interface WorkspaceStatus {
  dir: string;
  /** The PostgreSQL database that holds the workspace, without credentials. */
  database?: string;
  /** False until the first write creates it. */
  exists: boolean;
  formatVersion: number;
  project?: { root: string; brains?: string[] };
  brains: BrainInfo[];
  /** Each team server's share of `brains`, `counts` and `review`. Absent if there is none. */
  remotes?: {
    name: string;
    reachable: boolean;
    brains: number;
    entries: number;
    waiting: number;
  }[];
  folders: FolderInfo[];
  counts: Record<BrainType, number>;
  /** `evidence` counts the records in force whose sources changed. */
  review: { waiting: number; proposed: number; evidence: number };
  graph: GraphStatus;
  index: {
    documents: number;
    passages: number;
    embedded: number;
    pending: number;
    rebuilding: boolean;
    problems: { path: string; problem: string }[];
  };
  model: { name?: string; state: "off" | "ready" | "not-downloaded" | "damaged" | "remote" };
  chat: ChatState;
  /** Who reads chats, and the daily cap. Only the owner is told. */
  distill?: DistillSettings;
}

/** How many of the files with a problem an agent is told of. */
const MOST_PROBLEMS = 10_000;

async function indexStatus(session: Session): Promise<WorkspaceStatus["index"]> {
  const readable = await session.store.items();
  const { count } = await readable
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow();
  const { passages, embedded, pending, rebuilding } = await visibleVectors(session);
  const problems = await visibleProblems(session);
  const whole = { documents: Number(count), passages, embedded, pending, rebuilding, problems };
  if (session.agent === undefined) return whole;

  const own = readable.select("path").where(
    "path",
    "in",
    problems.slice(0, MOST_PROBLEMS).map(({ path }) => path),
  );
  const paths = new Set((await own.execute()).map((row) => row.path));
  return {
    ...whole,
    // The words of a problem can name another file, which may be out of reach.
    problems: problems
      .filter(({ path }) => paths.has(path))
      .map(({ path }) => ({ path, problem: "It needs a person's attention." })),
  };
}

export const workspaceStatus = operation({
  input: z.strictObject({}),
  access: { agentsToo: "read" },
  async run(session): Promise<WorkspaceStatus> {
    const { workspace } = session;
    const { embeddings, chat } = await workspace.settings();
    await workspace.refresh("thorough");
    const brains = await describeBrains(session);
    const project = await projectOf(session);
    const linked = project?.brains?.filter((name) => named(brains, name));
    const { proposed, evidence } = await countWaiting(session);
    return {
      dir: workspace.dir,
      ...(workspace.engine.database && session.manages && { database: workspace.engine.database }),
      exists: workspace.engine.exists(),
      formatVersion: FORMAT_VERSION,
      ...(project && {
        project: {
          root: linkedFolder(project.root, await linksFor(session)),
          ...(linked && { brains: linked }),
        },
      }),
      brains,
      folders: await describeFolders(session),
      counts: countsByType((type) => brains.reduce((sum, brain) => sum + brain.counts[type], 0)),
      review: { waiting: proposed + evidence, proposed, evidence },
      graph: await graphStatus(
        session,
        brains.map(({ name }) => name),
      ),
      index: await indexStatus(session),
      model: embeddings
        ? { name: embeddings.model, state: (await modelState(embeddings)).state }
        : { state: "off" },
      chat: chatState(chat),
      ...(session.mayUseDevice &&
        session.agent === undefined && { distill: await describeDistilling(workspace) }),
    };
  },
});
