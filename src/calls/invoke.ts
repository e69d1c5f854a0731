import type * as z from "zod";
import type { Operation } from "../core/access/operation.js";
import { hasRemotes } from "../core/access/remote-use.js";
import { notForUsers } from "../core/access/rights.js";
import type { Session } from "../core/access/session.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { toAcervoError } from "../errors.js";
import { isForUsers } from "./catalogue/users.js";
import { type Group, inputOf, isObject, mapRows, type Row } from "./row.js";
import type { Methods } from "./signatures.js";

type AnyOperation = Operation<z.ZodType, unknown>;

export const operationOf = async ({ load, operation }: Row) =>
  ((await load()) as Record<string, AnyOperation>)[operation] as AnyOperation;

export async function runHere(session: Session, row: Row, input: unknown): Promise<unknown> {
  const run = await operationOf(row);
  if (!row.traits.nameIsBrain || !isObject(input)) return run(session, withFixed(row, input));
  const { name, ...rest } = input;
  return run(session.with({ brain: String(name) }), rest);
}

const withFixed = ({ traits: { fixed } }: Row, input: unknown) =>
  fixed && isObject(input) ? { ...input, ...fixed } : input;

type Delegate = (
  session: Session,
  name: string,
  row: Row,
  input: unknown,
  here: () => Promise<unknown>,
) => Promise<unknown>;

const delegates = new WeakMap<Workspace, Delegate>();

/** Has every call on this open workspace pass through `delegate`, which may make it in another process. */
export const delegateCalls = (workspace: Workspace, delegate: Delegate) =>
  void delegates.set(workspace, delegate);

/** Makes a call: on this device or, if its brain or ref is on a remote, there. */
export async function invoke(session: Session, name: string, row: Row, input: unknown) {
  try {
    if (session.actor.endUser && !isForUsers(name)) throw notForUsers(`\`${name}\``);
    const here = () => runHere(session, row, input);
    const delegate = delegates.get(session.workspace.background);
    const local = delegate ? () => delegate(session, name, row, input, here) : here;
    const { place } = row.traits;
    if (!place || !isObject(input) || !hasRemotes(session)) return await local();
    const { dispatch } = await import("./remote/dispatch.js");
    return await dispatch(place, { session, name, row, input, local });
  } catch (error) {
    throw toAcervoError(error);
  }
}

async function* streamed(reply: () => Promise<unknown>) {
  yield* (await reply()) as AsyncIterable<unknown>;
}

/** A function for each row, which makes its call as this caller. */
export const methodsOf = <Rows extends Group>(session: Session, rows: Rows) =>
  mapRows(rows, (row, name) => (...args: unknown[]) => {
    const reply = () => invoke(session, name, row, inputOf(row, args));
    return row.traits.streams ? streamed(reply) : reply();
  }) as Methods<Rows>;
