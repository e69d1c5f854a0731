import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { travels } from "../../content/export/archive-layout.js";
import { withoutPaths } from "../../content/export/without-paths.js";
import { editItem } from "../../content/records/item-edits.js";
import { isPersonal } from "../../core/access/brain-owner.js";
import { operation } from "../../core/access/operation.js";
import { DEFAULT_BRAIN, requireBrain } from "../../core/access/reach.js";
import { requireAccess } from "../../core/access/rights.js";
import { relinkTokens } from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import { formatAt } from "../../core/formats/formats.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { idForPath, idOf } from "../../core/items/refs.js";
import { lineField } from "../../core/workspace/input.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change, StoredDocument } from "../../storage/engine.js";
import { brainFolder, isMarkdown } from "../../storage/layout.js";
import { type BrainFiles, digestOf, writeBundle } from "./bundle.js";

const parseAt = (path: string, document: StoredDocument) =>
  isMarkdown(path) ? formatAt(path)?.parse(document) : undefined;

/** Writes down the id and date that a file made by hand takes from its path and its time. */
function portable(path: string, document: StoredDocument): Uint8Array {
  const { bytes } = document;
  const parsed = parseAt(path, document);
  if (!parsed || parsed.problem) return bytes;
  const { ref, created } = parsed.item;
  if (idOf(ref) !== idForPath(path) && created !== iso(document.modified)) return bytes;
  const elsewhere = parseAt(path.replace("/", "/_"), { ...document, modified: 0 })?.item;
  const fields = {
    ...(elsewhere?.ref !== ref && { id: idOf(ref) }),
    ...(elsewhere?.created !== created && { created }),
  };
  if (Object.keys(fields).length === 0) return bytes;
  const [change] = editItem({ ...parsed, bytes }, { fields });
  return change?.kind === "write" ? Buffer.from(change.content) : bytes;
}

const tooLarge = (name: string, limit: string) =>
  new AcervoError(
    "invalid_input",
    `The brain "${name}" is over the limit of ${limit} for a move.`,
    { step: "command", subject: "export", advice: "Split it, or export it and import it there." },
  );

/** Only a brain's own folder is read, so agents' stores and the chat history never travel. */
export async function readBrain(workspace: Workspace, name: string) {
  const { documents } = workspace.engine;
  const folder = brainFolder(name);
  const inBrain = (path: string) => path.slice(folder.length + 1);
  const paths = (await documents.list(folder)).filter((path) => travels(inBrain(path)));
  if (paths.length > limits.archiveEntries) {
    throw tooLarge(name, `${limits.archiveEntries.toLocaleString("en")} files`);
  }
  const files: BrainFiles = new Map();
  let room: number = limits.movedBrainBytes;
  for (const path of paths.sort()) {
    const document = await documents.read(path, room).catch((error: unknown) => {
      const isOver = error instanceof AcervoError && error.code === "invalid_input";
      throw isOver ? tooLarge(name, `${limits.movedBrainBytes / 1e6} MB`) : error;
    });
    if (!document) continue;
    room -= document.bytes.length;
    const bytes = withoutPaths({ path, bytes: portable(path, document) });
    if (bytes) files.set(inBrain(path), bytes);
  }
  return files;
}

const packInput = z.strictObject({ name: lineField() });

async function snapshot(session: Session, { name }: z.output<typeof packInput>) {
  const { workspace } = session;
  const brain = await requireBrain(session, name);
  // The lock keeps half of a change out of it.
  return session.store.write(() => readBrain(workspace, brain.name));
}

async function requireRemovable(session: Session, name: string): Promise<void> {
  const { workspace } = session;
  const hint = { step: "option", subject: "--keep", advice: "Copy it instead." } as const;
  if (!session.manages && !isPersonal(name)) {
    const message = "Only the owner and admins can move a workspace brain away.";
    throw new AcervoError("not_permitted", message, hint);
  }
  const folders = workspace.db.selectFrom("folders").select("id").where("brain", "=", name);
  if (await folders.executeTakeFirst()) {
    const message = `The brain "${name}" indexes folders, and those stay on their machine.`;
    throw new AcervoError("conflict", message, {
      step: "option",
      subject: "--keep",
      advice: "Stop indexing them first, or copy the brain instead.",
    });
  }
}

export const packBrain = operation({
  input: packInput,
  access: { onlyPeople: "read", to: "copy a brain" },
  run: async (session, input): Promise<Uint8Array> => writeBundle(await snapshot(session, input)),
});

export const digestBrain = operation({
  input: packInput.extend({
    /** Fails unless the caller could also remove it. */
    toRemove: z.boolean().default(false),
  }),
  access: { onlyPeople: "read", to: "copy a brain" },
  async run(session, input): Promise<{ digest: string }> {
    if (input.toRemove) {
      requireAccess(session, { onlyPeople: "write", to: "move a brain" });
      await requireRemovable(session, (await requireBrain(session, input.name)).name);
    }
    return { digest: digestOf(await snapshot(session, input)) };
  },
});

/** Hidden files and symbolic links, such as an editor's settings, do not travel, and so must stay. */
function removal(workspace: Workspace, name: string, files: BrainFiles): Change[] {
  const folder = brainFolder(name);
  const onDisk = join(workspace.dir, folder);
  const holdsMore =
    existsSync(onDisk) &&
    readdirSync(onDisk, { recursive: true, withFileTypes: true }).some(
      (entry) => entry.isSymbolicLink() || /^\.(?!DS_Store$)/.test(entry.name),
    );
  const paths = holdsMore ? [...files.keys()].map((path) => `${folder}/${path}`) : [folder];
  return paths.map((path) => ({ kind: "remove", path }));
}

/** Removes a brain that has been copied elsewhere, unless it has changed since. */
export const releaseBrain = operation({
  input: packInput.extend({ digest: lineField() }),
  access: { onlyPeople: "write", to: "move a brain" },
  async run(session, { name, digest }): Promise<{ released: boolean }> {
    const { workspace } = session;
    return session.store.write(async ({ save }) => {
      const brain = await requireBrain(session, name);
      await requireRemovable(session, brain.name);
      const files = await readBrain(workspace, brain.name);
      if (digestOf(files) !== digest) return { released: false };
      const { relinkChats } = await import("../../agents/assistant/chats/brain-link.js");
      const chats = await relinkChats(workspace, brain.name);
      // `default` is only emptied, so the tokens for it still hold.
      const tokens =
        brain.name === DEFAULT_BRAIN ? [] : await relinkTokens(workspace, brain.name, []);
      await save([...removal(workspace, brain.name, files), ...chats, ...tokens]);
      return { released: true };
    });
  },
});
