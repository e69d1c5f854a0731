import { isSeq, parseDocument } from "yaml";
import * as z from "zod";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { brainFolder, GRAPH_FILE } from "../../storage/layout.js";
import { decodeText, encodeLike } from "../../text/decode.js";

const name = z.string().trim().min(1);
const listOf = <Entry extends z.ZodType>(entry: Entry) =>
  z.preprocess((value) => value || [], z.array(entry));

const decisionsShape = z.object({
  merges: listOf(z.object({ name, into: name })),
  homes: listOf(z.object({ entity: name, folder: z.string() })),
  communities: listOf(z.object({ id: name, title: name, entities: listOf(name) })),
});

/** What a person decided about a brain's graph. Entities are named in any spelling. */
export type Decisions = z.output<typeof decisionsShape>;

export const decisionsPath = (brain: string) => `${brainFolder(brain)}/${GRAPH_FILE}`;

/** Every scalar is read as text, so that an entity called 1.10 or "no" keeps its name. */
const documentOf = (text: string) => parseDocument(text, { schema: "failsafe" });

function parseDecisions(text: string, path: string): Decisions {
  const broken = (where: string) =>
    new AcervoError(
      "configuration",
      `${path} cannot be read at ${where}.`,
      "Mend it in an editor: it holds lists of merges (name, into), homes (entity, folder) and communities (id, title, entities).",
    );
  const document = documentOf(text);
  const [fault] = document.errors;
  if (fault) throw broken(`line ${fault.linePos?.[0].line ?? 1}`);
  let data: unknown;
  try {
    data = document.toJS();
  } catch (error) {
    if (error instanceof ReferenceError) throw broken("an alias");
    throw error;
  }
  const read = decisionsShape.safeParse(data || {});
  if (read.success) return read.data;
  throw broken(read.error.issues[0]?.path.join(".") || "its start");
}

const stored = (workspace: Workspace, brain: string) =>
  workspace.engine.documents.read(decisionsPath(brain), limits.noteBytes);

export async function readDecisions(workspace: Workspace, brain: string): Promise<Decisions> {
  const file = await stored(workspace, brain);
  if (!file) return { merges: [], homes: [], communities: [] };
  return parseDecisions(decodeText(file.bytes), decisionsPath(brain));
}

/** Call it inside a write. The entries that stay keep their comments. */
export async function decisionsChange(
  workspace: Workspace,
  brain: string,
  edit: (decisions: Decisions) => Decisions,
): Promise<Change[]> {
  const path = decisionsPath(brain);
  const file = await stored(workspace, brain);
  const text = file ? decodeText(file.bytes) : "";
  const before = parseDecisions(text, path);
  const after = edit(structuredClone(before));
  const document = documentOf(text);
  const changed = decisionsShape
    .keyof()
    .options.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  if (changed.length === 0) return [];
  if (!document.toJS()) document.contents = null;
  for (const key of changed) {
    const list = document.get(key);
    const nodes = isSeq(list) ? list.items : [];
    const kept = new Map(before[key].map((entry, at) => [JSON.stringify(entry), nodes[at]]));
    const items = after[key].map(
      (entry) => kept.get(JSON.stringify(entry)) ?? document.createNode(entry),
    );
    if (items.length === 0) document.delete(key);
    else if (isSeq(list)) list.items = items;
    else document.set(key, document.createNode(items));
  }
  const content = document.toString({ lineWidth: 0 });
  if (content.trim() === "{}") return [{ kind: "remove", path }];
  if (Buffer.byteLength(content) > limits.noteBytes) {
    const message = `${path} would be over the limit of ${limits.noteBytes / 1e6} MB.`;
    throw new AcervoError("invalid_input", message, "Remove entries that you no longer need.");
  }
  return [{ kind: "write", path, content: file ? encodeLike(content, file.bytes) : content }];
}
