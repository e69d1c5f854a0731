import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Acervo, type Embedder, type Hit, open } from "../../src/index.js";
import type { Engine } from "../../src/storage/engine.js";
import { FolderEngine } from "../../src/storage/sqlite/engine.js";
import type { Answer, Case } from "./case.js";

export interface CaseWorkspace {
  acervo: Acervo;
  answerOf(hit: Pick<Hit, "ref" | "title" | "remote">): Answer;
  openEngine(): Engine;
  /** Removes what is not kept for the next run. */
  discard?(): Promise<void>;
}

export async function fill(
  acervo: Acervo,
  { conversations = [], documents = [], memories = [], folder }: Case,
) {
  const ids: Record<string, string> = {};
  for (const conversation of conversations) await acervo.conversations.add(conversation);
  for (const { id, title, text } of documents) {
    ids[(await acervo.notes.add({ title, text })).ref] = id;
  }
  for (const { id, ...memory } of memories) ids[(await acervo.memories.add(memory)).ref] = id;
  if (folder) await acervo.folders.add(folder);
  return ids;
}

export async function embedAll(acervo: Acervo, one: Case): Promise<void> {
  const { pending, warnings } = await acervo.sync();
  if (pending > 0) throw new Error(`${one.id} is not fully embedded. ${warnings.join(" ")}`);
}

export function answers(one: Case, ids: Record<string, string>): CaseWorkspace["answerOf"] {
  return ({ ref, title }) => {
    if (one.folder) return { id: title };
    const [, conversation, message] = /^msg:(.+)\/(.+)$/.exec(ref) ?? [];
    return { id: message ?? ids[ref] ?? ref, conversation };
  };
}

/** Opens the workspace of a case, and fills it unless an earlier run has. */
export async function openCase(
  one: Case,
  { cache, embedder, reindex }: { cache: string; embedder: Embedder; reindex?: boolean },
): Promise<CaseWorkspace> {
  const content = JSON.stringify([one.conversations, one.documents, ...(one.memories ?? [])]);
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 8);
  const dir = join(cache, "workspaces", `${one.id}-${hash}`);
  const idsFile = `${dir}.json`;
  const filled = existsSync(idsFile);
  if (!filled) rmSync(dir, { recursive: true, force: true });
  if (reindex) rmSync(join(dir, ".index"), { recursive: true, force: true });
  const acervo = await open({ dir, embedder });
  if (!filled) writeFileSync(idsFile, JSON.stringify(await fill(acervo, one)));
  await embedAll(acervo, one);
  const answerOf = answers(one, JSON.parse(readFileSync(idsFile, "utf8")));
  return { acervo, answerOf, openEngine: () => new FolderEngine(dir, false) };
}
