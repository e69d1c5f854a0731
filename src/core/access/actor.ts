import { AcervoError } from "../../errors.js";
import { slugify } from "../../text/file-names.js";
import { OWNER_HANDLE } from "./brain-owner.js";
import type { EndUser } from "./end-user.js";

export type Role = "owner" | "admin" | "member";

export interface Member {
  name: string;
  role: Role;
}

/** The handle marks what is theirs. The owner's name is not here, as it is the `person` setting. */
type Person = { handle: string } & ({ role: "owner" } | { role: "admin" | "member"; name: string });

/** Each takes something from what the person could do. A list that is undefined takes nothing. */
interface Limits {
  readOnly: boolean;
  /** The brains of a token that is limited to some. */
  brains: string[] | undefined;
  /** The brain that the workspace was opened on. An agent stays in it, and so does its own store. */
  openedOn: string | undefined;
  /** Keeps an agent to these brains, with no chat history, own store or unindexed file. */
  confinedTo: string[] | undefined;
  /** Set if another device forwarded the call, which then goes on to no further server. */
  noRemotes: boolean;
}

/** Who acts, and within which limits. */
export interface Actor {
  /** The person who acts, or whose agent does. */
  person: Person;
  /** Undefined if the person acts themselves. */
  agent: string | undefined;
  /** False for whoever holds the workspace itself, or the server's own token. */
  signedIn: boolean;
  /** The id of the token that they signed in with. A token or link that they make ends with it. */
  token: string | undefined;
  /** Set if the call is confined to one user of an application, who is then the `person`. */
  endUser?: EndUser;
  limits: Limits;
}

export type ActorChange = Partial<Omit<Actor, "limits">> & { limits?: Partial<Limits> };

/** The owner on their own machine. Every other actor is a change to this one. */
export const OWNER: Actor = {
  person: { role: "owner", handle: OWNER_HANDLE },
  agent: undefined,
  signedIn: false,
  token: undefined,
  limits: {
    readOnly: false,
    brains: undefined,
    openedOn: undefined,
    confinedTo: undefined,
    noRemotes: false,
  },
};

/** A member's agent is `agent:NAME@HANDLE`, since other people's agents have the same names. */
export const agentAuthor = (agent: string, { handle }: Person = OWNER.person) =>
  handle === OWNER_HANDLE ? `agent:${agent}` : `agent:${agent}@${handle}`;

/** The one spelling of an agent's name, safe as a folder's: "Claude Code" is `claude-code`. */
export function agentName(given: string): string {
  if (typeof given === "string" && given.length <= 200 && /[\p{L}\p{N}]/u.test(given)) {
    return slugify(given.replace(/^agent:/i, ""));
  }
  throw new AcervoError(
    "invalid_input",
    "An agent's name needs a letter or a digit, and at most 200 characters.",
    "Use a name such as claude-code.",
  );
}
