import { calls } from "../api/calls.js";
import { isObject } from "../api/route.js";
import { AcervoError } from "../errors.js";
import type { Decided } from "../records/decide.js";
import type { Answers } from "../sdk/records.js";
import type { SearchInput } from "../search/search-input.js";
import { projectOf } from "../workspace/project.js";
import type { Session } from "../workspace/session.js";
import type { Call } from "./call.js";
import { deadlineFor } from "./connection.js";
import { forward, namesBrain } from "./forward.js";
import { linkRemoteBrain } from "./links.js";
import { brainsOfBoth, itemsOfBoth, statusOfBoth } from "./lists.js";
import { presentBrain } from "./present.js";
import { findBrain, isLocalBrain, survey } from "./servers.js";

const rows: Record<string, string> = calls;

const WRITES =
  /^((memories|facts|notes|conversations|articles)\.add|actions\.propose|import|brains\.(dis)?trust)$/;
const LISTS = /^(memories|facts|actions|tasks|proposals|notes|conversations|review)\.list$/;
const DECISIONS = /^(review\.decide|proposals\.apply)$/;

const takesRef = (name: string) => name === "attachment" || rows[name]?.includes("{ref}");
const isMissing = (error: unknown) => error instanceof AcervoError && error.code === "not_found";
const look = (session: Session) => survey(session, deadlineFor("beside"));

/** The brain that a call names or, for a write, that the project's writes go to. */
async function brainMeant({ session, name, args }: Call): Promise<string | undefined> {
  if (namesBrain(name)) return typeof args[0] === "string" ? args[0] : undefined;
  const [, options] = args;
  if (/trust$/.test(name) && isObject(options) && typeof options.brain === "string")
    return options.brain;
  if (session.brain !== undefined || !WRITES.test(name)) return session.brain;
  return (await projectOf(session))?.brains?.[0];
}

async function inBrain(call: Call, name: string): Promise<unknown> {
  const { session, args } = call;
  const found = (await isLocalBrain(session, name))
    ? undefined
    : findBrain(await look(session), name);
  if (!found) return call.local();
  if (call.name !== "brains.link" && call.name !== "brains.unlink") {
    return forward(call, found.server, found.brain);
  }
  const input = { ...(isObject(args[1]) && args[1]), name: found.brain.fullName };
  await linkRemoteBrain(session, { ...input, linked: call.name === "brains.link" });
  return presentBrain(session, found.server, found.brain);
}

async function byRef(call: Call): Promise<unknown> {
  try {
    return await call.local();
  } catch (missing) {
    // A `file:` ref is a path on this device.
    if (!isMissing(missing) || /^file:/i.test(String(call.args[0]))) throw missing;
    const { servers, failures } = await look(call.session);
    for (const server of servers.filter(({ brains }) => brains.length > 0)) {
      try {
        return await forward(call, server);
      } catch (error) {
        if (!isMissing(error)) throw error;
      }
    }
    for (const { error } of failures)
      call.session.workspace.warn(`${error.message} It may be there.`);
    throw missing;
  }
}

async function decideOnBoth(call: Call): Promise<Decided> {
  const decided = (await call.local()) as Decided;
  const isOpen = (ref: string) =>
    decided.failed.some((one) => one.ref === ref && one.error.code === "not_found");
  if (!decided.failed.some(({ ref }) => isOpen(ref))) return decided;
  const answers = call.args[0] as Answers;
  const { servers, failures } = await look(call.session);
  for (const { error } of failures) call.session.workspace.warn(error.message);
  for (const server of servers) {
    const [accept = [], reject = []] = [answers.accept, answers.reject].map((refs) =>
      [refs ?? []].flat().filter(isOpen),
    );
    const sent = [...accept, ...reject];
    if (sent.length === 0) break;
    const there = (await forward(
      { ...call, args: [{ ...answers, accept, reject }] },
      server,
    )) as Decided;
    decided.items.push(...there.items);
    decided.failed = [...decided.failed.filter(({ ref }) => !sent.includes(ref)), ...there.failed];
  }
  return decided;
}

/** Makes a call where its brain or ref is, or else in every place that it covers. */
export async function dispatch(call: Call): Promise<unknown> {
  const { session, name, args } = call;
  await session.workspace.refresh();
  if (name === "search" || name === "memories.search") {
    const input = {
      ...(args[0] as SearchInput),
      ...(name !== "search" && { types: ["memory" as const] }),
    };
    return (await import("./search-both.js")).searchBoth(session, input);
  }
  if (name === "status") return statusOfBoth(call);
  if (name === "brains.list") return brainsOfBoth(call);
  const brain = await brainMeant(call);
  if (brain !== undefined) return inBrain(call, brain);
  if (takesRef(name)) return byRef(call);
  if (LISTS.test(name)) return itemsOfBoth(call);
  return DECISIONS.test(name) ? decideOnBoth(call) : call.local();
}
