import type { Session } from "./session.js";

// A personal brain is called `name@handle`, and no other brain's name has an "@". So a name that is
// taken gives nothing away, and a lost or broken brain.yaml cannot open the brain to others.
// The index copies the handle into `brains.owner`, which is what queries read.

/** The owner's `person` setting can be changed, so it must not decide what is theirs. */
export const OWNER_HANDLE = "owner";

/** A member's name in a form that every file system keeps apart from any other's. */
export function handleFor(name: string): string {
  const handle = name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_-]/gu, (sign) => `~${sign.codePointAt(0)?.toString(16)}~`);
  return handle === OWNER_HANDLE ? `${handle}~` : handle;
}

/** The handle in the name of a personal brain. Undefined for one of the workspace. */
export const holderOf = (brain: string): string | undefined => /@([^@]+)$/.exec(brain)?.[1];

export const isPersonal = (brain: string | undefined) => holderOf(brain ?? "") !== undefined;

export const shortName = (brain: string) => brain.replace(/@[^@]+$/, "");

export const personalName = (session: Session, name: string) => `${name}@${session.handle}`;

export function belongsToAnother(session: Session, brain: string): boolean {
  const holder = holderOf(brain);
  return holder !== undefined && holder !== session.handle;
}

/** Whether a message or a path names a personal file of anyone but the person with this handle. */
export const namesAnothersFile = (text: string, handle: string) =>
  [...text.matchAll(/(?:brains|history)[\\/][^\\/@]{1,200}@([\p{L}\p{N}_~-]+)/gu)].some(
    ([, holder]) => holder !== handle,
  );
