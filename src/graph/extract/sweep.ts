import { fileRef } from "../../folders/file-rows.js";
import { isMissing } from "../../folders/walk.js";
import type { Change } from "../../storage/engine.js";
import type { Workspace } from "../../workspace/workspace.js";
import { extractedFolder, extractionPath, reportsPath, sourceIdAt, sourceIdOf } from "./layout.js";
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
  let isLossUnknown = false;
  for (const path of [...paths]) {
    const id = sourceIdAt(path);
    const source = id && sources.get(id);
    if (!id || (source && path === extractionPath(brain, source))) continue;
    const stored = await readExtraction(workspace, path);
    if (!source && unread.some((start) => stored?.source.startsWith(start))) continue;
    changes.push({ kind: "remove", path });
    isLossUnknown ||= !stored;
    if (!stored) continue;
    const kept = source ? await stillTrue(workspace, source, stored) : undefined;
    const parts = new Set(kept?.parts);
    for (const part of stored.parts) if (!parts.has(part)) lost.add(partId(stored.source, part));
    if (!source || parts.size === 0 || paths.has(extractionPath(brain, source))) continue;
    paths.add(extractionPath(brain, source));
    changes.push(jsonChange(extractionPath(brain, source), kept));
  }
  if (lost.size === 0 && !isLossUnknown) return changes;
  const reports = isLossUnknown ? [] : await readReports(workspace, brain);
  const communities = reports.filter(({ parts }) => !parts.some((id) => lost.has(id)));
  if (await workspace.engine.documents.stamp(reportsPath(brain))) {
    changes.push(jsonChange(reportsPath(brain), { communities }));
  }
  return changes;
}
