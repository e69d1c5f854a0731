import * as z from "zod";
import type { Page } from "../../content/records/list.js";
import { agentName } from "../../core/access/actor.js";
import { userBrain } from "../../core/access/end-user.js";
import { operation } from "../../core/access/operation.js";
import { readableBrains, requireBrain } from "../../core/access/reach.js";
import { requireAccess } from "../../core/access/rights.js";
import { type Credential, changeRoster, issue, readRoster } from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import { brainsField, dateField, lineField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { expiryOf } from "./expiry.js";

export interface TokenInfo {
  id: string;
  /** `browser` is a sign-in, which a cookie holds. */
  kind: Credential["kind"];
  /** The person it belongs to, or whose agent holds it. */
  member: string;
  label?: string | undefined;
  agent?: string | undefined;
  brains?: string[] | undefined;
  readOnly: boolean;
  userId?: string | undefined;
  allUsers?: boolean | undefined;
  created: string;
  expires?: string | undefined;
}

const tokenInput = z.strictObject({
  /** Without one, the token acts as the person who makes it. */
  agent: lineField().optional(),
  label: lineField().optional(),
  brains: brainsField.optional(),
  readOnly: z.boolean().optional(),
  /** Binds it to one user of an application. */
  userId: z.string().optional(),
  /** Lets it act for any user, whom each request names in `Acervo-User`. */
  allUsers: z.boolean().optional(),
  /** A span such as "30d", or a date. */
  expires: dateField.optional(),
});

export type TokenInput = z.input<typeof tokenInput>;

/** The fields that tie a new credential to the caller. */
export const tiesTo = ({ actor: { person, token } }: Session) => ({
  member: person.role === "owner" ? undefined : person.name,
  parent: token,
});

const isOwn = (session: Session, { member }: Credential) => member === tiesTo(session).member;

/** An admin oversees everyone's but the owner's. */
const oversees = (session: Session, credential: Credential) =>
  isOwn(session, credential) || (session.manages && credential.member !== undefined);

async function presenter(session: Session) {
  const { person } = await session.workspace.settings();
  const visible = new Set((await readableBrains(session)).map(({ name }) => name));
  return (credential: Credential): TokenInfo => {
    const { id, kind, member = person, label, agent, readOnly, created, expires } = credential;
    const brains = credential.brains?.filter(
      (name) => isOwn(session, credential) || visible.has(name),
    );
    const { userId, allUsers } = credential;
    return {
      id,
      kind,
      member,
      label,
      agent,
      brains,
      readOnly: !!readOnly,
      userId,
      allUsers,
      created,
      expires,
    };
  };
}

function requireUserToken(session: Session, { userId, allUsers }: TokenInput, brains?: string[]) {
  requireAccess(session, { onlyPeople: "readUsers", to: "create a token" });
  if (userId !== undefined) userBrain(userId);
  if (brains === undefined && (userId === undefined || !allUsers)) return;
  const message =
    "A token is for one user, for all users or for some brains, and not for two of these.";
  throw new AcervoError("invalid_input", message, "Give only one.");
}

export const createToken = operation({
  input: tokenInput,
  access: { onlyPeople: "account", to: "create a token" },
  async run(session, input): Promise<TokenInfo & { token: string }> {
    const names = input.brains ?? (session.brain === undefined ? undefined : [session.brain]);
    if (input.userId !== undefined || input.allUsers) requireUserToken(session, input, names);
    const brains = names && (await Promise.all(names.map((name) => requireBrain(session, name))));
    const fields = {
      ...tiesTo(session),
      label: input.label && redactInput(session, input.label).value,
      agent: input.agent && agentName(input.agent),
      brains: brains && [...new Set(brains.map(({ name }) => name))],
      readOnly: input.readOnly || undefined,
      userId: input.userId,
      allUsers: input.allUsers || undefined,
      expires: input.expires && expiryOf(input.expires, session.timeZone),
    };
    const present = await presenter(session);
    const { secret, credential } = await changeRoster(session.workspace, (roster) =>
      issue(roster, { kind: "token", ...fields }),
    );
    return { token: secret, ...present(credential) };
  },
});

export const listTokens = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "account", to: "list tokens" },
  async run(session): Promise<Page<TokenInfo>> {
    const { credentials } = await readRoster(session.workspace);
    const items = credentials
      .filter((one) => one.kind !== "invitation" && oversees(session, one))
      .map(await presenter(session));
    return { items, total: items.length };
  },
});

export const revokeToken = operation({
  input: z.strictObject({ id: lineField() }),
  access: { onlyPeople: "account", to: "revoke a token" },
  async run(session, { id }): Promise<TokenInfo & { revoked: true }> {
    const present = await presenter(session);
    return changeRoster(session.workspace, (roster) => {
      const found = roster.credentials.find((one) => one.id === id && oversees(session, one));
      if (!found) {
        // It is not quoted, since a token itself is easily given for its id.
        const hint = { step: "find", subject: "tokens" } as const;
        throw new AcervoError("not_found", "There is no token with that id.", hint);
      }
      roster.credentials = roster.credentials.filter((other) => other !== found);
      return { ...present(found), revoked: true };
    });
  },
});
