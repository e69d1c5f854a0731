import type * as z from "zod";
import { AcervoError } from "../../errors.js";
import { operation } from "../access/operation.js";
import { isVisitor, type Session } from "../access/session.js";

export function requireOwnDevice(session: Session): void {
  if (!isVisitor(session)) return;
  throw new AcervoError(
    "not_permitted",
    "Agents' own memories, lessons and runs, and chat history, live on your own device and not on a team server.",
    "Use Acervo on your own machine for them, where `acervo remote add` also reaches this server. Saving to a brain works here.",
  );
}

/** An operation on agents' stores or the chat history, which a server keeps from its visitors. */
export function deviceOperation<Schema extends z.ZodType, Result>(
  definition: Parameters<typeof operation<Schema, Result>>[0],
) {
  const call = operation<Schema, Result>({ access: "writeStores", ...definition });
  const guarded = async (session: Session, input: z.input<Schema>) => {
    requireOwnDevice(session);
    return call(session, input);
  };
  return Object.assign(guarded, { input: call.input });
}
