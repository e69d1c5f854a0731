import { resolve } from "node:path";
import { AcervoError, toAcervoError } from "../errors.js";
import type { Embedder } from "../models/embedder.js";
import type { OnProgress } from "../progress.js";
import { FolderEngine } from "../storage/folder/folder-engine.js";
import { agentName } from "../workspace/agent-name.js";
import { locateWorkspace } from "../workspace/locate.js";
import { Workspace } from "../workspace/workspace.js";
import { type Acervo, acervoApi } from "./acervo.js";

export interface OpenOptions {
  /** Otherwise `ACERVO_DIR`, then the nearest folder with `acervo.yaml`, then `~/.acervo`. */
  dir?: string | undefined;
  /** Act as this agent, not as the person. */
  agent?: string | undefined;
  /** The brain that calls use, as if each named it. */
  brain?: string | undefined;
  /** The folder that the caller works in. Its project's links choose the brains. */
  project?: string | undefined;
  /** False leaves a missing workspace to be created by the first write. */
  create?: boolean | undefined;
  /** False suits a process that makes a call and exits: it watches no folders for changes. */
  watch?: boolean | undefined;
  /** Makes vectors in place of the model that the settings name. */
  embedder?: Embedder | undefined;
  onProgress?: OnProgress | undefined;
  onWarning?: ((message: string) => void) | undefined;
}

/** Opens a workspace, and creates it if needed. */
export async function open(options: OpenOptions = {}): Promise<Acervo> {
  try {
    if (process.env.ACERVO_DATABASE_URL) {
      throw new AcervoError(
        "configuration",
        "ACERVO_DATABASE_URL is set, but this release keeps workspaces only in folders.",
        "Unset ACERVO_DATABASE_URL to use a folder. Nothing was read or written.",
      );
    }
    const agent = options.agent === undefined ? undefined : agentName(options.agent);
    const dir = locateWorkspace(options.dir);
    const engine = new FolderEngine(dir, options.watch ?? true);
    if (options.create ?? true) await engine.create();
    const workspace = new Workspace({ ...options, dir, engine });
    const folder = options.project === undefined ? undefined : resolve(options.project);
    return acervoApi({ workspace, agent, brain: options.brain, folder });
  } catch (error) {
    throw toAcervoError(error);
  }
}
