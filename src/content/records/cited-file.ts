import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { isKeptPrivate } from "../../core/access/private-paths.js";
import { indexedBrains } from "../../core/access/reach.js";
import { mayManage } from "../../core/access/rights.js";
import type { Session } from "../../core/access/session.js";
import { type Lines, parseFileRef, writeFileRef } from "../../core/items/file-ref.js";
import { isWithin, realPath } from "../../core/workspace/paths.js";
import { projectOf } from "../../core/workspace/project.js";
import { AcervoError, systemCode } from "../../errors.js";
import { limits } from "../../limits.js";
import { PRIVATE_NAMES } from "../../storage/layout.js";
import { decodeDocument, looksBinary } from "../../text/decode.js";
import { digest } from "../../text/digest.js";
import { convertDocument, isDocument } from "../../text/documents/documents.js";
import { withoutMarks } from "../../text/places.js";
import { isSecretFile } from "../../text/secrets/files.js";
import { redact } from "../../text/secrets/secrets.js";

const slashed = (path: string) => path.replaceAll(sep, "/");
const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

/** A web page or a table is cited by its own lines. */
const converts = (file: string) => isDocument(file) && !/\.(html?|[ct]sv)$/i.test(file);
const maxBytesOf = (file: string) =>
  converts(file) ? limits.documentBytes : limits.citedFileBytes;

/** A file past the limit is never read, so it can be cited only as a whole. */
export function requireQuotable(file: string): void {
  if (statSync(file).size <= maxBytesOf(file)) return;
  throw new AcervoError(
    "invalid_input",
    `${basename(file)} is over the limit of ${maxBytesOf(file) / 1e6} MB for citing a part of a file.`,
    "Cite the whole file, without lines, a page or a quote.",
  );
}

/** Reading a scan takes seconds a page, which a check of evidence cannot spend on every search. */
export function sealOf(file: string, ref: string, quote = ""): string | undefined {
  if (!converts(file) || !isFile(file) || statSync(file).size > maxBytesOf(file)) return undefined;
  try {
    return digest(`${digest(readFileSync(file))}\0${ref}\0${quote}`);
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  }
}

async function convertedText(file: string, bytes: Uint8Array, page: number | undefined) {
  try {
    const { markdown, pages } = await convertDocument(file, bytes);
    const text = page === undefined ? markdown : pages?.[page - 1];
    return text && withoutMarks(text);
  } catch (error) {
    if (!(error instanceof AcervoError)) throw error;
    return `(a binary file, ${digest(bytes)})`;
  }
}

/** The text of a file, or of one page of a PDF. A file with none is stood in for by its hash. */
export async function readCitedFile(file: string, page?: number): Promise<string | undefined> {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return undefined;
    if (stats.size > maxBytesOf(file)) return `(a file of ${stats.size} bytes)`;
    const bytes = readFileSync(file);
    if (!converts(file) && looksBinary(bytes)) return `(a binary file, ${digest(bytes)})`;
    const text = converts(file)
      ? await convertedText(file, bytes, page)
      : decodeDocument(bytes).text;
    // Lines from the middle of a key do not look like a secret once they are cut out.
    return text && redact(text, { keepLines: true }).text;
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

export function linesOf(text: string, lines: Lines | undefined): string {
  if (!lines) return text;
  return text
    .split("\n")
    .slice(lines[0] - 1, lines[1])
    .join("\n");
}

/** The files that the caller can find by search, under this whole path or this path in a folder. */
async function indexedFiles(session: Session, column: "ref" | "title", value: string) {
  const files = (await session.store.items()).where("type", "=", "file");
  const rows = await files.select("ref").where(column, "=", value).execute();
  return [...new Set(rows.map(({ ref }) => resolve(ref.slice("file:".length))))];
}

async function isWithheld(session: Session, file: string): Promise<boolean> {
  const { db } = session.store;
  const closed = (await indexedBrains(session)).filter(({ recall }) => recall === "never");
  const folders = await db.selectFrom("folders").select(["brain", "path"]).execute();
  return folders.some(
    ({ brain, path }) => closed.some(({ name }) => name === brain) && isWithin(path, file),
  );
}

/** A person who signed in needs the right to use this machine's disk. An admin gets no secrets. */
function openToPerson(session: Session, file: string): boolean {
  if (!mayManage(session)) return false;
  if (session.isOwner) return true;
  const closed = [realPath(session.workspace.dir), "/proc"];
  return !closed.some((folder) => isWithin(folder, file)) && !isSecretFile(file);
}

/** Anyone may see what they can find by search, and an agent its project but for secrets and brains. */
async function isOpen(session: Session, checkout: string, file: string): Promise<boolean> {
  if (session.agent === undefined && openToPerson(session, file)) return true;
  if ((await indexedFiles(session, "ref", `file:${slashed(file)}`)).length > 0) return true;
  if (session.actor.limits.confinedTo || session.actor.signedIn) return false;
  const isProject = checkout !== realPath(homedir()) && dirname(checkout) !== checkout;
  const inWorkspace = relative(realPath(session.workspace.dir), file).split(sep)[0] ?? "";
  const stored = PRIVATE_NAMES.includes(inWorkspace.toLowerCase());
  const inProject = isProject && isWithin(checkout, file) && !stored;
  return inProject && !isSecretFile(relative(checkout, file)) && !(await isWithheld(session, file));
}

/** Whether evidence may be checked against a file. An imported record can cite any path at all. */
export async function mayCheck(session: Session, file: string): Promise<boolean> {
  if (await isKeptPrivate(session, file)) return false;
  return session.mayUseDevice || isOpen(session, process.cwd(), realPath(file));
}

/** Finds a path in the caller's project, or else in the one indexed folder that has it. */
export async function locateFile(session: Session, given: string) {
  const project = await projectOf(session);
  const checkout = project?.checkout ?? realPath(process.cwd());
  const written = given.replaceAll("\\", "/");
  const near = [checkout, session.folder ?? checkout].map((base) => resolve(base, written));
  const { signedIn } = session.actor;
  const indexed =
    !signedIn && near.some(isFile) ? [] : await indexedFiles(session, "title", written);
  const allowed: string[] = [];
  for (const place of [...near, ...(indexed.length === 1 ? indexed : [])].map(realPath)) {
    const may = await isOpen(session, checkout, place);
    if (may && !(await isKeptPrivate(session, place))) allowed.push(place);
  }
  if (allowed.length === 0 && signedIn) {
    throw new AcervoError(
      "not_permitted",
      `${given} is not in a folder that this server has indexed for you.`,
      "Cite a hit's whole ref, or upload the file and cite its note.",
    );
  }
  if (allowed.length === 0) {
    throw new AcervoError(
      "not_permitted",
      `An agent cannot cite or read ${given}: it is outside the project, holds secrets, or belongs to the workspace.`,
      "Cite a file of the project by its path from the project's root, or a record by its ref.",
    );
  }
  const file = allowed.find(isFile);
  if (file === undefined) {
    throw new AcervoError(
      "not_found",
      `There is no readable file ${given} in ${checkout}.`,
      "Give its path from the project's root, as in file:src/app.ts#L10-24, or a hit's whole ref.",
    );
  }
  const path = slashed(isWithin(checkout, file) ? relative(checkout, file) : file);
  return { file, path, root: isAbsolute(path) ? undefined : (project?.root ?? checkout) };
}

/** Opens a `file:` ref against the caller's project, and gives it the form in which it is stored. */
export async function openProjectFile(session: Session, id: string) {
  const { path: given, lines, page } = parseFileRef(id);
  const { file, path, root } = await locateFile(session, given);
  if (lines || page) requireQuotable(file);
  const whole = await readCitedFile(file, page);
  if (whole === undefined) {
    const fault = page === undefined ? "cannot be read" : `has no page ${page}`;
    throw new AcervoError("not_found", `${given} ${fault}.`, "Check the file, and cite it again.");
  }
  const count = whole.replace(/\n$/, "").split("\n").length;
  if (lines && (lines[0] < 1 || lines[1] < lines[0] || lines[1] > count)) {
    throw new AcervoError(
      "invalid_input",
      `${given} has lines 1 to ${count}, so ${lines[0]} to ${lines[1]} cannot be cited.`,
      "Give a range within the file, first line first.",
    );
  }
  const ref = writeFileRef({ path, lines, page });
  return { ref, file, path, lines, ...(page && { page }), root, text: linesOf(whole, lines) };
}
