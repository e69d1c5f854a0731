import * as z from "zod";
import { openDraft } from "../content/articles/open-draft.js";
import { previewFile } from "../content/folders/preview.js";
import { openRef } from "../content/records/item-edits.js";
import { operation } from "../core/access/operation.js";
import type { Session } from "../core/access/session.js";
import { indexedChunking } from "../core/indexing/indexed-chunking.js";
import { passagesOf } from "../core/indexing/passages.js";
import { findItem } from "../core/items/lookup.js";
import { splitRef } from "../core/items/refs.js";
import { refInput } from "../core/workspace/input.js";
import {
  type Chunking,
  chunkBounds,
  chunkStrategies,
  requireOverlap,
} from "../text/chunks/chunking.js";

const bounded = ({ least, most }: { least: number; most: number }) =>
  z.int().min(least).max(most).optional();

const chunkOptions = z.strictObject({
  strategy: z.enum(chunkStrategies).optional(),
  size: bounded(chunkBounds.size),
  overlap: bounded(chunkBounds.overlap),
});

export type ChunkOptions = z.input<typeof chunkOptions>;

export interface ChunkPreview {
  ref: string;
  title: string;
  /** How prose was cut. Code follows its definitions, and a conversation its messages. */
  chunking: Chunking;
  items: { text: string; lines?: [first: number, last: number]; page?: number }[];
  total: number;
}

/** A person is shown an article's draft, as publishing would cut it. */
async function previewItem(session: Session, ref: string, chunking: Chunking) {
  const open = await openRef(session, ref);
  const isDraft = open.item.type === "article" && session.agent === undefined;
  const parsed = isDraft ? await openDraft(session.workspace, open.item) : open;
  const item = isDraft ? { ...parsed.item, status: "published" as const } : parsed.item;
  const passages = passagesOf({ ...parsed, item }, chunking);
  const items = passages.map(({ text, lines }) => ({ text, ...(lines && { lines }) }));
  return { ref: item.ref, title: item.title, chunks: items };
}

/** A file's ref may lack its type, like any other. */
async function namesFile(session: Session, ref: string): Promise<boolean> {
  const { type } = splitRef(ref);
  return type ? type === "file" : /[./]/.test(ref) && !(await findItem(session, ref));
}

export const previewChunks = operation({
  input: refInput.extend(chunkOptions.shape),
  access: { agentsToo: "read" },
  async run(session, input): Promise<ChunkPreview> {
    const inUse = await indexedChunking(session.workspace.db);
    const { strategy = inUse.strategy, size = inUse.size, overlap = inUse.overlap } = input;
    const chunking = { strategy, size, overlap };
    if ((input.size ?? input.overlap) !== undefined) requireOverlap(chunking);
    const preview = (await namesFile(session, input.ref)) ? previewFile : previewItem;
    const { ref, title, chunks } = await preview(session, input.ref, chunking);
    return { ref, title, chunking, items: chunks, total: chunks.length };
  },
});
