import { createHash, randomBytes } from "node:crypto";
import * as z from "zod";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { TEAM_ROOT } from "../../storage/layout.js";
import { newId } from "../items/refs.js";
import type { Workspace } from "../workspace/workspace.js";

const ROSTER_FILE = `${TEAM_ROOT}/roster.json`;
const IGNORE_FILE = `${TEAM_ROOT}/.gitignore`;

const time = z.iso.datetime();

const storedMember = z.object({
  name: z.string(),
  role: z.enum(["admin", "member"]),
  invited: time,
  joined: time.optional(),
});

const storedCredential = z.object({
  id: z.string(),
  /** An invitation is traded once for a `browser`, which a cookie holds. */
  kind: z.enum(["token", "browser", "invitation"]),
  hash: z.string(),
  /** Absent for the owner, whose name is a setting. */
  member: z.string().optional(),
  /** The admin who invited someone else. */
  by: z.string().optional(),
  /** The token that it was made with, and ends with. */
  parent: z.string().optional(),
  label: z.string().optional(),
  agent: z.string().optional(),
  brains: z.array(z.string()).optional(),
  readOnly: z.boolean().optional(),
  /** The one end user that it acts for. */
  userId: z.string().optional(),
  /** Set if each request names the end user that it acts for. */
  allUsers: z.boolean().optional(),
  created: time,
  expires: time.optional(),
});

const storedRoster = z.object({
  members: z.array(storedMember).default([]),
  /** The names of removed members, whose records and personal brains still carry them. */
  former: z.array(z.string()).default([]),
  credentials: z.array(storedCredential).default([]),
});

export type StoredMember = z.output<typeof storedMember>;
export type Credential = z.output<typeof storedCredential>;
export type Roster = z.output<typeof storedRoster>;

const nameKey = (name: string) => name.normalize("NFKC").toLowerCase();
export const sameName = (a: string, b: string) => nameKey(a) === nameKey(b);

export const memberNamed = ({ members }: Roster, name: string) =>
  members.find((member) => sameName(member.name, name));

/** A secret has 256 random bits, so a fast hash without salt is enough. */
export const hashOf = (secret: string) => createHash("sha256").update(secret).digest("hex");

/** A parent always comes before what was made with it. */
function inForce({ members, credentials }: Roster): Credential[] {
  const names = new Set(members.map(({ name }) => name));
  const kept = new Map<string, Credential>();
  for (const credential of credentials) {
    const { id, member, parent, expires } = credential;
    if (expires !== undefined && Date.parse(expires) <= Date.now()) continue;
    if (member !== undefined && !names.has(member)) continue;
    if (parent === undefined || kept.has(parent)) kept.set(id, credential);
  }
  return [...kept.values()];
}

async function parseRoster(text: string): Promise<Roster> {
  try {
    return storedRoster.parse(JSON.parse(text.trim() || "{}"));
  } catch (cause) {
    const hint = {
      step: "terminal",
      subject: "members invite NAME --recover",
      advice: "Restore it from a backup, or delete it and invite everyone again.",
    } as const;
    throw new AcervoError("configuration", `${ROSTER_FILE} is damaged.`, hint, { cause });
  }
}

/** The members, and the credentials that are good at this moment. */
export async function readRoster(
  workspace: Workspace,
  { withEnded = false } = {},
): Promise<Roster> {
  const roster = await workspace.readParsed(ROSTER_FILE, parseRoster);
  return withEnded ? roster : { ...roster, credentials: inForce(roster) };
}

/**
 * Lets `change` alter the roster under the workspace's lock, and stores what it leaves, together
 * with what it adds to `also`.
 */
export function changeRoster<T>(
  workspace: Workspace,
  change: (roster: Roster, also: Change[]) => T | Promise<T>,
): Promise<T> {
  return workspace.unscopedWrite(async (save) => {
    const stored = await parseRoster(await workspace.readText(ROSTER_FILE));
    const roster = { ...stored, credentials: inForce(stored) };
    const also: Change[] = [];
    const result = await change(roster, also);
    const text = `${JSON.stringify({ ...roster, credentials: inForce(roster) })}\n`;
    if (Buffer.byteLength(text) > limits.rosterBytes) {
      const message = `Members and tokens are over their limit of ${limits.rosterBytes / 1e6} MB.`;
      throw new AcervoError("conflict", message, "Revoke the tokens that are not in use.");
    }
    await save([
      ...also,
      ...(await workspace.textChange(IGNORE_FILE, "*\n")),
      ...(await workspace.textChange(ROSTER_FILE, text)),
    ]);
    return result;
  });
}

/** Tokens follow a renamed brain, and do not pass to another that takes a deleted one's name. */
export async function relinkTokens(
  workspace: Workspace,
  brain: string,
  by: string[],
): Promise<Change[]> {
  const roster = await parseRoster(await workspace.readText(ROSTER_FILE));
  const limited = roster.credentials.filter(({ brains }) => brains?.includes(brain));
  if (limited.length === 0) return [];
  for (const credential of limited) {
    credential.brains = credential.brains?.flatMap((name) => (name === brain ? by : name));
  }
  return workspace.textChange(ROSTER_FILE, `${JSON.stringify(roster)}\n`);
}

/** Adds a credential to the roster. Its secret is returned, and kept nowhere. */
export function issue(roster: Roster, fields: Omit<Credential, "id" | "hash" | "created">) {
  const held = roster.credentials.filter(
    ({ member, kind, userId }) =>
      member === fields.member && kind === fields.kind && userId === fields.userId,
  );
  if (held.length >= limits.credentials) {
    if (fields.kind === "token") {
      const message = `One person can have at most ${limits.credentials} tokens.`;
      throw new AcervoError("conflict", message, { step: "revoke-token" });
    }
    roster.credentials = roster.credentials.filter((other) => other !== held[0]);
  }
  const parent = roster.credentials.find(({ id }) => id === fields.parent);
  if (fields.parent !== undefined && !parent) {
    throw new AcervoError("not_permitted", "The caller's token has ended.", "Sign in again.");
  }
  const secret = `acervo_${randomBytes(32).toString("hex")}`;
  const credential: Credential = {
    ...fields,
    id: newId(),
    hash: hashOf(secret),
    created: new Date().toISOString(),
    expires: [fields.expires, parent?.expires].sort()[0],
  };
  roster.credentials.push(credential);
  return { credential, secret };
}
