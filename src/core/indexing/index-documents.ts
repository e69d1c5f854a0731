import { AcervoError, asWarning, systemCode } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Documents, StoredDocument, Transaction } from "../../storage/engine.js";
import {
  BRAIN_FILE,
  brainFolder,
  folderOf,
  isExtraction,
  isIndexed,
  pathsBelow,
} from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { digest } from "../../text/digest.js";
import { holderOf } from "../access/brain-owner.js";
import { ARTICLE_BYTES, publishedRef } from "../formats/article-file.js";
import { asReadersSee, formatAt } from "../formats/formats.js";
import type { ParsedItem } from "../items/item.js";
import {
  type BrainRights,
  type BrainSettings,
  defaultBrainRights,
  defaultBrainSettings,
  readBrainFile,
} from "../workspace/brain-file.js";
import { markAppendable } from "./appended.js";
import { clearDue, setDue } from "./due.js";
import { adoptFolders } from "./file-rows.js";
import { listPath, readFolderList } from "./folder-list.js";
import { extractedEntities, indexDescriptions, reviseGraph } from "./graph-rows.js";
import { dropItems, indexItem } from "./item-rows.js";
import { amongOthers, type IdClashes } from "./shared-ids.js";

export { indexAppended } from "./appended.js";

type Finding = Pick<ParsedItem, "problem" | "due">;

type BrainFile = { settings: BrainSettings; rights: BrainRights };

const NO_FILE: BrainFile = { settings: defaultBrainSettings, rights: defaultBrainRights };
const CLOSED: BrainFile = {
  settings: { ...defaultBrainSettings, recall: "never" },
  rights: { writers: [], reviewers: [] },
};

const brainOf = (path: string) => path.split("/")[1] ?? "";
const isInBrain = (path: string) => path.startsWith(`${brainFolder(brainOf(path))}/`);
const isBrainFile = (path: string) => path === `${brainFolder(brainOf(path))}/${BRAIN_FILE}`;
const isFolderList = (path: string) => path === listPath(brainOf(path));
/** Its own bytes being the same does not show that its published copy is. */
const isArticle = (path: string) => path.split("/")[2] === "articles";

function documentsBelow(tx: Transaction, folder: string) {
  const { from, before } = pathsBelow(folder);
  return tx.db
    .selectFrom("documents")
    .select("path")
    .where("path", ">", from)
    .where("path", "<", before);
}

/** Turns folders into the files that they hold now, and those that they held. */
async function expand(tx: Transaction, documents: Documents, paths: string[]): Promise<string[]> {
  const files: string[][] = [];
  for (const path of paths) {
    if (isIndexed(path)) files.push([path]);
    else if (path !== "") {
      const indexed = await documentsBelow(tx, path).execute();
      files.push(
        indexed.map((row) => row.path),
        (await documents.list(path)).filter(isIndexed),
      );
    }
  }
  // A brain's file says whether its articles are published on save.
  for (const brain of files.flat().filter(isBrainFile).map(brainOf)) {
    const rows = await documentsBelow(tx, `${brainFolder(brain)}/articles`).execute();
    files.push(rows.map((row) => row.path));
  }
  // An article reads as its published copy does, so a change to the copy is a change to it.
  for (const claim of files.flat().flatMap((path) => publishedRef(path) ?? [])) {
    const rows = await tx.db
      .selectFrom("items")
      .select("path")
      .where("claim", "=", claim)
      .execute();
    files.push(rows.map((row) => row.path));
  }
  return [...new Set(files.flat())];
}

async function saveBrain(
  tx: Transaction,
  name: string,
  { settings, rights }: BrainFile,
  replace: boolean,
) {
  const row = {
    ...settings,
    trusted: JSON.stringify(settings.trusted),
    rights: JSON.stringify(rights),
  };
  await tx.db
    .insertInto("brains")
    .values({ name, owner: holderOf(name) ?? null, ...row })
    .onConflict((on) =>
      replace ? on.column("name").doUpdateSet(row) : on.column("name").doNothing(),
    )
    .execute();
}

async function indexContent(
  tx: Transaction,
  documents: Documents,
  path: string,
  document: StoredDocument,
  clashes: IdClashes,
): Promise<Finding> {
  if (isBrainFile(path)) {
    const { problem, ...file } = readBrainFile(decodeText(document.bytes));
    await saveBrain(tx, brainOf(path), file, true);
    return { problem };
  }
  if (isFolderList(path)) {
    // A list that cannot be understood leaves the folders as they were.
    const list = await readFolderList(decodeText(document.bytes), path).catch(refusalOf);
    if (typeof list === "string") return { problem: list };
    await adoptFolders(tx, brainOf(path), list);
    return {};
  }
  if (isExtraction(path)) {
    const entities = extractedEntities(decodeText(document.bytes));
    const file = { path, brain: brainOf(path), at: Math.floor(document.modified) };
    await indexDescriptions(tx, file, entities ?? []);
    return entities
      ? {}
      : { problem: "It is not an extraction. Delete it, and extract the graph again." };
  }
  if (publishedRef(path)) return {};
  let parsed = formatAt(path)?.parse(document);
  if (!parsed) return { problem: "It is not in a folder that Acervo reads. Move it into notes/." };
  // Few files are copies or disputed, so each is taken for neither until settling its id shows otherwise.
  if (clashes.outdated.delete(path)) parsed = await amongOthers(tx, parsed);
  try {
    parsed = await asReadersSee(documents, parsed);
  } catch (error) {
    parsed.problem = `Its published copy cannot be read. ${refusalOf(error)}`;
  }
  const id = await indexItem(tx, parsed, clashes);
  await markAppendable(tx, id, parsed, document.bytes);
  return parsed;
}

/** A file that is too large or closed to this user is a problem of that file alone. */
function refusalOf(error: unknown): string {
  if (error instanceof AcervoError) return asWarning(error);
  if (systemCode(error) === "EACCES") return "Permission to read it was denied.";
  throw error;
}

async function tryRead(documents: Documents, path: string) {
  try {
    const otherwise = publishedRef(path) ? ARTICLE_BYTES : limits.noteBytes;
    return { document: await documents.read(path, formatAt(path)?.maxBytes ?? otherwise) };
  } catch (error) {
    return { refusal: refusalOf(error) };
  }
}

async function indexDocument(
  tx: Transaction,
  documents: Documents,
  path: string,
  clashes: IdClashes,
) {
  const { document, refusal } = await tryRead(documents, path);
  if (!document && !refusal) return dropDocuments(tx, [path], clashes);
  const stamp = document?.stamp ?? (await documents.stamp(path)) ?? "";
  // A file without dates takes them from its modification time.
  const content = document ? `${digest(document.bytes)}:${document.modified}` : "";
  const earlier = await tx.db
    .selectFrom("documents")
    .select(["digest", "problem"])
    .where("path", "=", path)
    .executeTakeFirst();
  const isOutdated = clashes.outdated.has(path) || isArticle(path);
  let found: Finding = { problem: earlier?.problem ?? undefined };
  if (!document || earlier?.digest !== content || isOutdated) {
    if (!document) await dropContent(tx, path, clashes);
    found = document
      ? await indexContent(tx, documents, path, document, clashes)
      : { problem: refusal };
    if (found.problem) clashes.warnings.push(`${path}: ${found.problem}`);
    if (found.due) await setDue(tx.db, path, found.due);
    else if (earlier) await clearDue(tx.db, path);
  }
  // Where time will change what a file means, the same bytes do not spare a reading.
  const read = { digest: found.due ? "" : content, problem: found.problem ?? null };
  const row = { folder: folderOf(path), stamp, ...read };
  await tx.db
    .insertInto("documents")
    .values({ path, ...row })
    .onConflict((on) => on.column("path").doUpdateSet(row))
    .execute();
}

/** Makes the index match the files and folders at these paths. Returns warnings about them. */
export async function indexDocuments(
  tx: Transaction,
  documents: Documents,
  paths: string[],
): Promise<string[]> {
  const clashes: IdClashes = { warnings: [], outdated: new Set() };
  const files = await expand(tx, documents, paths);
  const present = new Set(await documents.locate(files));
  const gone = files.filter((path) => !present.has(path));
  // What is gone goes first, so that a moved file does not clash with itself.
  await dropDocuments(tx, gone, clashes);
  for (const path of present) await indexDocument(tx, documents, path, clashes);
  for (const path of clashes.outdated) await indexDocument(tx, documents, path, clashes);
  for (const brain of new Set([...present, ...gone].filter(isInBrain).map(brainOf))) {
    const exists = await documentsBelow(tx, brainFolder(brain)).limit(1).executeTakeFirst();
    if (exists) await saveBrain(tx, brain, NO_FILE, false);
    else await tx.db.deleteFrom("brains").where("name", "=", brain).execute();
  }
  await reviseGraph(tx);
  return [...new Set(clashes.warnings)];
}

async function dropContent(tx: Transaction, path: string, clashes: IdClashes): Promise<void> {
  if (!isBrainFile(path)) return dropItems(tx, [path], clashes);
  await saveBrain(tx, brainOf(path), CLOSED, true);
}

async function dropDocuments(tx: Transaction, paths: string[], clashes: IdClashes): Promise<void> {
  await dropItems(tx, paths, clashes);
  for (const path of paths) {
    clashes.outdated.delete(path);
    await clearDue(tx.db, path);
    await tx.db.deleteFrom("documents").where("path", "=", path).execute();
    if (isFolderList(path)) await adoptFolders(tx, brainOf(path), new Map());
    if (!isBrainFile(path)) continue;
    await tx.db.deleteFrom("brains").where("name", "=", brainOf(path)).execute();
    tx.scrub();
  }
}
