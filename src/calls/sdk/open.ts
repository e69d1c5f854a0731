import { resolve } from "node:path";
import { upkeep } from "../../content/upkeep.js";
import { agentName, OWNER } from "../../core/access/actor.js";
import { Session } from "../../core/access/session.js";
import { locateWorkspace, requireNoLinks, wasFound } from "../../core/workspace/locate.js";
import { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError, toAcervoError } from "../../errors.js";
import type { Embedder } from "../../models/embedder.js";
import type { OnProgress } from "../../progress.js";
import { enginesFor } from "../../storage/engines.js";
import { requireTimeZone } from "../../text/dates/time-zone.js";
import { type Acervo, acervoApi } from "./acervo.js";

export interface OpenOptions {
  /** Otherwise `ACERVO_DIR`, then the nearest folder with `acervo.yaml`, then `~/.acervo`. */
  dir?: string | undefined;
  /**
   * Keeps the workspace in PostgreSQL, in the schema that `?schema=` names. `dir` then holds only
   * what stays on this device. Otherwise `ACERVO_DATABASE_URL`; "" uses the folder in spite of it.
   */
  databaseUrl?: string | undefined;
  /** Act as this agent, not as the person. */
  agent?: string | undefined;
  /** The brain that calls use. An agent reaches no other, but reads those set to `always`. */
  brain?: string | undefined;
  /** The folder that the caller works in. Its project's links choose the brains. */
  project?: string | undefined;
  /** Whose days dates are read and shown in, such as "Europe/Madrid". Otherwise this machine's. */
  timeZone?: string | undefined;
  /** False leaves a missing workspace to be created by the first write. */
  create?: boolean | undefined;
  /** False suits a process that makes a call and exits: it watches no folders for changes. */
  watch?: boolean | undefined;
  /** Makes vectors in place of the model that the settings name. */
  embedder?: Embedder | undefined;
  onProgress?: OnProgress | undefined;
  onWarning?: ((message: string) => void) | undefined;
}

const OPTIONS: (keyof OpenOptions)[] = [
  "dir",
  "databaseUrl",
  "agent",
  "brain",
  "project",
  "timeZone",
  "create",
  "watch",
  "embedder",
  "onProgress",
  "onWarning",
];

/** A mistyped option would open another workspace, or act as the person in place of an agent. */
function checkOptions(options: unknown): void {
  const hint = `It takes an object with any of: ${OPTIONS.join(", ")}.`;
  if (typeof options !== "object" || options === null || options instanceof URL) {
    throw new AcervoError("invalid_input", "open() was not given an object of options.", hint);
  }
  const unknown = Object.keys(options).find((key) => !OPTIONS.some((name) => name === key));
  if (unknown === undefined) return;
  throw new AcervoError("invalid_input", `open() has no option called "${unknown}".`, hint);
}

/** Opens a workspace, and creates it if needed. */
export async function open(options: OpenOptions = {}): Promise<Acervo> {
  try {
    checkOptions(options);
    const agent = options.agent === undefined ? undefined : agentName(options.agent);
    const timeZone =
      options.timeZone === undefined
        ? undefined
        : requireTimeZone([options.timeZone], "`timeZone`");
    const dir = locateWorkspace(options.dir);
    if (wasFound(options.dir, dir)) requireNoLinks(dir);
    const url = options.databaseUrl ?? process.env.ACERVO_DATABASE_URL;
    const engines = await enginesFor(dir, url, options.watch ?? true);
    if (options.create ?? true) await engines.engine.create();
    const found = !("deviceEngine" in engines) && wasFound(options.dir, dir);
    const workspace = new Workspace({ ...options, upkeep, dir, found, ...engines });
    const folder = options.project === undefined ? undefined : resolve(options.project);
    const { brain } = options;
    const session = new Session(workspace, { actor: OWNER, brain, folder, timeZone });
    return acervoApi(session.as({ agent, limits: { openedOn: brain } }));
  } catch (error) {
    throw toAcervoError(error);
  }
}
