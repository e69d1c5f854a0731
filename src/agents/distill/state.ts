import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { parseJson } from "../../content/history/transcript.js";
import { realPath } from "../../core/workspace/paths.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { digest } from "../../text/digest.js";
import { stateFolder } from "../../text/home-path.js";

// All of this is kept outside the workspace, whose files may have come with a cloned repository.

const DAILY_TOKENS = 200_000;

/** Each file's shape. What is missing or damaged reads as the default, which sends nothing. */
const shapes = {
  choices: z.object({
    /** The client whose command is the model, in place of the workspace's chat model. */
    client: z.string().optional().catch(undefined),
    /** The recipient that the person was told of, if they turned on the reading of chats as they end. */
    consent: z.string().optional().catch(undefined),
    dailyTokens: z.int().min(0).catch(DAILY_TOKENS),
  }),
  usage: z.object({ day: z.string().catch(""), tokens: z.number().catch(0) }),
  lease: z.object({ holder: z.string().catch(""), heldUntil: z.number().catch(0) }),
  /** Why the last reading in the background stopped short. */
  outcome: z.object({ problem: z.string().optional().catch(undefined) }),
};

type Name = keyof typeof shapes;
type State<File extends Name> = z.output<(typeof shapes)[File]>;

/** A folder beside a database is another workspace than that folder alone. */
export const stateOf = ({ dir, engine }: Workspace) =>
  join(stateFolder(), "distill", digest(JSON.stringify([realPath(dir), engine.database])));

export function readState<File extends Name>(workspace: Workspace, name: File): State<File> {
  const path = join(stateOf(workspace), `${name}.json`);
  const held = existsSync(path) ? parseJson(readFileSync(path, "utf8")) : undefined;
  return shapes[name].parse({ ...Object(held) }) as State<File>;
}

export function writeState<File extends Name>(
  workspace: Workspace,
  name: File,
  state: State<File>,
): void {
  mkdirSync(stateOf(workspace), { recursive: true, mode: 0o700 });
  const path = join(stateOf(workspace), `${name}.json`);
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(state));
  renameSync(`${path}.${process.pid}`, path);
}
