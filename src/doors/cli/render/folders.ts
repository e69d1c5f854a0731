import type { FolderInfo, FolderScan, IndexedFolder, Page } from "../../../index.js";
import { clip, count, fields, joined, lines, oneLine, section, table } from "./layout.js";
import { style } from "./style.js";

const EXAMPLES = 3;

function duration(seconds: number): string {
  if (seconds < 90) return count(seconds, "second");
  if (seconds < 5400) return count(Math.round(seconds / 60), "minute");
  return count(Math.round(seconds / 3600), "hour");
}

function examples(paths: string[]): string {
  const shown = paths.slice(0, EXAMPLES).map((path) => clip(oneLine(path), 50));
  return shown.join(", ") + (paths.length > EXAMPLES ? ", …" : "");
}

function skippedSection(skipped: FolderScan["skipped"]) {
  const rows = [...new Set(skipped.map(({ reason }) => reason))].map((reason) => {
    const paths = skipped.filter((one) => one.reason === reason).map(({ path }) => path);
    return [String(paths.length), oneLine(reason), style.dim(examples(paths))];
  });
  return section("Skipped (--json lists all)", table(rows));
}

export function renderScan(scan: FolderScan): string {
  const { keywords, vectors } = scan.seconds;
  const kinds = Object.entries(scan.kinds).map(([kind, number]) => `${number} ${kind}`);
  const size =
    scan.bytes < 1e6 ? `${Math.ceil(scan.bytes / 1e3)} KB` : `${(scan.bytes / 1e6).toFixed(1)} MB`;
  return lines(
    fields({
      folder: scan.path,
      files: scan.files === 0 ? "none" : `${scan.files} (${kinds.join(", ")}), ${size}`,
      "such as": examples(scan.included),
      passages: `about ${scan.passages}`,
      keywords: `ready in about ${duration(keywords)}`,
      vectors: vectors > 0 && `follow in about ${duration(vectors)}`,
    }),
    skippedSection(scan.skipped),
  );
}

export function renderIndexed(folder: IndexedFolder): string {
  const { path, brain, files, passages, indexed, removed } = folder;
  return lines(
    joined(oneLine(path), folder.state === "missing" && style.yellow("[missing]")),
    `${count(files, "file")} and ${count(passages, "passage")} are searchable in ${brain}` +
      ` (${indexed} new or changed, ${removed} removed).`,
    (indexed > 0 || folder.failed > 0) && skippedSection(folder.skipped),
  );
}

export function folderTable(folders: FolderInfo[]): string {
  const rows = folders.map(({ path, brain, files, auto, state, failed }) => [
    style.cyan(path),
    brain,
    count(files, "file"),
    style.dim(auto ? "auto" : "manual"),
    joined(
      state !== "ready" && style.yellow(`[${state}]`),
      failed > 0 && style.yellow(`${failed} failed; see \`acervo index health\``),
    ),
  ]);
  return table(rows);
}

export const renderFolders = ({ items }: Page<FolderInfo>) =>
  folderTable(items) || "No folders are indexed. Add one with `acervo folders add PATH`.";
