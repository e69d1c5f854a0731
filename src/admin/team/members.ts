import * as z from "zod";
import { endLinksOf } from "../../agents/assistant/chats/share-links.js";
import type { Page } from "../../content/records/list.js";
import type { Member } from "../../core/access/actor.js";
import { handleFor } from "../../core/access/brain-owner.js";
import { operation } from "../../core/access/operation.js";
import {
  changeRoster,
  issue,
  memberNamed,
  type Roster,
  readRoster,
  type StoredMember,
  sameName,
} from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import { dateField, lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { expiryOf } from "./expiry.js";
import { lostHandles } from "./lost-members.js";
import { tiesTo } from "./tokens.js";

const LONGEST_INVITATION_DAYS = 30;

export interface MemberInfo extends Member {
  /** `invited` until their link is used. */
  status: "active" | "invited";
  invited?: string | undefined;
  joined?: string | undefined;
}

export interface Invitation extends Member {
  /** The single-use secret, which `POST /api/session` takes. */
  invite: string;
  /** Relative to the server's address, unless `url` was given. */
  link: string;
  expires: string;
}

const nameField = lineField(64).regex(
  /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@+'’-]*$/u,
  "must start with a letter or digit, and hold only those, spaces and . _ @ + ' -",
);
const roleField = z.enum(["admin", "member"], "must be admin or member: there is one owner");

const linkInput = z.strictObject({
  expires: dateField.optional(),
  /** The server's address, for the link. */
  url: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).optional(),
});
const inviteInput = linkInput.extend({
  role: roleField.optional(),
  /** Lets back in someone who has joined before. No request to a server can ask for it. */
  recover: z.boolean().optional(),
});

export type SignInLinkInput = z.input<typeof linkInput>;
export type InviteInput = z.input<typeof inviteInput>;

const infoOf = (member: StoredMember): MemberInfo => ({
  ...member,
  status: member.joined ? "active" : "invited",
});

function invitation({ name, role }: Member, made: ReturnType<typeof issue>, url = ""): Invitation {
  const link = `${url && new URL(url).origin}/#invite=${made.secret}`;
  return { name, role, invite: made.secret, link, expires: made.credential.expires ?? "" };
}

const ownerName = async ({ workspace }: Session) => (await workspace.settings()).person;

function noSuchMember(name: string): AcervoError {
  const hint = { step: "find", subject: "members" } as const;
  return new AcervoError("not_found", `There is no member called "${name}".`, hint);
}

function requireMember(roster: Roster, name: string, owner: string): StoredMember {
  const member = memberNamed(roster, name);
  if (member) return member;
  if (sameName(name, owner)) {
    const hint = "The owner is whoever holds the workspace and the server's own token.";
    throw new AcervoError("not_permitted", "The owner cannot be changed or removed.", hint);
  }
  throw noSuchMember(name);
}

/** Whoever made an invitation has seen its link, and could use it to get their rights back. */
function dropInvitationsBy(roster: Roster, name: string): void {
  roster.credentials = roster.credentials.filter(({ by }) => by !== name);
}

/** A link for a name that has been used opens that person's own brains and chats. */
const nameInUse = (name: string) =>
  new AcervoError(
    "conflict",
    `Someone has already joined as "${name}", and what is personal to them goes with that name.`,
    {
      step: "terminal",
      subject: "members invite NAME --recover",
      advice: "Choose another name, or let that same person back in.",
    },
  );

export const inviteMember = operation({
  input: inviteInput.extend({ name: nameField }),
  access: { onlyPeople: "manage", to: "invite a member" },
  async run(session, { name, role, url, recover, ...input }): Promise<Invitation> {
    const expires = expiryOf(input.expires ?? "7d", session.timeZone, LONGEST_INVITATION_DAYS);
    if (sameName(name, await ownerName(session))) {
      throw new AcervoError("conflict", `"${name}" is the owner's name.`, "Choose another name.");
    }
    const { workspace } = session;
    return changeRoster(workspace, async (roster, also) => {
      const known = memberNamed(roster, name);
      if ((await lostHandles(workspace, roster)).includes(handleFor(name)))
        roster.former.push(name);
      const former = roster.former.find((other) => sameName(other, name));
      if ((known?.joined || former) && !recover) throw nameInUse(name);
      if (recover && !known && !former) throw noSuchMember(name);
      const invited = new Date().toISOString();
      const member = known ?? { name: former ?? name, role: "member", invited };
      member.role = role ?? member.role;
      if (member.role === "member") dropInvitationsBy(roster, member.name);
      if (!known) roster.members.push(member);
      if (recover) also.push(...(await endLinksOf(workspace, member.name)));
      // This also shuts out a lost device, and keeps a recovery from going unnoticed.
      roster.credentials = roster.credentials.filter((other) => other.member !== member.name);
      const by = tiesTo(session).member;
      const made = issue(roster, { kind: "invitation", member: member.name, by, expires });
      return invitation(member, made, url);
    });
  },
});

export const signInLink = operation({
  input: linkInput,
  access: { onlyPeople: "account", to: "make a sign-in link" },
  async run(session, input): Promise<Invitation> {
    const expires = expiryOf(input.expires ?? "15m", session.timeZone, LONGEST_INVITATION_DAYS);
    const made = await changeRoster(session.workspace, (roster) =>
      issue(roster, { kind: "invitation", ...tiesTo(session), expires }),
    );
    return invitation(await session.member(), made, input.url);
  },
});

export const listMembers = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "read", to: "list the members" },
  async run(session): Promise<Page<MemberInfo>> {
    const { members } = await readRoster(session.workspace);
    const owner: MemberInfo = { name: await ownerName(session), role: "owner", status: "active" };
    return { items: [owner, ...members.map(infoOf)], total: members.length + 1 };
  },
});

export const changeRole = operation({
  input: z.strictObject({ name: lineField(), role: roleField }),
  access: { onlyPeople: "manage", to: "change a member's role" },
  async run(session, { name, role }): Promise<MemberInfo> {
    const owner = await ownerName(session);
    return changeRoster(session.workspace, (roster) => {
      const member = requireMember(roster, name, owner);
      member.role = role;
      if (role === "member") dropInvitationsBy(roster, member.name);
      return infoOf(member);
    });
  },
});

export const removeMember = operation({
  input: z.strictObject({ name: lineField() }),
  access: { onlyPeople: "manage", to: "remove a member" },
  async run(session, { name }): Promise<MemberInfo & { removed: true }> {
    const owner = await ownerName(session);
    return changeRoster(session.workspace, async (roster, also) => {
      const member = requireMember(roster, name, owner);
      also.push(...(await endLinksOf(session.workspace, member.name)));
      roster.members = roster.members.filter((other) => other !== member);
      if (member.joined) roster.former = [...new Set([...roster.former, member.name])];
      dropInvitationsBy(roster, member.name);
      return { ...infoOf(member), removed: true };
    });
  },
});

export interface Me extends Member {
  agent?: string | undefined;
  brains?: string[] | undefined;
  readOnly?: boolean | undefined;
}

export const whoAmI = operation({
  input: z.strictObject({}),
  access: { agentsToo: "read" },
  refreshes: true,
  async run(session): Promise<Me> {
    const { agent, limits } = session.actor;
    return {
      ...(await session.member()),
      ...(agent !== undefined && { agent }),
      ...(limits.brains && { brains: limits.brains }),
      ...(limits.readOnly && { readOnly: true }),
    };
  },
});
