import { AsyncLocalStorage } from "node:async_hooks";
import type { Session } from "../workspace/session.js";

const callers = new AsyncLocalStorage<Session>();

/** Runs a call so that its writes, progress and warnings can be traced to whoever made it. */
export function asCaller<T>(session: Session, work: () => T): T {
  // Tracing slows every promise of the process, so one person alone does not pay for it.
  return session.member || session.grant ? callers.run(session, work) : work();
}

/** Undefined for the owner on their own machine, and for work in the background. */
export const currentCaller = () => callers.getStore();
