import { randomBytes } from "node:crypto";
import {
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { AcervoError, systemCode } from "../errors.js";
import { decodeText } from "../text/decode.js";

export const FORMAT_VERSION = 1;
export const SETTINGS_FILE = "acervo.yaml";
export const META_FILE = "meta.json";

const CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

function ulid(now: number): string {
  const time = [...now.toString(32).padStart(10, "0")].map((digit) => Number.parseInt(digit, 32));
  return [...time, ...randomBytes(16)].map((value) => CROCKFORD[value % 32]).join("");
}

export function workspaceExists(root: string): boolean {
  return [META_FILE, SETTINGS_FILE, "brains"].some((name) => existsSync(join(root, name)));
}

/** Refuses a workspace that this release could damage. */
export function checkFormat(root: string): void {
  if (statSync(root, { throwIfNoEntry: false })?.isFile()) {
    throw new AcervoError("configuration", `${root} is a file.`, {
      step: "option",
      subject: "--dir",
      advice: "A workspace is a folder: name one.",
    });
  }
  const file = join(root, META_FILE);
  if (!existsSync(file)) return;
  // Read by pattern, so that the conflict markers of a git merge do not lock anyone out.
  const found = decodeText(readFileSync(file)).matchAll(/"formatVersion"\s*:\s*"?(\d+)/g);
  const version = Math.max(0, ...Array.from(found, (match) => Number(match[1])));
  if (version === 0) {
    throw new AcervoError(
      "configuration",
      `${file} gives no format version, so it is damaged or belongs to another program.`,
      {
        step: "option",
        subject: "--dir",
        advice: "Restore or delete that file, or name another folder.",
      },
    );
  }
  if (version > FORMAT_VERSION) {
    throw new AcervoError(
      "configuration",
      `This workspace has format version ${version}, and this release of Acervo reads up to ${FORMAT_VERSION}.`,
      "Upgrade Acervo to a newer release. Nothing was changed.",
    );
  }
}

/** Writes a whole file unless there is one, even when several processes try at once. */
export function createOnce(file: string, content: string): void {
  if (existsSync(file)) return;
  const staged = `${file}.${process.pid}.${randomBytes(4).toString("hex")}`;
  try {
    writeFileSync(staged, content, { flush: true });
    linkSync(staged, file);
  } catch (error) {
    const noHardLinks = ["EPERM", "ENOTSUP", "ENOSYS"].includes(systemCode(error) ?? "");
    if (noHardLinks) renameSync(staged, file);
    else if (systemCode(error) !== "EEXIST") throw error;
  } finally {
    rmSync(staged, { force: true });
  }
}

/** What a new workspace holds, on either engine. */
export function firstFiles(): { path: string; content: string }[] {
  const now = Date.now();
  const meta = {
    id: ulid(now),
    formatVersion: FORMAT_VERSION,
    created: new Date(now).toISOString(),
  };
  return [
    { path: META_FILE, content: `${JSON.stringify(meta, null, 2)}\n` },
    {
      path: SETTINGS_FILE,
      content: "# Settings of this Acervo workspace. `acervo config` lists them.\n",
    },
  ];
}

export function createWorkspace(root: string): void {
  mkdirSync(root, { recursive: true });
  for (const { path, content } of firstFiles()) createOnce(join(root, path), content);
  createOnce(join(root, ".gitignore"), "/.index/\n/.journal/\n/agents/\n/logs/\n");
}
