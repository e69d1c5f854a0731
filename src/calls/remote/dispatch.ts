import { dirname, resolve } from "node:path";
import type { Decided } from "../../content/records/decide.js";
import type { Session } from "../../core/access/session.js";
import { inProjectOf } from "../../core/workspace/destination.js";
import { projectOf } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { withHome } from "../../text/home-path.js";
import type { Place } from "../row.js";
import type { Call } from "./call.js";
import { deadlineFor } from "./connection.js";
import { forward } from "./forward.js";
import { linkRemoteBrain } from "./links.js";
import { brainsOfBoth, itemsOfBoth, statusOfBoth } from "./lists.js";
import { presentBrain } from "./present.js";
import { findBrain, isLocalBrain, survey } from "./servers.js";

type Router = (call: Call) => Promise<unknown>;

const isMissing = (error: unknown) => error instanceof AcervoError && error.code === "not_found";
const look = (session: Session) => survey(session, deadlineFor("beside"));

/** Undefined for a brain that is on this device, or nowhere. */
async function remoteBrain(session: Session, name: unknown) {
  if (typeof name !== "string" || (await isLocalBrain(session, name))) return undefined;
  return findBrain(await look(session), name);
}

async function inBrain(call: Call, name: unknown): Promise<unknown> {
  const found = await remoteBrain(call.session, name);
  return found ? forward(call, found.server, found.brain) : call.local();
}

const writtenTo = async (session: Session) =>
  session.brain ?? (await projectOf(session))?.brains?.[0];

const inNamedBrainOr =
  (otherwise: Router): Router =>
  (call) =>
    call.session.brain === undefined ? otherwise(call) : inBrain(call, call.session.brain);

/** A link is kept on this device, wherever its brain is. */
const linking =
  (linked: boolean): Router =>
  async ({ session, input, local }) => {
    const found = await remoteBrain(session, input.name);
    if (!found) return local();
    await linkRemoteBrain(session, { ...input, name: found.brain.fullName, linked });
    return presentBrain(session, found.server, found.brain);
  };

async function byRef(call: Call): Promise<unknown> {
  try {
    return await call.local();
  } catch (missing) {
    // A `file:` ref is a path on this device.
    if (!isMissing(missing) || /^file:/i.test(String(call.input.ref))) throw missing;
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
  const answers: { accept?: string[]; reject?: string[] } = call.input;
  const { servers, failures } = await look(call.session);
  for (const { error } of failures) call.session.workspace.warn(error.message);
  for (const server of servers) {
    const [accept = [], reject = []] = [answers.accept, answers.reject].map((refs) =>
      [refs ?? []].flat().filter(isOpen),
    );
    const sent = [...accept, ...reject];
    if (sent.length === 0) break;
    const there = (await forward(
      { ...call, input: { ...answers, accept, reject } },
      server,
    )) as Decided;
    decided.items.push(...there.items);
    decided.failed = [...decided.failed.filter(({ ref }) => !sent.includes(ref)), ...there.failed];
  }
  return decided;
}

/** A replacement goes where its note is, and instructions where their own project writes. */
async function importing(call: Call): Promise<unknown> {
  if (call.input.versionOf !== undefined) return routers.ref(call);
  const path = resolve(withHome(String(call.input.path)));
  const { chatExportAt } = await import("../../content/import/chat-exports.js");
  // Chats stay on this device, whichever brain the caller writes to.
  if (await chatExportAt(path)) return call.local();
  const { isInstructions } = await import("../../content/import/store-importers.js");
  const from = isInstructions(path) ? await inProjectOf(call.session, dirname(path)) : call.session;
  return inBrain(call, await writtenTo(from));
}

const routers: Record<Place, Router> = {
  brain: (call) => inBrain(call, call.session.brain),
  write: async (call) => inBrain(call, await writtenTo(call.session)),
  ref: inNamedBrainOr(byRef),
  list: inNamedBrainOr(itemsOfBoth),
  decision: inNamedBrainOr(decideOnBoth),
  named: (call) => inBrain(call, call.input.name),
  trust: async (call) => inBrain(call, call.input.brain ?? (await writtenTo(call.session))),
  import: importing,
  link: linking(true),
  unlink: linking(false),
  search: async ({ session, row, input }) =>
    (await import("./search-both.js")).searchBoth(session, { ...input, ...row.traits.fixed }),
  status: statusOfBoth,
  brains: brainsOfBoth,
};

/** Makes a call where its brain or ref is, or else in every place that it covers. */
export async function dispatch(place: Place, call: Call): Promise<unknown> {
  await call.session.workspace.refresh();
  return routers[place](call);
}
