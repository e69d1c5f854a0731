import type { InviteInput, SignInLinkInput } from "../team/members.js";
import type { TokenInput } from "../team/tokens.js";
import type { Session } from "../workspace/session.js";

export function teamApi(session: Session) {
  const members = () => import("../team/members.js");
  const tokens = () => import("../team/tokens.js");
  return {
    /** Who is calling: the person, their role, and any agent or limits of the token. */
    me: async () => (await members()).whoAmI(session, {}),
    members: {
      /** Adds a person, and gives the single-use link that signs them in. */
      invite: async (name: string, input: InviteInput = {}) =>
        (await members()).inviteMember(session, { ...input, name }),
      /** A single-use link that signs the caller in on another device. */
      link: async (input: SignInLinkInput = {}) => (await members()).signInLink(session, input),
      /** The owner, then everyone who has been invited. */
      list: async () => (await members()).listMembers(session, {}),
      /** Makes someone an admin or a member. */
      role: async (name: string, role: "admin" | "member") =>
        (await members()).changeRole(session, { name, role }),
      /** Ends their tokens and sign-ins. What they wrote stays. */
      remove: async (name: string) => (await members()).removeMember(session, { name }),
    },
    tokens: {
      /** A token for the caller or for their agent. It is shown only this once. */
      create: async (input: TokenInput = {}) => (await tokens()).createToken(session, input),
      /** The caller's tokens and sign-ins, and for the owner and admins also the members'. */
      list: async () => (await tokens()).listTokens(session, {}),
      /** Ends a token, and all that was made with it. */
      revoke: async (id: string) => (await tokens()).revokeToken(session, { id }),
    },
  };
}
