import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { open } from "../../src/index.js";
import { COMMAND } from "./places.js";

/** A build of Acervo to measure. Each has stores of its own, as their indexes may differ. */
export interface Build {
  name: "acervo" | "beside";
  open: typeof open;
  command: string;
}

export const thisBuild: Build = { name: "acervo", open, command: COMMAND };

/** What `--beside` names: another checkout, such as a release, in which `npm ci` has run. */
export async function buildAt(folder: string): Promise<Build> {
  const dist = join(resolve(folder), "dist");
  if (!existsSync(dist)) throw new Error(`${folder} is not built. Run npm ci there.`);
  const sdk: Pick<Build, "open"> = await import(pathToFileURL(join(dist, "index.js")).href);
  return { name: "beside", open: sdk.open, command: join(dist, "acervo.cjs") };
}
