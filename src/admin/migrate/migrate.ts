import * as z from "zod";
import { upkeep } from "../../content/upkeep.js";
import { COMPLETE } from "../../core/indexing/catch-up.js";
import { parseInput } from "../../core/workspace/input.js";
import { locateWorkspace } from "../../core/workspace/locate.js";
import { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import type { OnProgress } from "../../progress.js";
import type { Engine } from "../../storage/engine.js";
import { folderEngine, postgresEngine } from "../../storage/engines.js";
import { checkTarget, notEmpty } from "./check-target.js";
import {
  foreignNames,
  ignoreFiles,
  isFirstFile,
  type LeftBehind,
  leftBehind,
  sharedPaths,
} from "./contents.js";
import { copyDocuments, verifyCopy } from "./copy-documents.js";
import { copyLog } from "./copy-log.js";

export interface MigrateOptions {
  /** Where the copy goes. The other one is the source. */
  to: "postgres" | "folder";
  /** Found as `open` finds it. */
  dir?: string | undefined;
  /** Otherwise `ACERVO_DATABASE_URL`. */
  databaseUrl?: string | undefined;
  /** Who asks, if not the person. An agent is refused. */
  agent?: string | undefined;
  onProgress?: OnProgress | undefined;
  onWarning?: ((message: string) => void) | undefined;
}

export interface Migrated {
  to: MigrateOptions["to"];
  dir: string;
  /** Without credentials. */
  database: string;
  /** All were verified. Those not `copied` were there from an earlier run. */
  documents: number;
  copied: number;
  bytes: number;
  /** Lines of the log of agents' calls. */
  calls: number;
  left: LeftBehind[];
}

const migrateInput = z.object({
  to: z.enum(["postgres", "folder"]),
  databaseUrl: z.string().min(1).optional(),
});

const nothingAt = (place: string) =>
  new AcervoError("not_found", `There is nothing to migrate in ${place}.`, {
    step: "command",
    subject: "migrate --help",
    advice: "Check the folder, the database's address and the direction.",
  });

/** Both locks are held, so the copy is of one moment and nothing else reaches the target first. */
function copy(source: Engine, target: Workspace, place: string) {
  const { engine, progress } = target;
  return engine.transact(async (transaction) => {
    const { fingerprints, ...totals } = await source.transact(async () => {
      const logged = await checkTarget(source, engine, place);
      const { documents } = source;
      const paths = [...(await ignoreFiles(documents)), ...(await sharedPaths(documents))];
      const job = { paths, source: documents, target: engine.documents, transaction, progress };
      const made = await copyDocuments(job);
      return { ...made, calls: await copyLog(source.calls, engine.calls, logged) };
    });
    await verifyCopy(engine.documents, fingerprints);
    // If this process ends before the copy is indexed, the next to open it does that.
    await transaction.db.deleteFrom("meta").where("key", "=", COMPLETE).execute();
    return { documents: fingerprints.size, ...totals };
  });
}

export async function migrateWorkspace(options: MigrateOptions): Promise<Migrated> {
  const { to, databaseUrl = process.env.ACERVO_DATABASE_URL } = parseInput(migrateInput, options);
  if (options.agent !== undefined) {
    const hint = {
      step: "terminal",
      subject: "migrate",
      advice: "A person must do this.",
    } as const;
    throw new AcervoError("not_permitted", "Only a person can migrate a workspace.", hint);
  }
  if (!databaseUrl) {
    const hint = {
      step: "option",
      subject: "--database-url",
      advice: "Set ACERVO_DATABASE_URL, or give the database's address.",
    } as const;
    throw new AcervoError("configuration", "No database was named.", hint);
  }
  const dir = locateWorkspace(options.dir);
  const folder = folderEngine(dir, false);
  const postgres = await postgresEngine(databaseUrl);
  const [source, engine] = to === "postgres" ? [folder, postgres] : [postgres, folder];
  const placeOf = (side: Engine) => side.database ?? dir;
  const target = new Workspace({ ...options, upkeep, dir, engine });
  try {
    if ((await sharedPaths(source.documents)).every(isFirstFile)) throw nothingAt(placeOf(source));
    const [foreign] = to === "folder" ? foreignNames(dir) : [];
    if (foreign !== undefined) throw notEmpty(dir, foreign);
    // A refusal comes before the target is created or locked.
    await checkTarget(source, engine, placeOf(engine));
    await engine.create();
    const totals = await copy(source, target, placeOf(engine));
    await target.refresh("whole");
    const left = to === "postgres" ? await leftBehind(dir, folder.documents) : [];
    return { to, dir, database: postgres.database, ...totals, left };
  } finally {
    await Promise.all([source.close(), target.close()]);
  }
}
