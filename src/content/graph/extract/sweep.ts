import {
  extractedFolder,
  extractionPath,
  reportsPath,
  sourceIdAt,
  sourceIdOf,
} from "../../../core/formats/extraction-files.js";
import { fileRef } from "../../../core/indexing/file-rows.js";
import type { Workspace } from "../../../core/workspace/workspace.js";
import type { Change } from "../../../storage/engine.js";
import { isMissing } from "../../folders/walk.js";
import { sourcesOf } from "./sources.js";
import { jsonChange, partId, readExtraction, readReports, stillTrue } from "./stored.js";

/** The starts of the refs of files that may exist although the index does not hold them. */
async function unreadFolders(workspace: Workspace, brain: string): Promise<string[]> {
  const folders = workspace.db.selectFrom("folders").selectAll().where("brain", "=", brain);
  return (await folders.execute())
    .filter((folder) => folder.unread || isMissing(folder))
    .map(({ path }) => fileRef(path, "/"));
}

/** The changes that leave nothing in a brain's results of text that its sources no longer hold. */
export async function sweepOf(workspace: Workspace, brain: string): Promise<Change[]> {
  const all = await sourcesOf(workspace.db, brain);
  const sources = new Map(all.map((source) => [sourceIdOf(source.ref), source]));
  const paths = new Set(await workspace.engine.documents.list(extractedFolder(brain)));
  const unread = await unreadFolders(workspace, brain);
  const changes: Change[] = [];
  const lost = new Set<string>();
  for (const path of [...paths]) {
    const id = sourceIdAt(path);
    const source = id && sources.get(id);
    if (!id || (source && path === extractionPath(brain, source))) continue;
    const stored = await readExtraction(workspace, path);
    if (!source && unread.some((start) => stored?.source.startsWith(start))) continue;
    changes.push({ kind: "remove", path });
    paths.delete(path);
    if (!stored) continue;
    const kept = source ? await stillTrue(workspace, source, stored) : undefined;
    const parts = new Set(kept?.parts);
    for (const part of stored.parts) if (!parts.has(part)) lost.add(partId(stored.source, part));
    if (!source || parts.size === 0 || paths.has(extractionPath(brain, source))) continue;
    paths.add(extractionPath(brain, source));
    changes.push(jsonChange(extractionPath(brain, source), kept));
  }
  const remaining = new Set([...paths].map(sourceIdAt));
  const isLost = (id: string) => lost.has(id) || !remaining.has(id.split("-")[0]);
  const reports = await readReports(workspace, brain);
  const communities = reports.filter(({ parts }) => !parts.some(isLost));
  // A file that cannot be understood may hold anything.
  const isUnread =
    reports.length === 0 && (await workspace.engine.documents.stamp(reportsPath(brain)));
  if (communities.length < reports.length || (isUnread && changes.length > 0)) {
    changes.push(jsonChange(reportsPath(brain), { communities }));
  }
  return changes;
}
