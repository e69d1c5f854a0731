import { type Actor, OWNER } from "../../core/access/actor.js";
import { handleFor } from "../../core/access/brain-owner.js";
import {
  type Credential,
  changeRoster,
  hashOf,
  issue,
  type Roster,
  readRoster,
} from "../../core/access/roster.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { limits } from "../../limits.js";

const RENEW_AFTER_MS = 24 * 3_600_000;

const browserExpiry = () => new Date(Date.now() + limits.signInSeconds * 1000).toISOString();

function find({ credentials }: Roster, secret: string): Credential | undefined {
  const hash = hashOf(secret);
  return credentials.find((credential) => credential.hash === hash);
}

/** The token that this one descends from. They share a rate limit, so making more gains nothing. */
function rootOf(roster: Roster, credential: Credential): string {
  const parent = roster.credentials.find(({ id }) => id === credential.parent);
  return parent ? rootOf(roster, parent) : credential.id;
}

/** Who holds this secret, read afresh so that a revocation or a new role counts at once. */
export async function authenticate(workspace: Workspace, secret: string, kind: Credential["kind"]) {
  const roster = await readRoster(workspace);
  const credential = find(roster, secret);
  if (credential?.kind !== kind) return undefined;
  const { agent, brains, readOnly } = credential;
  const stored = roster.members.find(({ name }) => name === credential.member);
  const actor: Actor = {
    person: stored
      ? { role: stored.role, name: stored.name, handle: handleFor(stored.name) }
      : OWNER.person,
    agent,
    signedIn: true,
    token: kind === "token" ? credential.id : credential.parent,
    limits: { ...OWNER.limits, brains, readOnly: readOnly === true },
  };
  const { userId, allUsers } = credential;
  return { actor, account: rootOf(roster, credential), userId, allUsers };
}

/** Whom an invitation would sign in. Asking does not use it up. */
export async function inviteeOf(workspace: Workspace, secret: string): Promise<string | undefined> {
  const given = find(await readRoster(workspace), secret);
  if (given?.kind !== "invitation") return undefined;
  return given.member ?? (await workspace.settings()).person;
}

/** Trades an invitation, which is used up, or a token for the secret of a browser's cookie. */
export async function openBrowser(workspace: Workspace, secret: string) {
  // A stranger's guess must not get to hold the workspace's lock.
  if (!find(await readRoster(workspace), secret)) return undefined;
  return changeRoster(workspace, (roster) => {
    const given = find(roster, secret);
    // The app is for the workspace, which a token for end users does not reach.
    if (!given || given.kind === "browser" || given.allUsers || given.userId !== undefined)
      return undefined;
    const { member, agent, brains, readOnly } = given;
    if (given.kind === "invitation") {
      roster.credentials = roster.credentials.filter((other) => other !== given);
      const invited = roster.members.find(({ name }) => name === member);
      if (invited) invited.joined ??= new Date().toISOString();
    }
    const parent = given.kind === "token" ? given.id : given.parent;
    const fields = { member, agent, brains, readOnly, parent, expires: browserExpiry() };
    return issue(roster, { kind: "browser", ...fields }).secret;
  });
}

/** A browser that is in use stays signed in. */
export async function renewBrowser(workspace: Workspace, secret: string): Promise<void> {
  const { expires, parent } = find(await readRoster(workspace), secret) ?? {};
  if (expires === undefined || parent !== undefined) return;
  if (Date.parse(browserExpiry()) - Date.parse(expires) < RENEW_AFTER_MS) return;
  await changeRoster(workspace, (roster) => {
    const found = find(roster, secret);
    if (found?.kind === "browser") found.expires = browserExpiry();
  });
}

export function closeBrowser(workspace: Workspace, secret: string): Promise<void> {
  return changeRoster(workspace, (roster) => {
    const found = find(roster, secret);
    roster.credentials = roster.credentials.filter((other) => other !== found);
  });
}
