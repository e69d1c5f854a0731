import { isPersonal } from "../../core/access/brain-owner.js";
import { readableBrains, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";

const ASSISTANT = "assistant";

/** What one reply may draw on. */
export interface Scope {
  /** Acts as an agent that can reach `brains` and nothing else. */
  session: Session;
  brains: string[];
  /** Where saves and removals go. */
  home: string | undefined;
  /** Brains that were asked for, but are set to `never`. */
  withheld: string[];
}

/** An agent that asks stays itself, so that it gains nothing by going through the assistant. */
export function scopeOf(caller: Session, found: Omit<Scope, "session">): Scope {
  const { agent, limits } = caller.actor;
  const session = caller.with({ brain: undefined }).as({
    agent: agent ?? ASSISTANT,
    limits: { openedOn: agent && limits.openedOn, confinedTo: found.brains },
  });
  return { ...found, session };
}

/** A chat's own brain, if it has one, and those that are always recalled. */
export async function chatScope(caller: Session, name: string | undefined): Promise<Scope> {
  const own = name === undefined ? undefined : await requireBrain(caller, name);
  const home = own?.recall === "never" ? undefined : own?.name;
  // Only a chat with a personal brain is sure never to be shared.
  const always = (await readableBrains(caller)).filter(
    (brain) => brain.recall === "always" && (isPersonal(own?.name) || !isPersonal(brain.name)),
  );
  const brains = new Set([...(home ? [home] : []), ...always.map((brain) => brain.name)]);
  return scopeOf(caller, { brains: [...brains], home, withheld: own && !home ? [own.name] : [] });
}
