import { AsyncLocalStorage } from "node:async_hooks";
import { handleOf, holdersNamedIn, OWNER_HANDLE } from "./brain-owner.js";
import type { Grant, Member, Session } from "./session.js";

const callers = new AsyncLocalStorage<Session>();

/** Runs a call so that its writes, progress and warnings can be traced to whoever made it. */
export function asCaller<T>(session: Session, work: () => T): T {
  // Tracing slows every promise of the process, so one person alone does not pay for it.
  return session.member || session.grant ? callers.run(session, work) : work();
}

/** Undefined for the owner on their own machine, and for work in the background. */
export const currentCaller = () => callers.getStore();

/** Indexing is done by whichever call comes first, and may meet another person's files. */
export const namesAnothersFile = (message: string) =>
  holdersNamedIn(message).some((handle) => handle !== handleOf(currentCaller() ?? {}));

/** Whether what is being reported now comes of the listener's own call. */
export function isCallOf(listener: Member & Grant & { agent?: string | undefined }): boolean {
  const caller: Partial<Session> = currentCaller() ?? {};
  return (
    handleOf(caller) === handleOf({ member: listener }) &&
    (!listener.brains || String(listener.brains) === String(caller.grant?.brains)) &&
    (listener.agent === undefined || listener.agent === caller.agent)
  );
}

/** The server's log is the owner's to read. */
export const isOwnersCall = () => handleOf(currentCaller() ?? {}) === OWNER_HANDLE;
