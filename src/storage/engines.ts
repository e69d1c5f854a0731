import type { Engine } from "./engine.js";
import { devicePart } from "./folder/folder-part.js";
import { FolderEngine } from "./sqlite/engine.js";

export const folderEngine = (dir: string, watch: boolean): Engine => new FolderEngine(dir, watch);

export async function postgresEngine(url: string): Promise<Engine & { database: string }> {
  return new (await import("./postgres/engine.js")).PostgresEngine(url);
}

/** How a workspace in this database names it. */
export const databaseLabel = async (url: string | undefined) =>
  url ? (await import("./postgres/address.js")).parseAddress(url).label : undefined;

/** With a database, the folder holds only what stays on this device. */
export async function enginesFor(dir: string, url: string | undefined, watch: boolean) {
  if (!url) return { engine: folderEngine(dir, watch) };
  const deviceEngine: Engine = new FolderEngine(dir, watch, devicePart);
  return { engine: await postgresEngine(url), deviceEngine };
}
