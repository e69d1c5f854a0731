import { openAsBlob, readdirSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, isAbsolute, join, relative, resolve, sep } from "node:path";
import { exportOptions, redactedOf } from "../../content/export/secret-choices.js";
import type { Session } from "../../core/access/session.js";
import { parseInput } from "../../core/workspace/input.js";
import { AcervoError, systemCode } from "../../errors.js";
import { PRIVATE_NAMES } from "../../storage/layout.js";
import { today } from "../../text/dates/time-zone.js";
import { slugify } from "../../text/file-names.js";
import { hidePath } from "../../text/hidden-path.js";
import { withHome } from "../../text/home-path.js";
import type { Upload } from "../http/client-for.js";
import { send } from "../http/transport.js";
import type { Connection } from "./connection.js";

type FileCall = (
  session: Session,
  to: Connection,
  brain: string,
  input: Record<string, unknown>,
) => Promise<unknown>;

/** Hidden files and symbolic links stay behind, as an import passes over them. */
async function uploadsAt(file: string, path: string): Promise<Upload[]> {
  if (!statSync(file).isDirectory())
    return [{ path, file: new File([await openAsBlob(file)], basename(file)) }];
  const entries = readdirSync(file, { withFileTypes: true }).filter(
    (entry) => !entry.name.startsWith(".") && (entry.isFile() || entry.isDirectory()),
  );
  const below = entries.map(({ name }) => uploadsAt(join(file, name), `${path}/${name}`));
  return (await Promise.all(below)).flat();
}

/** Whether an upload of `path` would take in the workspace, or a part of it that is private. */
function holdsOwnFiles(path: string, workspace: string): boolean {
  const down = relative(path, workspace);
  // ".." starts with a dot too, so this finds a workspace below the path and behind nothing hidden.
  if (!isAbsolute(down) && !down.split(sep).some((name) => name.startsWith("."))) return true;
  const [top = ""] = relative(workspace, path).split(sep);
  return PRIVATE_NAMES.includes(top.toLowerCase());
}

const upload: FileCall = async (session, { api }, brain, { path: given, name: _, ...options }) => {
  session.requirePerson("upload files to a server");
  const path = resolve(withHome(String(given)));
  if (!statSync(path, { throwIfNoEntry: false })) {
    throw new AcervoError("not_found", `There is nothing at ${path}.`, "Check the path.");
  }
  if (holdsOwnFiles(path, session.workspace.dir)) {
    const message = `${path} holds this workspace's own files, which an import never uploads.`;
    throw new AcervoError("invalid_input", message, { step: "move-brain" });
  }
  // Asking first keeps the file from a server that does not have the note.
  const home = brain || (await api.show(String(options.versionOf))).brain;
  const query = { ...options, origin: String(options.origin ?? hidePath(path)), brain: home };
  return api.upload(await uploadsAt(path, basename(path)), query);
};

const download: FileCall = async (session, { api }, brain, { path: given, ...options }) => {
  const path = resolve(String(given ?? `acervo-${slugify(brain)}-${today(session.timeZone)}.zip`));
  const { force, ...choices } = parseInput(exportOptions, options);
  const { items } = await api.brain(brain).transfers.secrets();
  const bytes = Buffer.from(await (await api.download({ ...choices, brain })).arrayBuffer());
  const flag = force ? "w" : "wx";
  await writeFile(path, bytes, { flag, mode: 0o600 }).catch((error: unknown) => {
    if (systemCode(error) !== "EEXIST") throw error;
    throw new AcervoError("conflict", `${path} already exists.`, { step: "rename-file" });
  });
  const redacted = redactedOf(items, choices, session.workspace.warn);
  // The zip's closing record counts its entries, of which one is the manifest.
  return {
    path,
    brains: [brain],
    files: bytes.readUInt16LE(bytes.length - 12) - 1,
    bytes: bytes.length,
    redacted,
  };
};

const attachment: FileCall = async (_session, { options }, brain, { ref, link }) => {
  const path = `/api/attachments/${encodeURIComponent(String(ref))}`;
  const blob = (await send(options, "GET", path, {
    query: { link, brain: brain || undefined },
  })) as Blob;
  return { name: basename(String(link)), bytes: new Uint8Array(await blob.arrayBuffer()) };
};

/** Calls whose path or bytes are on this device. Sent as they are, they would use the server's disk. */
export const fileCalls = { upload, download, attachment };
