import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { hasRemotes } from "../../core/access/remote-use.js";
import type { Session } from "../../core/access/session.js";
import { AcervoError } from "../../errors.js";
import { REMOTES_ROOT } from "../../storage/layout.js";

const saved = z.object({ url: z.url(), token: z.string().min(1) });

export type Remote = z.output<typeof saved> & { name: string };

export const REMOTE_NAME = /^[a-z\d][a-z\d_-]{0,39}$/;

const folderOf = ({ workspace }: Session) => join(workspace.dir, REMOTES_ROOT);
const fileOf = (session: Session, name: string) => join(folderOf(session), `${name}.json`);

export function remoteNames(session: Session): string[] {
  if (!hasRemotes(session)) return [];
  const names = readdirSync(folderOf(session)).map((file) => /^(.+)\.json$/.exec(file)?.[1] ?? "");
  return names.filter((name) => REMOTE_NAME.test(name)).sort();
}

export function readRemote(session: Session, name: string): Remote {
  const file = fileOf(session, name);
  const text = readFileSync(file, "utf8");
  try {
    return { ...saved.parse(JSON.parse(text)), name };
  } catch {
    // The parser's own words could quote the token.
    const hint = {
      step: "terminal",
      subject: `remote remove ${name}`,
      advice: "Remove it, then add it again.",
    } as const;
    throw new AcervoError("configuration", `${file} is damaged.`, hint);
  }
}

/** The name of a remote that was added, given in any letter case. */
export function requireRemote(session: Session, given: string): string {
  const name = remoteNames(session).find((known) => known === given.toLowerCase());
  if (name) return name;
  const hint = { step: "add-remote", subject: "NAME URL", advice: "Check the name." } as const;
  throw new AcervoError("not_found", `There is no remote called "${given}".`, hint);
}

/** Where the moves to and from a remote are noted until they finish. */
export const movesFolder = (session: Session, name: string) =>
  join(folderOf(session), `${name}.moves`);

export function saveRemote(session: Session, { name, url, token }: Remote): void {
  const folder = folderOf(session);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, ".gitignore"), "*\n");
  const staged = join(folder, `.${randomUUID()}`);
  writeFileSync(staged, `${JSON.stringify({ url, token })}\n`, { mode: 0o600, flush: true });
  renameSync(staged, fileOf(session, name));
}

export function dropRemote(session: Session, name: string): void {
  rmSync(movesFolder(session, name), { recursive: true, force: true });
  rmSync(fileOf(session, name));
  if (remoteNames(session).length === 0) rmSync(folderOf(session), { recursive: true });
}
