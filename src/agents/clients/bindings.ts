import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { isWithin, realPath } from "../../core/workspace/paths.js";
import { ProjectLinks, projectAt } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { databaseLabel } from "../../storage/engines.js";
import { SETTINGS_FILE } from "../../storage/manifest.js";
import { digest } from "../../text/digest.js";
import { stateFolder } from "../../text/home-path.js";

// A client is told one command, the same in every folder, so nothing is written in a project. That
// command names a folder of Acervo's own, whose bindings say which workspace serves which project.

const binding = z.object({
  /** The project's root. Without one it holds wherever no other does. */
  project: z.string().optional(),
  dir: z.string(),
  /** The database that holds the workspace, without its user or password. */
  database: z.string().optional(),
  agent: z.string(),
  brain: z.string().optional(),
});

export type Binding = z.output<typeof binding>;

export const connectionFolder = (client: string) => join(stateFolder(), "clients", client);

export const bindingsFile = (folder: string) => join(folder, "connections.json");

export function readBindings(folder: string): Binding[] {
  const file = bindingsFile(folder);
  try {
    return existsSync(file) ? z.array(binding).parse(JSON.parse(readFileSync(file, "utf8"))) : [];
  } catch (cause) {
    const hint = "Mend or delete that file, and connect again.";
    throw new AcervoError("configuration", `${file} is no list of connections.`, hint, { cause });
  }
}

/** The length of the path at which a folder enters the bound project, or 0 if it is outside. */
function depthIn({ project: root = "", dir }: Binding, start: string, exactly: boolean): number {
  const links = new ProjectLinks(dir);
  for (let folder = realPath(start); ; ) {
    const { names, checkout, isRepository } = projectAt(folder, links);
    if (names.includes(root)) return checkout.length;
    if (exactly) return 0;
    if (!isRepository) return isWithin(root, folder) ? root.length : 0;
    if (dirname(checkout) === checkout) return 0;
    folder = dirname(checkout);
  }
}

/** That of the folder's project or, unless `exactly`, of one around it, as a submodule has. */
export function projectBinding(bindings: Binding[], folder: string, exactly = false) {
  const depths = bindings.map((one) => (one.project ? depthIn(one, folder, exactly) : 0));
  const deepest = Math.max(0, ...depths);
  return deepest > 0 ? bindings[depths.lastIndexOf(deepest)] : undefined;
}

export const userBinding = (bindings: Binding[]) => bindings.find(({ project }) => !project);

/** Throws unless opening it here and now would open the workspace that was connected. */
async function requireReachable({ dir, database }: Binding, client: string): Promise<void> {
  const now = await databaseLabel(process.env.ACERVO_DATABASE_URL);
  const again = { step: "connect", subject: client } as const;
  if (now !== database) {
    throw new AcervoError(
      "configuration",
      `${client} was connected to ${database ?? `the folder ${dir}`}, but ACERVO_DATABASE_URL ${now ? `names ${now}` : "is not set"} where it runs.`,
      { ...again, advice: "Start the client with that variable as it was, or connect again." },
    );
  }
  if (database === undefined && !existsSync(join(dir, SETTINGS_FILE))) {
    const advice = "Bring the folder back, or connect to where it is now.";
    throw new AcervoError("configuration", `The workspace ${dir} is gone.`, { ...again, advice });
  }
}

const firedFolder = (folder: string, { project = "" }: Binding) =>
  join(folder, "fired", digest(project));

/** When each of its hooks last ran. */
export function lastFired(folder: string, bound: Binding): Map<string, Date> {
  const fired = firedFolder(folder, bound);
  const events = existsSync(fired) ? readdirSync(fired) : [];
  return new Map(events.map((event) => [event, statSync(join(fired, event)).mtime]));
}

/** What a client's command opens when it is run in `cwd`. Undefined where the client is not connected. */
export async function boundAt(folder: string, cwd: string, event?: string) {
  const bindings = readBindings(folder);
  const bound = projectBinding(bindings, cwd) ?? userBinding(bindings);
  if (!bound) return undefined;
  await requireReachable(bound, basename(folder));
  if (event !== undefined && /^[A-Za-z]{1,30}$/.test(event)) {
    mkdirSync(firedFolder(folder, bound), { recursive: true });
    writeFileSync(join(firedFolder(folder, bound), event), "");
  }
  const { dir, agent, brain } = bound;
  return { dir, agent, brain };
}
